//! Small controls that every pane uses.

use eframe::egui::{self, Response, RichText};

use crate::editor::ui::theme;

/// Sets the name that screen readers and tests use for a control.
pub fn set_accessible_label(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name));
}

fn add_tooltip(response: Response, name: &str, hint: &str) -> Response {
    set_accessible_label(&response, name);
    response.on_hover_ui(|ui| _ = (ui.label(name), (!hint.is_empty()).then(|| ui.weak(hint))))
}

pub fn icon_button(ui: &mut egui::Ui, icon: &str, name: &str, hint: &str) -> Response {
    add_tooltip(ui.button(icon), name, hint)
}

/// Returns whether it was clicked.
pub fn icon_toggle(ui: &mut egui::Ui, is_on: &mut bool, icon: &str, name: &str, hint: &str) -> bool {
    let clicked =
        add_tooltip(ui.selectable_label(*is_on, RichText::new(icon).size(14.0)), name, hint).clicked();
    *is_on ^= clicked;
    clicked
}

/// A single-line field whose text may be invalid during typing. Returns the new text when it changes and
/// passes `is_valid`.
pub fn validated_text_field(
    ui: &mut egui::Ui,
    id: egui::Id,
    current: &str,
    width: f32,
    is_valid: impl Fn(&str) -> bool,
) -> (Response, Option<String>) {
    let draft =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let (is_first_frame, mut text) = (draft.is_none(), draft.unwrap_or(current.into()));
    let color =
        if text.trim() == current || is_valid(text.trim()) { theme::STRONG_TEXT } else { theme::ERROR };
    let mut output =
        egui::TextEdit::singleline(&mut text).id(id).desired_width(width).text_color(color).show(ui);
    let response = Response::clone(&output.response);
    if is_first_frame && response.has_focus() {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    let entered =
        Some(text.trim().to_owned()).filter(|text| response.changed() && text != current && is_valid(text));
    match response.has_focus() {
        true => ui.data_mut(|data| _ = data.insert_temp(id, text)),
        false => ui.data_mut(|data| data.remove::<String>(id)),
    }
    (response, entered)
}

/// Shows a tooltip at the pointer, for use during a drag.
pub fn show_pointer_tooltip(ui: &egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let (layer, anchor) = (egui::LayerId::background(), egui::PopupAnchor::Pointer);
    egui::Tooltip::always_open(ui.ctx().clone(), layer, "pointer tip".into(), anchor)
        .gap(16.0)
        .show(contents);
}

/// Fills a pane with a vertical scroll area that has a margin.
pub fn show_scroll_area(ui: &mut egui::Ui, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut egui::Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
    area.show(ui, |ui| egui::Frame::NONE.inner_margin(10).show(ui, contents));
}

/// Shows a collapsible section.
pub fn show_section(ui: &mut egui::Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut egui::Ui)) {
    egui::CollapsingHeader::new(RichText::new(title).color(theme::TEXT))
        .id_salt((title, starts_open))
        .default_open(starts_open)
        .show_unindented(ui, contents);
}

#[derive(Clone)]
struct MultilineMarker;

/// A multiline field, in which Escape releases the focus without reverting the edit.
pub fn multiline_text_field(ui: &mut egui::Ui, field: egui::TextEdit<'_>) -> Response {
    let response = ui.add(field.desired_rows(2));
    ui.data_mut(|data| data.insert_temp(response.id, MultilineMarker));
    response
}

pub fn is_multiline_field(ctx: &egui::Context, field: egui::Id) -> bool {
    ctx.data(|data| data.get_temp::<MultilineMarker>(field).is_some())
}

/// How much space a widget may use.
#[derive(Clone, Copy, PartialEq)]
pub enum WidgetSize {
    /// On a node: scalars are editable, and other values are summarized.
    Compact,
    /// In the inspector.
    Full,
}

/// The width of the label column in the inspector and the Parameters pane.
pub const LABEL_WIDTH: f32 = 108.0;
