//! Saving the document, and reloading files that other programs have changed.

use std::path::Path;
use std::sync::Arc;

use super::document_files::FileSnapshot;
use super::relocation::write_relocated_preset;
use super::save_error::SaveError;
use super::workspace::Workspace;
use crate::compiler::FileFingerprints;
use crate::document::{Effect, INNER_EFFECT, NodeId, PortRef};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::source::parent_directory;

impl Workspace {
    pub fn is_modified(&self) -> bool {
        *self.compose_document() != self.files.saved.effect || self.files.conflict.is_some()
    }

    /// Saves the document to `path`, with its file references made relative to that location. Edited
    /// sub-system files are saved in place.
    pub fn save(&mut self, path: &Path) -> Result<(), SaveError> {
        self.commit();
        self.save_drafts()?;
        if self.files.path.as_deref() == Some(path)
            && !self.is_modified()
            && self.files.saved.fingerprint.is_up_to_date()
        {
            return Ok(());
        }
        let mut document = self.compose_document().into_owned();
        let relocation =
            write_relocated_preset(&mut document, self.root_directory(), self.files.bundle.as_ref(), path)?;
        let files = &mut self.files;
        (files.saved, files.path) = (FileSnapshot::new(Some(path), document), Some(path.into()));
        (files.last_checked, files.conflict, files.bundle) = (files.saved.fingerprint.clone(), None, None);
        self.modify_document(|effect, history| {
            history.states_mut().chain([effect]).for_each(|state| relocation.apply(state))
        });
        Ok(())
    }

    fn save_drafts(&mut self) -> Result<(), SaveError> {
        for (path, draft) in self.compose_document().drafts.clone() {
            let previous = self.files.subsystems.get(&path).cloned().unwrap_or_default();
            if *draft != previous.effect || !previous.fingerprint.is_up_to_date() {
                draft.save(&path).map_err(|source| SaveError::Write { path: path.clone(), source })?;
            }
            self.files.subsystems.insert(path.clone(), FileSnapshot::new(Some(&path), Effect::clone(&draft)));
            // A history state with no draft referred to the file's previous content, which now becomes its draft.
            let previous = Arc::new(previous.effect);
            self.modify_document(|effect, history| {
                for state in history.states_mut().chain([effect]) {
                    if *state.drafts.entry(path.clone()).or_insert(previous.clone()) == draft {
                        state.drafts.shift_remove(&path);
                    }
                }
            });
        }
        Ok(())
    }

    /// Saves the effect in the sub-system node `id` as a preset at `path`, and points the node at that file.
    pub fn save_subsystem(&mut self, id: &NodeId, path: &Path) -> Result<(), SaveError> {
        let mut open_paths = self.files.path.as_deref().into_iter().chain(self.subsystems.file_path());
        if open_paths.any(|open_path| open_path.canonicalize().ok() == path.canonicalize().ok()) {
            return Err(SaveError::SelfReference(path.into()));
        }
        let mut effect = self
            .subsystem_effect(id, self.directory())
            .ok_or_else(|| SaveError::EmptySubsystem(id.clone()))?;
        write_relocated_preset(&mut effect, self.directory(), self.files.bundle.as_ref(), path)?;
        self.set_file_input(&PortRef::new(id, INNER_EFFECT), path);
        Ok(())
    }

    /// Reloads the entered sub-system files that have changed on disk and have no unsaved edits.
    pub fn reload_changed_subsystems(&mut self) {
        let is_stale = |path| {
            self.files.subsystems.get(path).is_some_and(|snapshot| !snapshot.fingerprint.is_up_to_date())
        };
        if self.subsystems.file_paths().any(is_stale) {
            self.modify_document(|_, _| {});
        }
    }

    /// Reloads the document if its file has changed. With unsaved edits, sets `files.conflict` instead.
    pub fn check_external_change(&mut self) {
        let files = &mut self.files;
        files.last_checked = FileFingerprints::from_paths(files.path.clone());
        let Some(path) = files.path.clone().filter(|_| !files.saved.fingerprint.is_up_to_date()) else {
            return;
        };
        let mut external = Effect::open(&path)
            .map(|(effect, _)| effect)
            .map_err(|mut diagnostics| Box::new(diagnostics.remove(0)));
        if let Ok(effect) = &mut external {
            assign_missing_positions(&self.catalog, effect, parent_directory(Some(&path)));
        }
        if external.as_ref().is_ok_and(|effect| *effect == files.saved.effect) {
            (files.saved.fingerprint, files.conflict) = (files.last_checked.clone(), None);
        } else if files.conflict.insert(external).is_ok()
            && *self.compose_document() == self.files.saved.effect
        {
            self.accept_external_change();
        }
    }

    /// Replaces the document with the conflicting version, as one undo step.
    pub fn accept_external_change(&mut self) {
        let Some(Ok(mut external)) = self.files.conflict.take() else { return };
        self.commit();
        self.files.saved =
            FileSnapshot { effect: external.clone(), fingerprint: self.files.last_checked.clone() };
        self.modify_document(|effect, _| {
            external.drafts = std::mem::take(&mut effect.drafts);
            *effect = external;
        });
        self.push_history_state();
    }

    /// Keeps the document, which then counts as modified relative to the conflicting version.
    pub fn reject_external_change(&mut self) {
        self.files.saved.effect = self.files.conflict.take().and_then(Result::ok).unwrap_or_default();
    }

    /// Replaces the document with `recovered`, the content of a recovery file, as an unsaved edit.
    pub fn restore_recovered_effect(&mut self, recovered: Effect) {
        recovered.drafts.keys().for_each(|path| _ = self.open_subsystem_file(path));
        self.effect = recovered;
    }
}
