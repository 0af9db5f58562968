//! Reads user-supplied files, with a size limit.

use std::io::{self, Read};
use std::path::Path;

/// The maximum size of a preset or a node file.
const MAX_TEXT_MEBIBYTES: u64 = 16;

/// An error in reading a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot read the file: {message}")]
    Io { kind: io::ErrorKind, message: String },
    #[error("cannot read the file: the path is a directory, a device or a pipe")]
    NotRegularFile,
    #[error("the file has {bytes} bytes; the maximum is {max_mebibytes} MiB")]
    TooLarge { bytes: u64, max_mebibytes: u64 },
    #[error("the file is not valid UTF-8 text; save it as UTF-8")]
    InvalidEncoding,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Io { kind: error.kind(), message: error.to_string() }
    }
}

/// Reads a regular file of at most `max_mebibytes` MiB.
pub fn read_bytes(path: &Path, max_mebibytes: u64) -> Result<Vec<u8>, FileError> {
    let (metadata, max_bytes) = (path.metadata()?, max_mebibytes << 20);
    // Reading a device or a pipe may never terminate.
    if !metadata.is_file() {
        return Err(FileError::NotRegularFile);
    }
    if metadata.len() > max_bytes {
        return Err(FileError::TooLarge { bytes: metadata.len(), max_mebibytes });
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a text file as UTF-8, or in the encoding that its byte order mark selects.
pub fn read(path: &Path) -> Result<String, FileError> {
    match encoding_rs::UTF_8.decode(&read_bytes(path, MAX_TEXT_MEBIBYTES)?) {
        (text, _, false) => Ok(text.into()),
        _ => Err(FileError::InvalidEncoding),
    }
}
