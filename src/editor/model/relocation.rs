//! Writes an effect to another location, together with the extracted bundle files that it depends on.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::extracted_bundle::ExtractedBundle;
use super::paths::{rebase_paths, relative_path};
use super::save_error::SaveError;
use crate::document::{Effect, Value, find_unused_name, replace_file, resolve_path};
use crate::source::{is_bundle, parent_directory};

/// Rewrites file references for a preset that moves from one directory to another.
pub struct Relocation {
    from: PathBuf,
    to: PathBuf,
    copied_assets: Option<CopiedAssets>,
}

struct CopiedAssets {
    /// The canonical asset directory of the extracted bundle.
    original_directory: PathBuf,
    /// The name of its copy in `Relocation::to`.
    directory_name: String,
}

struct NamedFile {
    name: OsString,
    bytes: Vec<u8>,
}

impl NamedFile {
    /// Returns true if `directory` has a file of this name with other contents.
    fn conflicts_in(&self, directory: &Path) -> bool {
        let path = directory.join(&self.name);
        path.exists() && !std::fs::read(path).is_ok_and(|bytes| bytes == self.bytes)
    }
}

impl Relocation {
    /// Rewrites the references of `effect`, which must be relative to the original directory.
    pub fn apply(&self, effect: &mut Effect) {
        let Some(assets) = &self.copied_assets else { return rebase_paths(effect, &self.from, &self.to) };
        effect.map_file_references(&|name| {
            let path = resolve_path(&self.from, name);
            let is_copied = parent_directory(Some(&path))
                .canonicalize()
                .is_ok_and(|directory| directory == assets.original_directory);
            Value::File(match path.file_name().filter(|_| is_copied) {
                Some(file_name) => format!("{}/{}", assets.directory_name, file_name.display()),
                None => relative_path(&path, &self.to),
            })
        });
    }
}

/// Writes `effect`, whose file references are relative to `from`, as the preset `path`, and leaves `effect` as
/// it was written.
///
/// If the effect comes from `bundle`, first copies the bundle's node files to `nodes/` and its assets to
/// `STEM_assets/`, both beside `path`. No existing node file or asset is replaced.
pub fn write_relocated_preset(
    effect: &mut Effect,
    from: &Path,
    bundle: Option<&ExtractedBundle>,
    path: &Path,
) -> Result<Relocation, SaveError> {
    if is_bundle(path) {
        return Err(SaveError::BundlePath(path.into()));
    }
    let mut relocation =
        Relocation { from: from.into(), to: parent_directory(Some(path)).into(), copied_assets: None };
    if let Some(bundle) = bundle {
        copy_node_files(bundle, &relocation.to)?;
        relocation.copied_assets = copy_assets(bundle, path)?;
    }
    relocation.apply(effect);
    effect.save(path).map_err(|source| SaveError::Write { path: path.into(), source })?;
    Ok(relocation)
}

fn copy_node_files(bundle: &ExtractedBundle, preset_directory: &Path) -> Result<(), SaveError> {
    let (files, node_directory) = (read_files(&bundle.node_directory())?, preset_directory.join("nodes"));
    // A node file beside the preset takes precedence over one in `nodes/`.
    for directory in [preset_directory, &node_directory] {
        if let Some(file) = files.iter().find(|file| file.conflicts_in(directory)) {
            return Err(SaveError::NodeFileConflict(directory.join(&file.name)));
        }
    }
    write_missing_files(&files, &node_directory)
}

fn copy_assets(bundle: &ExtractedBundle, preset_path: &Path) -> Result<Option<CopiedAssets>, SaveError> {
    let Ok(original_directory) = bundle.asset_directory().canonicalize() else { return Ok(None) };
    let (files, preset_directory) = (read_files(&original_directory)?, parent_directory(Some(preset_path)));
    let stem = preset_path.file_stem().unwrap_or_default().display();
    let directory_name = find_unused_name(&format!("{stem}_assets"), |name| {
        let directory = preset_directory.join(name);
        directory.is_file() || files.iter().any(|file| file.conflicts_in(&directory))
    });
    write_missing_files(&files, &preset_directory.join(&directory_name))?;
    Ok(Some(CopiedAssets { original_directory, directory_name }))
}

/// Returns the files that are directly in `directory`, or none if it does not exist.
fn read_files(directory: &Path) -> Result<Vec<NamedFile>, SaveError> {
    let read_all = || -> io::Result<_> {
        let mut files = Vec::new();
        for entry in directory.read_dir()? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                files.push(NamedFile { name: entry.file_name(), bytes: std::fs::read(entry.path())? });
            }
        }
        Ok(files)
    };
    if !directory.exists() {
        return Ok(Vec::new());
    }
    read_all().map_err(|source| SaveError::Read { path: directory.into(), source })
}

fn write_missing_files(files: &[NamedFile], directory: &Path) -> Result<(), SaveError> {
    for file in files {
        let path = directory.join(&file.name);
        if !path.exists() {
            std::fs::create_dir_all(directory)
                .and_then(|()| replace_file(&path, |output| output.write_all(&file.bytes)))
                .map_err(|source| SaveError::Write { path, source })?;
        }
    }
    Ok(())
}
