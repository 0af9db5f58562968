//! Builds a bundle with its source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::AssetCollector;
use super::directory::PRESET_NAME;
use super::error::{ExportError, ExtractError, MAX_PRESET_BYTES};
use super::extraction::parse_preset;
use super::node_files::collect_node_files;
use crate::bundle::{self, File};
use crate::catalog::Catalog;
use crate::compiler::Compiler;
use crate::document::{Diagnostic, Effect, INNER_EFFECT, Value};
use crate::program::{Parameter, ParameterValue, Program};

/// The result of [`build_bundle`].
#[derive(Clone, Debug)]
pub struct BuiltBundle {
    /// The contents of the `.fxb` file.
    pub bytes: Vec<u8>,
    /// The user's files that the compile read. Show them, since a preset can name any readable file.
    pub input_files: BTreeSet<PathBuf>,
}

/// Compiles `effect`, whose relative paths are resolved against `directory`, and returns its bundle with
/// source. Unsaved edits of sub-system files are included.
pub fn build_bundle(effect: &Effect, directory: &Path) -> Result<BuiltBundle, ExportError> {
    let mut compiler = Compiler::default();
    let result = compiler.compile(effect, directory);
    let Some(program) = result.program else {
        let error = result.problems.into_iter().find(Diagnostic::is_error);
        return Err(ExportError::Compile(error.expect("a failed compile reports an error").into()));
    };
    let source = collect_source(effect, directory, &compiler, &program)?;
    let bytes = bundle::write(&bundle::files_with_source(&program, source))?;
    Ok(BuiltBundle { bytes, input_files: compiler.files() })
}

/// Returns the source files to pass to [`bundle::files_with_source`]. The last compile of `compiler` must
/// have produced `program` from `effect` and `directory`.
pub fn collect_source(
    effect: &Effect,
    directory: &Path,
    compiler: &Compiler,
    program: &Program,
) -> Result<Vec<File>, ExportError> {
    let (mut flattened, mut assets) = (effect.clone(), AssetCollector::new(compiler.files()));
    flatten_effect(&mut flattened, directory, compiler.catalog(), &mut assets)?;
    let node_files = collect_node_files(&mut flattened, &assets.files, compiler, program)?;
    let text = flattened.to_ron();
    if text.len() > MAX_PRESET_BYTES {
        return Err(ExportError::PresetTooLarge { byte_count: text.len() });
    }
    Effect::from_ron(&text).map_err(|_| ExportError::NestedTooDeeply)?;
    let preset = File { name: PRESET_NAME.into(), bytes: text.into() };
    Ok([preset].into_iter().chain(node_files).chain(assets.files).collect())
}

/// Embeds the sub-system files of `effect`, and redirects its other file references into `assets`.
/// A reference to a file that the compile did not read becomes empty.
fn flatten_effect(
    effect: &mut Effect,
    directory: &Path,
    catalog: &Catalog,
    assets: &mut AssetCollector,
) -> Result<(), ExportError> {
    effect.drafts.clear();
    for node in &mut effect.nodes {
        if let Some(Ok(inner)) = catalog.subsystem_content(node, directory) {
            let mut embedded = Arc::unwrap_or_clone(inner.effect);
            flatten_effect(&mut embedded, &inner.directory, catalog, assets)?;
            node.values.insert(INNER_EFFECT.into(), Value::Effect(embedded.into()));
        }
    }
    for value in effect.leaf_values_mut() {
        if let Value::File(name) = value {
            *name = assets.add_asset(directory, name)?.unwrap_or_default();
        }
    }
    Ok(())
}

/// Sets the defaults of the preset in `source` to those of the `parameters` with the same names.
pub fn set_parameter_defaults(source: &mut [File], parameters: &[Parameter]) -> Result<(), ExtractError> {
    let mut effect = parse_preset(source)?;
    for parameter in &mut effect.parameters {
        if let Some(compiled) = parameters.iter().find(|compiled| compiled.name == parameter.name) {
            parameter.default = match compiled.default {
                ParameterValue::Float(value) => Value::Float(value),
                ParameterValue::Int(value) => Value::Int(value),
                ParameterValue::Bool(value) => Value::Bool(value),
                ParameterValue::Vec2(value) => Value::Vec2(value.x, value.y),
                ParameterValue::Vec3(value) => Value::Vec3(value.x, value.y, value.z),
                ParameterValue::Color(value) => Value::Color(value.x, value.y, value.z, value.w),
            };
        }
    }
    if let Some(preset) = source.iter_mut().find(|file| file.name == PRESET_NAME) {
        preset.bytes = effect.to_ron().into();
    }
    Ok(())
}
