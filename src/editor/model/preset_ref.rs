//! References to built-in and user presets.

use std::path::PathBuf;

/// Identifies a preset in the library.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum PresetRef {
    BuiltIn(&'static str),
    File(PathBuf),
}
