//! The source of a bundle, extracted into the home directory.
//!
//! The files outlive the editor, because recovery files and clipboard text refer to them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::source::{ExtractError, Source, extract_bundle_source, read_bundle_source};

const EXTRACTION_DIRECTORY: &str = "bundles";
/// How many directories are tried for one source before extraction fails.
const MAX_ATTEMPTS: u32 = 100;

/// The field names are stored in recovery files.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExtractedBundle {
    /// The absolute path of the `.fxb` file.
    pub path: PathBuf,
    /// The absolute directory that holds `effect.ron`, `nodes/` and `assets/`.
    pub directory: PathBuf,
}

impl ExtractedBundle {
    /// Extracts the source of the bundle at `path`, and opens its preset. The directory is named by a hash of
    /// the source, so opening a bundle again uses no more space.
    pub fn extract(path: &Path, home: &Path) -> Result<(Self, Source), ExtractError> {
        let to_absolute = |path: &Path| std::path::absolute(path).unwrap_or(path.into());
        let mut hasher = DefaultHasher::new();
        read_bundle_source(path)?.iter().for_each(|file| (&file.name, &file.bytes).hash(&mut hasher));
        let mut attempt = 1;
        loop {
            let name = format!("{:016x}-{attempt}", hasher.finish());
            let directory = to_absolute(&home.join(EXTRACTION_DIRECTORY).join(name));
            match extract_bundle_source(path, &directory) {
                // An earlier extraction was interrupted, or one of its files has been edited.
                Err(ExtractError::Write { error, .. })
                    if error.kind() == io::ErrorKind::AlreadyExists && attempt < MAX_ATTEMPTS =>
                {
                    attempt += 1
                }
                result => return Ok((Self { path: to_absolute(path), directory }, result?)),
            }
        }
    }

    /// The bundle's file name without its extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub fn asset_directory(&self) -> PathBuf {
        self.directory.join("assets")
    }

    pub fn node_directory(&self) -> PathBuf {
        self.directory.join("nodes")
    }
}
