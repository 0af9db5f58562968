//! Renders an effect to image, sprite sheet or video files, for `faisca render` and the editor.
//!
//! `output` selects the file format and the frame times, `recorder` plays the effect and captures the
//! frames, and `encode` writes them.

mod encode;
mod error;
mod output;
mod recorder;

pub use error::{OutputError, RecordingError};
pub use output::OutputFormat;
pub use recorder::Recording;
