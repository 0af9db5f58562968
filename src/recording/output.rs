//! Output formats: selection by file name, frame times, and format limits.

use std::path::Path;

use image::ImageFormat;

use super::error::OutputError;
use crate::preview::{Backdrop, Look};

const MAX_FRAME_COUNT: u32 = 999_999;
/// The maximum width and height of a sprite sheet, in pixels.
const MAX_SHEET_SIZE: u32 = 16_384;
/// GIF delays are in units of 10 ms, and viewers lengthen any delay below 20 ms.
const MAX_GIF_FPS: f64 = 50.0;

/// The format of a recording.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputFormat {
    /// A single frame.
    Image(ImageFormat),
    /// One image with a grid of `[columns, rows]` frames.
    Sheet(ImageFormat, [u32; 2]),
    /// One file per frame, named `prefix`, the frame number zero-padded to `digit_count`, and `suffix`.
    Sequence {
        format: ImageFormat,
        prefix: String,
        digit_count: usize,
        suffix: String,
    },
    Gif,
    Apng,
    Mp4,
}

/// Splits a name such as `out_%04d.png` into its prefix, digit count and suffix.
fn parse_sequence_pattern(file_name: &str) -> Option<(&str, usize, &str)> {
    let (prefix, rest) = file_name.rsplit_once('%')?;
    let (digits, suffix) = rest.split_once('d')?;
    let digit_count = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
    Some((prefix, digit_count, suffix))
}

impl OutputFormat {
    /// Selects the format from the file name of `path`. `sheet_grid` requests a sprite sheet.
    pub fn from_path(path: &Path, sheet_grid: Option<[u32; 2]>) -> Result<Self, OutputError> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = if extension == "exr" { ImageFormat::OpenExr } else { ImageFormat::Png };
        match (&*extension, parse_sequence_pattern(&file_name), sheet_grid) {
            ("png" | "exr", None, Some(grid)) => Ok(Self::Sheet(format, grid)),
            (_, _, Some(_)) => Err(OutputError::UnsupportedSheetName { file_name: file_name.into() }),
            ("png" | "exr", None, _) => Ok(Self::Image(format)),
            ("png" | "exr", Some((prefix, digit_count, suffix)), _) => {
                Ok(Self::Sequence { format, prefix: prefix.into(), digit_count, suffix: suffix.into() })
            }
            ("gif", None, _) => Ok(Self::Gif),
            ("apng", None, _) => Ok(Self::Apng),
            ("mp4", None, _) => Ok(Self::Mp4),
            _ => Err(OutputError::UnsupportedName { file_name: file_name.into() }),
        }
    }

    /// Returns the frame times in `start..end`, in seconds. `end` is exclusive, so that a loop has no
    /// duplicate frame. A sheet ignores `fps` and spaces its cells evenly over the range.
    pub fn compute_frame_times(&self, start: f64, end: f64, fps: f64) -> Result<Vec<f64>, OutputError> {
        let (frame_count, fps) = match *self {
            Self::Image(_) => return Ok(vec![start]),
            Self::Sheet(_, [columns, rows]) if end > start => {
                (f64::from(columns * rows), f64::from(columns * rows) / (end - start))
            }
            _ => (((end - start) * fps - 1e-6).ceil(), fps),
        };
        if frame_count < 1.0 {
            return Err(OutputError::EmptyRange { start, end });
        }
        if frame_count > f64::from(MAX_FRAME_COUNT) {
            return Err(OutputError::TooManyFrames { frame_count: frame_count as u64, max: MAX_FRAME_COUNT });
        }
        // Snap to a frame boundary, so that a subrange has bit-identical times to the full range.
        let first = start * fps;
        let first = if (first - first.round()).abs() < 1e-6 { first.round() } else { first };
        Ok((0..frame_count as u32).map(|index| (first + f64::from(index)) / fps).collect())
    }

    /// Returns an error if the format does not support `frame_size`, `fps` or the backdrop of `look`.
    pub fn validate(&self, frame_size: [u32; 2], fps: f64, look: Look) -> Result<(), OutputError> {
        match self {
            Self::Sheet(_, grid) => {
                let [width, height] = [0, 1].map(|axis| frame_size[axis] * grid[axis]);
                if width.max(height) > MAX_SHEET_SIZE {
                    return Err(OutputError::SheetTooLarge { width, height, max: MAX_SHEET_SIZE });
                }
                Ok(())
            }
            Self::Gif if fps > MAX_GIF_FPS => Err(OutputError::GifFrameRateTooHigh { fps, max: MAX_GIF_FPS }),
            Self::Mp4 if look.backdrop == Backdrop::Transparent => Err(OutputError::TransparentMp4),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_name_selects_the_format() {
        let select = |name: &str, sheet_grid| OutputFormat::from_path(name.as_ref(), sheet_grid);
        assert_eq!(select("a.GIF", None), Ok(OutputFormat::Gif));
        assert_eq!(select("a.exr", Some([3, 2])), Ok(OutputFormat::Sheet(ImageFormat::OpenExr, [3, 2])));
        assert_eq!(
            select("a_%04d.png", None),
            Ok(OutputFormat::Sequence {
                format: ImageFormat::Png,
                prefix: "a_".into(),
                digit_count: 4,
                suffix: ".png".into()
            })
        );
        assert!(matches!(select("a_%d.gif", None), Err(OutputError::UnsupportedName { .. })));
        assert!(matches!(select("a.gif", Some([2, 2])), Err(OutputError::UnsupportedSheetName { .. })));
    }

    #[test]
    fn limits_are_inclusive() {
        assert_eq!(
            OutputFormat::Apng.compute_frame_times(0.0, 999_999.0, 1.0).map(|times| times.len()),
            Ok(999_999)
        );
        assert!(matches!(
            OutputFormat::Apng.compute_frame_times(0.0, 1e6, 1.0),
            Err(OutputError::TooManyFrames { .. })
        ));
        assert!(matches!(
            OutputFormat::Apng.compute_frame_times(1.0, 1.0, 30.0),
            Err(OutputError::EmptyRange { .. })
        ));

        let validate = |output: &OutputFormat, width, fps| output.validate([width, 8], fps, Look::PLAIN);
        let sheet = OutputFormat::Sheet(ImageFormat::Png, [4, 1]);
        assert_eq!(validate(&sheet, 4096, 30.0), Ok(()));
        assert!(matches!(validate(&sheet, 4097, 30.0), Err(OutputError::SheetTooLarge { .. })));
        assert_eq!(validate(&OutputFormat::Gif, 8, 50.0), Ok(()));
        assert!(matches!(
            validate(&OutputFormat::Gif, 8, 51.0),
            Err(OutputError::GifFrameRateTooHigh { .. })
        ));
    }
}
