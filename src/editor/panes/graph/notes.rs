//! Draws and edits free-standing notes.

use eframe::egui::{self, Color32, Pos2, Rect, Sense, vec2};
use egui_phosphor::regular as icon;

use crate::document::Note;
use crate::editor::model::layout::annotations::{NOTE_HANDLE_HEIGHT, NOTE_WIDTH};
use crate::editor::ui::{theme, widgets};

const NOTE_FILL: Color32 = Color32::from_rgb(0x4a, 0x43, 0x26);

pub fn note_field_id(index: usize) -> egui::Id {
    egui::Id::new(("note", index))
}

/// Returns true while the pointer is interacting with a note.
pub fn show_notes(ui: &mut egui::Ui, notes: &mut Vec<Note>) -> bool {
    let (mut is_active, mut removed) = (false, None);
    for (index, note) in notes.iter_mut().enumerate() {
        let handle_rect = Rect::from_min_size(note.position.into(), vec2(NOTE_WIDTH, NOTE_HANDLE_HEIGHT));
        let background = ui.painter().add(egui::Shape::Noop);
        let handle = ui.interact(handle_rect, note_field_id(index).with("handle"), Sense::drag());
        widgets::set_accessible_label(&handle, &format!("Note {}", index + 1));
        let mut ui = ui.new_child(
            egui::UiBuilder::new()
                .id(note_field_id(index).with("ui"))
                .max_rect(handle_rect.with_max_y(f32::MAX).shrink2(vec2(8.0, 0.0))),
        );
        let remove_button = ui
            .put(handle_rect.with_min_x(handle_rect.right() - 24.0), egui::Button::new(icon::X).frame(false))
            .on_hover_text("Remove the note");
        let text = egui::TextEdit::multiline(&mut note.text)
            .id(note_field_id(index))
            .frame(egui::Frame::NONE)
            .hint_text("A note");
        let text = widgets::multiline_text_field(
            &mut ui,
            text.desired_width(NOTE_WIDTH - 16.0)
                .text_color(theme::STRONG_TEXT)
                .font(egui::FontId::proportional(14.0)),
        );
        ui.painter().set(
            background,
            egui::Shape::rect_filled(handle_rect.with_max_y(text.rect.bottom() + 8.0), 5, NOTE_FILL),
        );
        ui.painter().text(
            handle_rect.left_center() + vec2(6.0, 0.0),
            egui::Align2::LEFT_CENTER,
            icon::DOTS_SIX,
            egui::FontId::proportional(14.0),
            theme::TEXT,
        );
        if handle.dragged() {
            note.position = (Pos2::from(note.position) + handle.drag_delta()).round().into();
        }
        removed = removed
            .or((remove_button.clicked() || text.lost_focus() && note.text.is_empty()).then_some(index));
        is_active |= [handle, remove_button, text]
            .iter()
            .any(|response| response.is_pointer_button_down_on() || response.drag_stopped());
    }
    removed.map(|index| notes.remove(index));
    is_active
}
