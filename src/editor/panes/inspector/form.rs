//! Row layout and focus requests, which all parts of the inspector use.

use eframe::egui::{self, RichText};

use crate::editor::ui::widgets;

pub const NAME_FIELD: &str = "name of the node";

pub fn request_name_focus(ctx: &egui::Context) {
    ctx.data_mut(|data| data.insert_temp(NAME_FIELD.into(), true));
}

pub fn apply_focus_request(ui: &egui::Ui, field: egui::Id) {
    if ui.data_mut(|data| data.remove_temp::<bool>(NAME_FIELD.into())).is_some() {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
}

/// Shows `label` in a fixed-width column, followed by `contents`. Returns the label's response.
pub fn show_labeled_row(
    ui: &mut egui::Ui,
    label: RichText,
    tooltip: &str,
    contents: impl FnOnce(&mut egui::Ui),
) -> egui::Response {
    let size = egui::vec2(widgets::LABEL_WIDTH, ui.spacing().interact_size.y);
    let row = ui.horizontal_top(|ui| {
        let label =
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(egui::Label::new(label).truncate().sense(egui::Sense::CLICK))
            });
        contents(ui);
        label.inner
    });
    if tooltip.is_empty() { row.inner } else { row.inner.on_hover_text(tooltip) }
}
