//! What the editor opens: a preset, or the source that a bundle embeds.

use std::path::Path;

use super::extracted_bundle::ExtractedBundle;
use crate::source::{DiagnosticReport, Source, is_bundle};

/// An effect to edit. Any [`Source`] converts into one.
pub struct Document {
    pub(super) source: Source,
    /// If set, `source` is the preset in this bundle's extraction directory.
    pub(super) bundle: Option<ExtractedBundle>,
}

impl From<Source> for Document {
    fn from(source: Source) -> Self {
        Self { source, bundle: None }
    }
}

impl Document {
    /// Opens the preset or bundle at `path`. A bundle's source is extracted under the directory `home`.
    pub fn open(path: &Path, home: &Path) -> Result<Self, DiagnosticReport> {
        if !is_bundle(path) {
            return Source::open(path).map(Self::from);
        }
        let (bundle, source) = ExtractedBundle::extract(path, home)
            .map_err(|error| DiagnosticReport(vec![format!("{}: error: {error}", path.display())]))?;
        Ok(Self { source, bundle: Some(bundle) })
    }

    /// Like [`Document::open`], but `name` may also be the name of a built-in preset.
    pub fn find(name: &Path, home: &Path) -> Result<Self, DiagnosticReport> {
        if is_bundle(name) { Self::open(name, home) } else { Source::find(name).map(Self::from) }
    }
}
