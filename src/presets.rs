//! The built-in presets.

use include_dir::{Dir, include_dir};

use crate::document::{Effect, Value};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// The preset that the editor opens at startup.
pub const DEFAULT_PRESET: &str = "campfire";

/// Returns the preset names in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().file_stem()?.to_str())
}

/// Returns the preset `name` with its sub-system files embedded, so that it references no preset file.
pub fn effect(name: &str) -> Option<Effect> {
    names().any(|candidate| candidate == name).then(|| load_with_subsystems("", &format!("{name}.ron")))?
}

fn load_with_subsystems(directory: &str, name: &str) -> Option<Effect> {
    let path = format!("{directory}{name}");
    let (mut effect, _) = Effect::from_ron(FILES.get_file(&path)?.contents_utf8()?).ok()?;
    let directory = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    effect.map_file_references(&|name| {
        load_with_subsystems(directory, name)
            .map_or(Value::File(name.into()), |subsystem| Value::Effect(subsystem.into()))
    });
    Some(effect)
}

#[cfg(test)]
pub(crate) fn compile(name: &str) -> crate::program::Program {
    crate::compiler::Compiler::default().compile(&effect(name).unwrap(), ".".as_ref()).program.unwrap()
}
