//! Path resolution and atomic file replacement.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Joins `directory` and the relative path `name`, which can use `/` or `\` as its separator.
pub fn resolve_path(directory: &Path, name: &str) -> PathBuf {
    directory.join(name.replace('\\', "/"))
}

/// A complete temporary file in the directory of the file that it will replace. Dropping it deletes it.
pub struct PendingFile {
    file: tempfile::TempPath,
    destination: PathBuf,
}

impl PendingFile {
    pub fn write<E: From<io::Error>>(
        path: &Path,
        write: impl FnOnce(&mut File) -> Result<(), E>,
    ) -> Result<Self, E> {
        // Replacing the target of a symbolic link preserves the link.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let permissions = fs::metadata(&destination).map(|old| old.permissions()).ok();
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
        }
        let directory = destination.parent().unwrap_or(&destination);
        let mut temporary =
            tempfile::Builder::new().prefix(".faisca").make_in(directory, |path| File::create_new(path))?;
        write(temporary.as_file_mut())?;
        if let Some(permissions) = permissions {
            temporary.as_file().set_permissions(permissions)?;
        }
        temporary.as_file().sync_all()?;
        Ok(Self { file: temporary.into_temp_path(), destination })
    }

    pub fn commit(self) -> io::Result<()> {
        Ok(self.file.persist(self.destination)?)
    }
}

/// Replaces `path` atomically: `write` fills a temporary file, which is synced and then renamed.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    Ok(PendingFile::write(path, write)?.commit()?)
}
