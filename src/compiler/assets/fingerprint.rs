//! Detects changes to files by their modification time and size.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::document::{AssetError, Limit};

/// The maximum size of one model, field or image file.
pub const MAX_FILE_MEBIBYTES: u64 = 256;
/// The maximum total size of a model with its buffers, materials and images.
const MAX_MODEL_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, PartialEq)]
struct Fingerprint {
    modified: SystemTime,
    size: u64,
}

impl Fingerprint {
    /// Returns `None` if the file does not exist.
    fn query(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, size: metadata.len() })
    }
}

/// A list of files, each with the fingerprint that it had when it was added.
#[derive(Clone, Default, PartialEq)]
pub struct FileFingerprints(Vec<(PathBuf, Option<Fingerprint>)>);

impl FileFingerprints {
    pub fn from_paths(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), Fingerprint::query(&path))).collect())
    }

    /// Returns true if no file has been modified, created or deleted.
    pub fn is_up_to_date(&self) -> bool {
        self.0.iter().all(|(path, fingerprint)| Fingerprint::query(path) == *fingerprint)
    }

    /// Returns the paths of the files that existed.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, fingerprint)| fingerprint.is_some()).map(|(path, _)| &**path)
    }

    /// Reads a file of an asset, and records it as a dependency.
    pub(super) fn read(&mut self, path: &Path) -> Result<Vec<u8>, AssetError> {
        self.0.push((path.into(), Fingerprint::query(path)));
        if self.0.len() > 1 {
            let sizes = self.0.iter().filter_map(|(_, fingerprint)| Some(fingerprint.as_ref()?.size));
            let total_size = sizes.fold(0, u64::saturating_add);
            Limit::ModelBytes.check(total_size.try_into().unwrap_or(usize::MAX), MAX_MODEL_BYTES)?;
        }
        Ok(crate::text::read_bytes(path, MAX_FILE_MEBIBYTES)?)
    }
}
