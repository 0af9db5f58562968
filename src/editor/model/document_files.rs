//! What the editor last read from or wrote to the document's files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::extracted_bundle::ExtractedBundle;
use crate::catalog::Catalog;
use crate::compiler::FileFingerprints;
use crate::document::{Diagnostic, Effect};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::source::parent_directory;

/// A preset file's contents when it was last read or written.
#[derive(Clone, Default)]
pub struct FileSnapshot {
    pub effect: Effect,
    pub fingerprint: FileFingerprints,
}

/// What overwriting the file at this path would lose.
#[derive(Debug, thiserror::Error)]
pub enum OverwriteRisk {
    #[error("{} has been changed by another program.", .0.display())]
    ExternalChange(PathBuf),
    #[error("{} has comments, which saving removes.", .0.display())]
    Comments(PathBuf),
}

pub struct DocumentFiles {
    /// `None` until the document is first saved.
    pub path: Option<PathBuf>,
    /// The bundle that the document was opened from, until it is first saved.
    pub bundle: Option<ExtractedBundle>,
    /// The fingerprint of `path` when it was last checked for external changes.
    pub last_checked: FileFingerprints,
    /// Another program's version of the file, or its first parse error, until the user accepts or rejects it.
    pub conflict: Option<Result<Effect, Box<Diagnostic>>>,
    pub(super) saved: FileSnapshot,
    /// The files of the sub-systems that have been entered, by canonical path.
    pub(super) subsystems: HashMap<PathBuf, FileSnapshot>,
}

impl FileSnapshot {
    pub fn new(path: Option<&Path>, effect: Effect) -> Self {
        Self { effect, fingerprint: FileFingerprints::from_paths(path.map(Into::into)) }
    }

    fn find_overwrite_risk(&self, path: &Path, effect: &Effect) -> Option<OverwriteRisk> {
        let text = crate::text::read(path).ok()?;
        // Comment delimiters inside string literals survive serialization; those of real comments do not.
        let count_delimiters = |text: &str| text.matches("//").count() + text.matches("/*").count();
        if !self.fingerprint.is_up_to_date() {
            Some(OverwriteRisk::ExternalChange(path.into()))
        } else {
            (*effect != self.effect && count_delimiters(&text) > count_delimiters(&self.effect.to_ron()))
                .then(|| OverwriteRisk::Comments(path.into()))
        }
    }
}

impl DocumentFiles {
    /// `effect` is the current content of `path`.
    pub fn new(path: Option<PathBuf>, effect: Effect) -> Self {
        Self {
            saved: FileSnapshot::new(path.as_deref(), effect),
            last_checked: FileFingerprints::from_paths(path.clone()),
            path,
            bundle: None,
            conflict: None,
            subsystems: HashMap::new(),
        }
    }

    /// The content of the document's file when it was last read or written.
    pub fn saved_effect(&self) -> &Effect {
        &self.saved.effect
    }

    /// Returns the sub-system preset at `path`, and reads it again if it has changed. `None` if it is unreadable.
    pub fn load_subsystem(&mut self, path: &Path, catalog: &Catalog) -> Option<Effect> {
        if !self.subsystems.get(path).is_some_and(|snapshot| snapshot.fingerprint.is_up_to_date()) {
            // The fingerprint is taken first, so that a write during the read is detected later.
            let mut snapshot = FileSnapshot::new(Some(path), Effect::default());
            snapshot.effect = Effect::open(path).ok()?.0;
            assign_missing_positions(catalog, &mut snapshot.effect, parent_directory(Some(path)));
            self.subsystems.insert(path.into(), snapshot);
        }
        Some(self.subsystems[path].effect.clone())
    }

    /// Returns the first loss that saving `document` and its edited sub-system files would cause.
    pub fn find_overwrite_risk(&self, mut document: Effect) -> Option<OverwriteRisk> {
        if let Some(path) = self.path.clone().filter(|path| self.conflict.is_some() && path.exists()) {
            return Some(OverwriteRisk::ExternalChange(path));
        }
        let drafts = std::mem::take(&mut document.drafts);
        let subsystems =
            drafts.iter().filter_map(|(path, draft)| Some((path, self.subsystems.get(path)?, &**draft)));
        let mut files = self.path.iter().map(|path| (path, &self.saved, &document)).chain(subsystems);
        files.find_map(|(path, snapshot, effect)| snapshot.find_overwrite_risk(path, effect))
    }
}
