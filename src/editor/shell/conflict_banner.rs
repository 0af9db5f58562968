//! The banner that reports an external change to the document's file.

use eframe::egui;
use egui_phosphor::regular as icon;

use crate::editor::model::workspace::Workspace;
use crate::editor::ui::theme;

/// If there is a conflict, lets the user accept or reject the external version.
pub fn show_conflict_banner(ui: &mut egui::Ui, workspace: &mut Workspace) {
    let Some(external) = &workspace.files.conflict else { return };
    let (is_readable, text) = match external {
        Ok(_) => (true, "has been changed by another program, and you have changes too.".into()),
        Err(error) => (false, format!("has been changed by another program, and cannot be read: {error}")),
    };
    let frame = egui::Frame::NONE.fill(theme::WARNING.gamma_multiply(0.18)).inner_margin(6);
    egui::Panel::top("disk").frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::STRONG_TEXT, format!("{} {} {text}", icon::WARNING, workspace.title()));
            if is_readable && ui.button("Take theirs").on_hover_text("Undo brings yours back").clicked() {
                workspace.accept_external_change();
            }
            if ui.button("Keep mine").clicked() {
                workspace.reject_external_change();
            }
        });
    });
}
