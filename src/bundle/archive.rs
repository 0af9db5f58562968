//! The zip container: deterministic writing, and reading within a size limit.

use std::io::{self, Cursor, Read, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;

use super::error::{Corruption, Error};
use super::format::MAX_UNPACKED_BYTES;

/// One entry of a bundle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// A relative path, with `/` between directories.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Returns the bundle that contains `files`. The same files always give the same bytes.
pub fn write(files: &[File]) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT
        .compression_method(zip::CompressionMethod::Deflated)
        .system(zip::System::Unix);
    for file in files {
        archive.start_file(&file.name, options)?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Reads the entries of an untrusted zip archive.
pub struct Archive<'a> {
    zip: zip::ZipArchive<Cursor<&'a [u8]>>,
    remaining_bytes: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::NotABundle)?;
        Ok(Self { zip, remaining_bytes: MAX_UNPACKED_BYTES })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// Returns the names of the entries, in archive order.
    pub fn list_names(&self) -> Vec<String> {
        (0..self.zip.len()).filter_map(|index| Some(self.zip.name_for_index(index)?.ok()?.into())).collect()
    }

    /// Counts `byte_count` against the size limit. Call it before allocating that many bytes.
    pub fn reserve(&mut self, byte_count: u64) -> Result<(), Error> {
        self.remaining_bytes = self.remaining_bytes.checked_sub(byte_count).ok_or(Error::TooLarge)?;
        Ok(())
    }

    /// Decompresses an entry and verifies its checksum.
    pub fn read_bytes(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        let file = self.zip.by_name(name).map_err(|error| match error {
            ZipError::FileNotFound => Corruption::MissingEntry { entry: name.into() },
            other => Corruption::Decompression { entry: name.into(), reason: other.to_string() },
        })?;
        let (declared, mut bytes) = (file.size(), Vec::new());
        self.remaining_bytes = self.remaining_bytes.checked_sub(declared).ok_or(Error::TooLarge)?;
        // The zip crate verifies the checksum only when a read reaches the end of the entry.
        file.take(declared + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Corruption::Decompression { entry: name.into(), reason: error.to_string() })?;
        match bytes.len() as u64 {
            actual if actual == declared => Ok(bytes),
            actual => Err(Corruption::LengthMismatch { entry: name.into(), actual, declared }.into()),
        }
    }

    pub fn read_text(&mut self, name: &str) -> Result<String, Error> {
        Ok(String::from_utf8(self.read_bytes(name)?)
            .map_err(|_| Corruption::InvalidUtf8 { entry: name.into() })?)
    }

    /// Reads an entry that is an array of `T`.
    pub fn read_elements<T: bytemuck::Pod>(&mut self, name: &str) -> Result<Vec<T>, Error> {
        let (bytes, element_size) = (self.read_bytes(name)?, size_of::<T>());
        if !bytes.len().is_multiple_of(element_size) {
            let length = bytes.len();
            return Err(Corruption::PartialElement { entry: name.into(), length, element_size }.into());
        }
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}
