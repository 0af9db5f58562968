//! The layout of a source directory, and writing one to disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::bundle::File;

pub const PRESET_NAME: &str = "effect.ron";

/// `kind` is a WGSL identifier, so it contains no path separator.
pub fn format_node_file_name(kind: &str) -> String {
    format!("nodes/{kind}.wgsl")
}

/// Writes `files` into `directory`. It replaces no file: if one exists with other contents, it fails before
/// writing any. The error has the path that could not be written.
pub fn write_files(files: &[File], directory: &Path) -> Result<(), (PathBuf, io::Error)> {
    let mut pending = Vec::new();
    for file in files {
        let path = directory.join(&file.name);
        if !path.exists() {
            pending.push((path, &file.bytes));
        } else if !fs::read(&path).is_ok_and(|bytes| bytes == file.bytes) {
            return Err((
                path,
                io::Error::new(io::ErrorKind::AlreadyExists, "it exists with other contents"),
            ));
        }
    }
    pending.into_iter().try_for_each(|(path, bytes)| {
        fs::create_dir_all(path.parent().unwrap_or(directory))
            .and_then(|()| fs::File::create_new(&path)?.write_all(bytes))
            .map_err(|error| (path, error))
    })
}
