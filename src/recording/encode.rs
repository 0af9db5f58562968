//! Image and animation encoders. Frames are streamed, so memory use is independent of the frame count.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, ImageFormat, RgbaImage};

use super::error::{EncodeError, RecordingError};
use crate::document::replace_file;

/// An animation whose frames are rendered lazily.
pub struct Animation<'a> {
    pub size: [u32; 2],
    pub fps: f64,
    pub frame_count: u32,
    pub frames: &'a mut dyn Iterator<Item = Result<RgbaImage, RecordingError>>,
}

/// Distinguishes a failure to render a frame, which is passed through, from a failure to encode it.
enum WriteError {
    Render(RecordingError),
    Encode(EncodeError),
}

impl<E: Into<EncodeError>> From<E> for WriteError {
    fn from(error: E) -> Self {
        Self::Encode(error.into())
    }
}

/// Replaces `path` with the bytes that `encode` writes. On an error, an existing file is unchanged.
fn write_atomically(
    path: &Path,
    encode: impl FnOnce(&mut BufWriter<&mut File>) -> Result<(), WriteError>,
) -> Result<(), RecordingError> {
    let result = replace_file(path, |file| {
        let mut out = BufWriter::new(file);
        encode(&mut out)?;
        Ok(out.flush()?)
    });
    result.map_err(|error| match error {
        WriteError::Render(error) => error,
        WriteError::Encode(source) => RecordingError::Write { path: path.into(), source },
    })
}

pub fn write_image(path: &Path, image: &DynamicImage, format: ImageFormat) -> Result<(), RecordingError> {
    write_atomically(path, |out| Ok(image.write_to(out, format)?))
}

/// Returns the duration of frame `index` in ticks. It rounds timestamps instead of durations, so that
/// rounding errors do not accumulate.
fn compute_frame_delay(index: u32, fps: f64, ticks_per_second: f64) -> u64 {
    let tick_at = |index: u32| (ticks_per_second * f64::from(index) / fps).round() as u64;
    tick_at(index + 1) - tick_at(index)
}

pub fn write_gif(path: &Path, animation: Animation<'_>) -> Result<(), RecordingError> {
    write_atomically(path, |out| {
        let mut gif = GifEncoder::new_with_speed(out, 10);
        gif.set_repeat(Repeat::Infinite)?;
        for (index, frame) in (0..).zip(animation.frames) {
            let delay = Delay::from_saturating_duration(Duration::from_millis(
                10 * compute_frame_delay(index, animation.fps, 100.0),
            ));
            let mut frame = frame.map_err(WriteError::Render)?;
            // GIF alpha has one bit, and the encoder treats any nonzero alpha as opaque.
            frame.pixels_mut().for_each(|pixel| pixel[3] = if pixel[3] < 128 { 0 } else { 255 });
            gif.encode_frame(Frame::from_parts(frame, 0, 0, delay))?;
        }
        Ok(())
    })
}

pub fn write_apng(path: &Path, animation: Animation<'_>) -> Result<(), RecordingError> {
    write_atomically(path, |out| {
        let mut encoder = png::Encoder::new(out, animation.size[0], animation.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(animation.frame_count, 0)?;
        let mut writer = encoder.write_header()?;
        // A delay is a ratio of two `u16` values, which is exact for an integer frame rate.
        let ticks_per_second = if animation.fps.fract() == 0.0 {
            animation.fps
        } else {
            (60_000.0 * animation.fps.min(1.0)).floor()
        };
        for (index, frame) in (0..).zip(animation.frames) {
            writer.set_frame_delay(
                compute_frame_delay(index, animation.fps, ticks_per_second) as u16,
                ticks_per_second as u16,
            )?;
            writer.write_image_data(&frame.map_err(WriteError::Render)?)?;
        }
        Ok(writer.finish()?)
    })
}

pub fn write_mp4(path: &Path, animation: Animation<'_>) -> Result<(), RecordingError> {
    write_atomically(path, |out| {
        // The MP4 muxer seeks in its output, so ffmpeg must write to a file instead of a pipe.
        let temp_directory = tempfile::tempdir()?;
        let (temp_path, mut stderr_file) = (temp_directory.path().join("output.mp4"), tempfile::tempfile()?);
        let mut ffmpeg = Command::new("ffmpeg")
            .args(["-v", "error", "-f", "rawvideo", "-pixel_format", "rgba", "-video_size"])
            .arg(format!("{}x{}", animation.size[0], animation.size[1]))
            .args(["-framerate", &animation.fps.to_string(), "-i", "pipe:0"])
            // yuv420p requires even dimensions, and players guess the color space if it is untagged.
            .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"])
            .args(["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"])
            .args(["-crf", "17", "-movflags", "+faststart"])
            .arg(&temp_path)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(stderr_file.try_clone()?)
            .spawn()
            .map_err(EncodeError::FfmpegSpawn)?;
        let mut stdin = ffmpeg.stdin.take().expect("stdin is configured as a pipe");
        let pipe_result = animation
            .frames
            .map(|frame| frame.map_err(WriteError::Render))
            .try_for_each(|frame| Ok::<_, WriteError>(stdin.write_all(&frame?)?));
        drop(stdin);
        // Check the exit status first: if ffmpeg failed, `pipe_result` is only a broken pipe.
        if !ffmpeg.wait()?.success() {
            stderr_file.rewind()?;
            let stderr = std::io::read_to_string(stderr_file)?.trim().into();
            return Err(EncodeError::FfmpegExit { stderr }.into());
        }
        pipe_result?;
        std::io::copy(&mut File::open(temp_path)?, out)?;
        Ok(())
    })
}
