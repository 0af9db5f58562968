//! Reads a bundle of any supported version.

use serde::Deserialize;

use super::archive::{Archive, File};
use super::error::{Corruption, Error, SourceError};
use super::format::{FORMAT_NAME, MANIFEST_NAME, VERSION};
use super::{v1, v2};
use crate::program::Program;

/// The manifest keys that every version has.
#[derive(Deserialize)]
struct ManifestHeader {
    format: String,
    version: u32,
}

/// Returns the format version, from 1 to [`VERSION`], and the JSON of the manifest.
fn read_manifest(archive: &mut Archive<'_>) -> Result<(u32, Vec<u8>), Error> {
    if !archive.contains(MANIFEST_NAME) {
        return Err(Error::NotABundle);
    }
    let json = archive.read_bytes(MANIFEST_NAME)?;
    let header = serde_json::from_slice(&json).ok();
    match header.filter(|header: &ManifestHeader| header.format == FORMAT_NAME).map(|header| header.version) {
        None | Some(0) => Err(Error::NotABundle),
        Some(version @ ..=VERSION) => Ok((version, json)),
        Some(version) => Err(Error::TooNew(version)),
    }
}

/// Returns the program in the bundle `bytes`, which may be untrusted. The program has passed
/// [`Program::validate`]. A version 1 bundle is migrated, and the source is not decompressed.
pub fn read(bytes: &[u8]) -> Result<Program, Error> {
    let mut archive = Archive::open(bytes)?;
    let program = match read_manifest(&mut archive)? {
        (1, json) => v1::read_program(&mut archive, &json)?,
        (_, json) => v2::read_program(&mut archive, &json)?,
    };
    program.validate().map_err(Corruption::from)?;
    Ok(program)
}

/// Returns the source files that were passed to [`files_with_source`](super::files_with_source).
/// Each name is a relative path that cannot leave the directory to which it is joined.
pub fn read_source(bytes: &[u8]) -> Result<Vec<File>, SourceError> {
    let mut archive = Archive::open(bytes)?;
    if read_manifest(&mut archive)?.0 == 1 {
        return Err(SourceError::Version1);
    }
    let files = v2::read_source_files(&mut archive)?;
    if files.is_empty() { Err(SourceError::Stripped) } else { Ok(files) }
}
