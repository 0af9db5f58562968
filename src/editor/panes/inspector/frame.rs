//! Edits the title and note of a frame.

use eframe::egui;

use super::form::{apply_focus_request, show_labeled_row};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::widgets;

/// Edits the frame that contains exactly the selected nodes. Returns false if there is none.
pub fn edit_selected_frame(ui: &mut egui::Ui, workspace: &mut Workspace) -> bool {
    let Workspace { effect, selection, .. } = workspace;
    let frame_index = effect.frames.iter().position(|frame| {
        frame.nodes.len() == selection.len() && frame.nodes.iter().all(|id| selection.contains(id))
    });
    let Some(index) = frame_index else { return false };
    ui.heading("Frame");
    let frame = &mut effect.frames[index];
    show_labeled_row(ui, "Title".into(), "", |ui| {
        let id = egui::Id::new("title of the frame");
        apply_focus_request(ui, id);
        widgets::validated_text_field(ui, id, &frame.title, 200.0, |_| true)
            .1
            .into_iter()
            .for_each(|title| frame.title = title);
    });
    show_labeled_row(ui, "Note".into(), "", |ui| {
        _ = widgets::multiline_text_field(
            ui,
            egui::TextEdit::multiline(&mut frame.note).desired_width(f32::INFINITY),
        )
    });
    if ui.button("Remove the frame").on_hover_text("Its nodes stay").clicked() {
        effect.frames.remove(index);
    }
    ui.separator();
    true
}
