//! The errors of embedding a source in a bundle, and of extracting it.

use std::io;
use std::path::PathBuf;

use crate::bundle::SourceError;
use crate::document::Diagnostic;
use crate::text::FileError;

/// The size limit of a preset file.
pub const MAX_PRESET_BYTES: usize = 16 << 20;

/// Why a bundle with source cannot be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// Holds the first error of the compile.
    #[error("the effect does not compile: {0}")]
    Compile(Box<Diagnostic>),
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: io::Error },
    #[error("cannot rewrite the file references of {}: it is not valid glTF", path.display())]
    InvalidModel { path: PathBuf },
    #[error(
        "the preset is {byte_count} bytes with its sub-systems embedded; the maximum is {MAX_PRESET_BYTES}, \
         so export it with `--strip-source`"
    )]
    PresetTooLarge { byte_count: usize },
    /// The preset reader supports fewer levels of embedded sub-systems than of sub-system files.
    #[error("the sub-systems are nested too deeply to embed in one preset, so export with `--strip-source`")]
    NestedTooDeeply,
    /// Writing the archive or a temporary directory failed.
    #[error("cannot build the bundle: {0}")]
    Write(#[from] io::Error),
}

/// Why the source of a bundle cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExtractError {
    /// The bundle's file cannot be read.
    #[error(transparent)]
    Read(#[from] FileError),
    /// The bundle is corrupt, has format version 1, or is stripped.
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("the preset in the bundle cannot be read: {reason}")]
    InvalidPreset { reason: String },
    #[error("the preset in the bundle refers to {name:?}, which is not in the bundle")]
    ExternalReference { name: String },
    #[error("cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
}
