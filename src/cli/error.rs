//! The errors of the command line, and their exit statuses.

use std::io;
use std::path::PathBuf;

use super::interrupt;
use crate::document::UnknownName;
use crate::editor::WindowError;
use crate::preview::GpuUnavailable;
use crate::program::ViewpointError;
use crate::recording::{self, OutputError};
use crate::runtime;
use crate::source::DiagnosticReport;

/// The reason why a command did not complete.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error(transparent)]
    Effect(#[from] DiagnosticReport),
    #[error("{failed_count} of {total_count} effects failed the check")]
    CheckFailed { failed_count: usize, total_count: usize },
    #[error("error: {0}")]
    Runtime(#[from] runtime::Error),
    #[error("error: {0}")]
    Recording(#[from] recording::RecordingError),
    #[error("error: cannot write {path}: {1}", path = .0.display())]
    Write(PathBuf, #[source] io::Error),
    #[error("error: cannot write to standard output: {0}")]
    Stdout(#[source] io::Error),
    #[error("error: {0}")]
    Argument(#[from] ArgumentError),
    #[error("error: {0}")]
    Gpu(#[from] GpuUnavailable),
    #[error("error: {0}")]
    Window(#[from] WindowError),
    #[error("interrupted")]
    Interrupted,
}

impl From<OutputError> for CliError {
    fn from(error: OutputError) -> Self {
        Self::Recording(error.into())
    }
}

impl CliError {
    /// The exit status of the process, as documented in `docs/command-line.md`.
    pub fn exit_status(&self) -> u8 {
        use recording::RecordingError::{Cancelled, InvalidOutput, Runtime, Write};
        match self {
            Self::Effect(_)
            | Self::CheckFailed { .. }
            | Self::Runtime(_)
            | Self::Recording(Runtime(_) | Write { .. })
            | Self::Write(..)
            | Self::Stdout(_) => 1,
            Self::Argument(_) | Self::Recording(InvalidOutput(_)) => 2,
            Self::Gpu(_) | Self::Window(_) => 3,
            Self::Interrupted | Self::Recording(Cancelled) => interrupt::EXIT_STATUS,
        }
    }
}

/// An option that parses, but conflicts with the effect or with another option.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("--from and --to require --sheet, or a multi-frame output such as out_%04d.png or out.gif")]
    RangeForSingleImage,
    #[error("--time applies only to a single image; specify a range with --from and --to")]
    TimeForMultipleFrames,
    #[error("--to ({to}) must be later than --from ({from})")]
    EmptyRange { from: f64, to: f64 },
    #[error("--output is {0:?}; expected the extension .{extension}", extension = crate::bundle::EXTENSION)]
    BundleExtension(PathBuf),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("parameter {name:?} is set to {text:?}; expected {expected}")]
    ParameterType { name: String, text: String, expected: &'static str },
    #[error("parameter {name:?} is set to {text}; expected a value from {min} to {max}")]
    ParameterOutOfRange { name: String, text: String, min: f32, max: f32 },
    #[error(transparent)]
    Viewpoint(#[from] ViewpointError),
}
