//! Opens the source of a bundle.

use std::path::Path;

use super::directory::{PRESET_NAME, write_files};
use super::error::ExtractError;
use super::lookup::{MAX_BUNDLE_MEBIBYTES, Source};
use crate::bundle::{self, File};
use crate::document::{Effect, Value};

/// Returns the source files of the bundle at `bundle_path`.
pub fn read_bundle_source(bundle_path: &Path) -> Result<Vec<File>, ExtractError> {
    let bytes = crate::text::read_bytes(bundle_path, MAX_BUNDLE_MEBIBYTES)?;
    Ok(bundle::read_source(&bytes)?)
}

/// Writes the source of the bundle at `bundle_path` into `directory`, which is created if necessary, and
/// opens its preset, `effect.ron`. It replaces no file, and fails if one exists with other contents.
///
/// A bundle without source gives [`ExtractError::Source`], with
/// [`Version1`](bundle::SourceError::Version1) or [`Stripped`](bundle::SourceError::Stripped).
pub fn extract_bundle_source(bundle_path: &Path, directory: &Path) -> Result<Source, ExtractError> {
    let files = read_bundle_source(bundle_path)?;
    check_references(&parse_preset(&files)?, &files)?;
    write_files(&files, directory).map_err(|(path, error)| ExtractError::Write { path, error })?;
    Source::open(&directory.join(PRESET_NAME))
        .map_err(|report| ExtractError::InvalidPreset { reason: report.to_string() })
}

pub(super) fn parse_preset(files: &[File]) -> Result<Effect, ExtractError> {
    let invalid_preset = |reason: String| ExtractError::InvalidPreset { reason };
    let preset = files.iter().find(|file| file.name == PRESET_NAME);
    let preset = preset.ok_or_else(|| invalid_preset(format!("`{PRESET_NAME}` is missing")))?;
    let text = str::from_utf8(&preset.bytes).map_err(|error| invalid_preset(error.to_string()))?;
    let (effect, _) = Effect::from_ron(text).map_err(|diagnostics| {
        invalid_preset(diagnostics.first().map(ToString::to_string).unwrap_or_default())
    })?;
    Ok(effect)
}

/// Checks that every file that `effect` names, at any depth, is one of `files`.
fn check_references(effect: &Effect, files: &[File]) -> Result<(), ExtractError> {
    effect.nodes.iter().flat_map(|node| node.values.values()).try_for_each(|value| match value {
        Value::Effect(inner) => check_references(inner, files),
        Value::File(name) if !name.is_empty() && !files.iter().any(|file| file.name == *name) => {
            Err(ExtractError::ExternalReference { name: name.clone() })
        }
        _ => Ok(()),
    })
}
