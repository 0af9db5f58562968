//! The errors of reading a bundle.

use super::format::{MANIFEST_NAME, MAX_UNPACKED_BYTES, VERSION};
use crate::program::abi::MAX_MATERIAL_VARYINGS;
use crate::program::{KernelId, ValidationError};

/// Why a bundle cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a complete zip archive with a faisca manifest.
    #[error(
        "not a faisca bundle, or a truncated one: expected a zip archive with a faisca `{MANIFEST_NAME}`"
    )]
    NotABundle,
    /// The bundle has this format version, which is later than [`VERSION`].
    #[error("the bundle has format version {0}; this faisca reads up to version {VERSION}, so update faisca")]
    TooNew(u32),
    #[error("corrupt bundle: {0}")]
    Damaged(#[from] Corruption),
    #[error("the bundle unpacks to more than the maximum of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    TooLarge,
}

/// The defect of a corrupt bundle. `entry` is the name of a file in its archive.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Corruption {
    #[error("entry `{entry}` is missing")]
    MissingEntry { entry: String },
    /// The entry has an invalid header, deflate stream or checksum.
    #[error("entry `{entry}` cannot be decompressed: {reason}")]
    Decompression { entry: String, reason: String },
    #[error("entry `{entry}` decompressed to {actual} bytes; its header declares {declared}")]
    LengthMismatch { entry: String, actual: u64, declared: u64 },
    #[error("entry `{entry}` has {length} bytes; expected a multiple of {element_size}")]
    PartialElement { entry: String, length: usize, element_size: usize },
    #[error("entry `{entry}` is not UTF-8 text")]
    InvalidUtf8 { entry: String },
    #[error("entry `{entry}` does not decode to the texture that the manifest declares")]
    InvalidTexture { entry: String },
    #[error("`{MANIFEST_NAME}` cannot be parsed: {reason}")]
    InvalidManifest { reason: String },
    #[error("`bound_textures[{renderer}]` is missing or has an index that is not below {texture_count}")]
    InvalidTextureBinding { renderer: usize, texture_count: usize },
    #[error(transparent)]
    UnrecognizedModule(#[from] CodeMigrationError),
    #[error("entry {entry:?} is not a valid path for a source file")]
    InvalidSourcePath { entry: String },
    #[error(transparent)]
    InvalidProgram(#[from] ValidationError),
}

/// Why the shader module of a kernel in a version 1 bundle cannot be migrated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the shader module of kernel `{kernel:?}` {kind}")]
pub struct CodeMigrationError {
    pub kernel: KernelId,
    pub kind: CodeMigrationErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeMigrationErrorKind {
    #[error("has no `struct Values`")]
    MissingValues,
    #[error("has text after `struct Values`, from line {line}, that is not a shader file of version 1")]
    UnknownFile { line: usize },
    #[error("uses `{name}` on line {line} in a statement that version 1 did not generate")]
    UnknownStatement { name: &'static str, line: usize },
    #[error("has {0} material varyings; the maximum is {MAX_MATERIAL_VARYINGS}")]
    TooManyVaryings(u32),
}

/// Why the source of a bundle cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    #[error(transparent)]
    Bundle(#[from] Error),
    #[error(
        "the bundle has format version 1, which stores no source; open the preset that it was exported from"
    )]
    Version1,
    #[error("the bundle was exported without its source; open the preset that it was exported from")]
    Stripped,
}
