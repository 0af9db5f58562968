//! Exports the document as a bundle.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::bundle;
use crate::document::replace_file;
use crate::editor::model::workspace::Workspace;
use crate::source::{self, build_bundle, is_bundle};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} must have the extension .{}.", .0.display(), bundle::EXTENSION)]
    Extension(PathBuf),
    #[error(transparent)]
    Build(#[from] source::ExportError),
    #[error("Cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
}

/// Writes the document's bundle, with its source, to `path`. Returns the files that the compiler read.
pub fn export_bundle(workspace: &Workspace, path: &Path) -> Result<BTreeSet<PathBuf>, ExportError> {
    if !is_bundle(path) {
        return Err(ExportError::Extension(path.into()));
    }
    let built = build_bundle(&workspace.compose_document(), workspace.root_directory())?;
    replace_file(path, |file| file.write_all(&built.bytes))
        .map_err(|source| ExportError::Write { path: path.into(), source })?;
    Ok(built.input_files)
}
