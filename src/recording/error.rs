//! The errors of a recording.

use std::io;
use std::path::PathBuf;

use crate::runtime;

/// The reason why a recording did not complete.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(transparent)]
    InvalidOutput(#[from] OutputError),
    #[error(transparent)]
    Runtime(#[from] runtime::Error),
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: EncodeError },
    #[error("the recording was cancelled")]
    Cancelled,
}

/// A file name, time range or frame setting that cannot be recorded.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum OutputError {
    #[error(
        "unsupported output name {file_name:?}; expected a name like out.png, out.exr, out_%04d.png, out.gif, out.apng or out.mp4"
    )]
    UnsupportedName { file_name: String },
    #[error(
        "a sheet is a single image, but the output is {file_name:?}; expected a name like out.png or out.exr"
    )]
    UnsupportedSheetName { file_name: String },
    #[error("the range from {start} s to {end} s has no frames; its end must be later than its start")]
    EmptyRange { start: f64, end: f64 },
    #[error("the range has {frame_count} frames; the maximum is {max}")]
    TooManyFrames { frame_count: u64, max: u32 },
    #[error("the sheet is {width}x{height} pixels (frame size times grid); the maximum is {max} per side")]
    SheetTooLarge { width: u32, height: u32, max: u32 },
    #[error("the frame rate is {fps} fps; the maximum for a GIF is {max}")]
    GifFrameRateTooHigh { fps: f64, max: f64 },
    #[error("an MP4 cannot be transparent; write an .apng, or a sequence of .png or .exr files")]
    TransparentMp4,
}

/// An I/O or encoder error in writing one file.
#[derive(Debug, thiserror::Error)]
pub enum EncodeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Image(#[from] image::ImageError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error("MP4 output needs ffmpeg, which failed to start: {0}. Install it, or write an .apng or a .gif")]
    FfmpegSpawn(#[source] io::Error),
    #[error("ffmpeg failed: {stderr}")]
    FfmpegExit { stderr: String },
}
