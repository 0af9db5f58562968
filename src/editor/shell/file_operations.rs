//! Opening, saving, exporting and recovering documents, and the dialog results that drive those operations.

use std::path::{Path, PathBuf};

use eframe::egui::{self, ViewportCommand};

use super::dialogs::DialogResult;
use super::state::EditorState;
use crate::editor::commands::{DocumentReplacement, FilePurpose};
use crate::editor::model::document::Document;
use crate::editor::model::paths::is_preset_path;
use crate::editor::model::preset_ref::PresetRef;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::export::export_bundle;
use crate::editor::services::recovery::find_recovered_document;
use crate::source::{Source, is_bundle};

impl EditorState {
    /// Replaces the document, after a confirmation if it has unsaved changes.
    pub fn request_replacement(&mut self, ctx: &egui::Context, replacement: DocumentReplacement) {
        if self.workspace.is_modified() {
            self.dialogs.confirm_unsaved_changes(replacement);
        } else {
            self.replace_document(ctx, replacement);
        }
    }

    fn replace_document(&mut self, ctx: &egui::Context, replacement: DocumentReplacement) {
        let document = match replacement {
            DocumentReplacement::Empty => Ok(Source::default().into()),
            DocumentReplacement::BuiltInPreset(name) => Source::built_in(name).map(Document::from),
            DocumentReplacement::File(path) => Document::open(&path, self.settings.home()),
            DocumentReplacement::Browse => {
                return self.dialogs.choose_file(ctx, FilePurpose::Open, &self.workspace);
            }
            DocumentReplacement::Quit => {
                self.is_closing = true;
                return ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        };
        let result = document.map(|document| self.set_workspace(Workspace::new(document)));
        self.report_error("This file cannot be opened", result);
    }

    /// Saves the document, after asking for a path or a confirmation if needed. `next` runs after a successful save.
    pub fn request_save(&mut self, ctx: &egui::Context, next: Option<DocumentReplacement>) {
        let files = &self.workspace.files;
        let Some(path) = files.path.clone() else {
            return self.dialogs.choose_file(ctx, FilePurpose::Save(next), &self.workspace);
        };
        match files.find_overwrite_risk(self.workspace.compose_document().into_owned()) {
            Some(risk) => self.dialogs.confirm_overwrite(FilePurpose::Save(next), path, risk.to_string()),
            None => self.save_document(ctx, &path, next),
        }
    }

    fn save_document(&mut self, ctx: &egui::Context, path: &Path, next: Option<DocumentReplacement>) {
        if let Err(error) = self.workspace.save(path) {
            return self.dialogs.show_message("Not saved", error.to_string());
        }
        self.settings.add_recent_file(Some(path));
        self.status_bar.set_notice(ctx, &format!("Saved {}.", path.display()));
        if let Some(replacement) = next {
            self.replace_document(ctx, replacement);
        }
    }

    fn export_document(&mut self, ctx: &egui::Context, path: &Path) {
        match export_bundle(&self.workspace, path) {
            Ok(input_files) if input_files.is_empty() => {
                self.status_bar.set_notice(ctx, &format!("Exported {}.", path.display()))
            }
            Ok(input_files) => {
                let list: String = input_files.iter().map(|file| format!("\n{}", file.display())).collect();
                self.dialogs.show_message("Exported", format!("{} holds what is in:\n{list}", path.display()))
            }
            Err(error) => self.dialogs.show_message("Not exported", error.to_string()),
        }
    }

    /// Opens a bundle, and a preset if the document is empty. Adds any other file to the graph.
    pub fn handle_dropped_file(&mut self, ctx: &egui::Context, path: PathBuf) {
        if is_bundle(&path) || self.workspace.compose_document().nodes.is_empty() && is_preset_path(&path) {
            return self.request_replacement(ctx, DocumentReplacement::File(path));
        }
        let hovered_node = self.panes.graph.find_hovered_node(&self.workspace);
        let result = self.workspace.import_file(&path, hovered_node, self.panes.graph.insert_position());
        self.report_error("Not added", result);
    }

    pub fn handle_dialog_result(&mut self, ctx: &egui::Context, result: DialogResult) {
        match result {
            DialogResult::FileChosen(purpose, path) => self.handle_chosen_file(ctx, purpose, path),
            DialogResult::SaveFirst(replacement) => self.request_save(ctx, Some(replacement)),
            DialogResult::DiscardChanges(replacement) => self.replace_document(ctx, replacement),
            DialogResult::Recover(recovered) => {
                self.set_workspace(recovered.to_workspace());
                if self.autosave.write(&self.workspace) {
                    recovered.discard();
                }
            }
            DialogResult::DiscardRecovery(recovered) => {
                recovered.discard();
                self.dialogs.offer_recovery(find_recovered_document(self.settings.home()));
            }
        }
    }

    fn handle_chosen_file(&mut self, ctx: &egui::Context, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open => self.replace_document(ctx, DocumentReplacement::File(path)),
            FilePurpose::Save(next) => self.save_document(ctx, &path, next),
            FilePurpose::SaveSubsystem(id) => {
                let result = self.workspace.save_subsystem(&id, &path);
                self.report_error("Not saved", result);
            }
            FilePurpose::Insert => {
                self.workspace.add_preset(&PresetRef::File(path), self.panes.graph.insert_position())
            }
            FilePurpose::Asset(port, _) => self.workspace.set_file_input(&port, &path),
            FilePurpose::Export => self.export_document(ctx, &path),
            FilePurpose::Render(extensions) => {
                match self.render_dialog.find_existing_frame(&path, &self.player) {
                    Some(frame) if !extensions.is_empty() => self.dialogs.confirm_overwrite(
                        FilePurpose::Render(&[]),
                        path,
                        format!("{} exists already.", frame.display()),
                    ),
                    _ => self.render_dialog.start_render(ctx, &path, &self.player),
                }
            }
        }
    }
}
