//! File references in presets, which are relative to the preset's directory.

use std::path::Path;

use crate::document::{Effect, Value, resolve_path};
use crate::source::parent_directory;

/// Returns the path of `file` relative to `directory`, with `/` separators as a preset stores it.
pub fn relative_path(file: &Path, directory: &Path) -> String {
    let to_absolute =
        |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.into());
    let file = to_absolute(parent_directory(Some(file))).join(file.file_name().unwrap_or_default());
    pathdiff::diff_paths(&file, to_absolute(directory)).unwrap_or(file).to_string_lossy().replace('\\', "/")
}

/// Rewrites the file references of `effect`, which are relative to `from`, to be relative to `to`.
pub fn rebase_paths(effect: &mut Effect, from: &Path, to: &Path) {
    if from != to {
        effect.map_file_references(&|name| Value::File(relative_path(&resolve_path(from, name), to)));
    }
}

pub fn is_preset_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
