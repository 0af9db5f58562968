//! The table of keyboard and pointer shortcuts.

use eframe::egui::{self, RichText};

use crate::editor::ui::menus::MENUS;
use crate::editor::ui::theme;

const POINTER_GESTURES: [(&str, &[(&str, &str)]); 3] = [
    (
        "On the graph",
        &[
            ("Add a node", "Right-click, or Tab"),
            ("Add one that fits", "Drop a wire on nothing"),
            ("Insert a node", "Drop it on a wire"),
            ("Unwire", "Drag off the input"),
            ("Select", "Drag a box; Ctrl adds"),
            ("Enter a sub-system", "Double-click"),
            ("Zoom, pan", "Scroll, right-drag"),
        ],
    ),
    (
        "In the viewport",
        &[
            ("Orbit, pan, zoom", "Drag, right-drag, scroll"),
            ("Reset the camera", "Double-click"),
            ("Snap a handle", "Hold Ctrl"),
        ],
    ),
    (
        "On values",
        &[
            ("Type a number", "Click; Esc undoes"),
            ("Reset", "Double-click its name"),
            ("Add, remove a key", "Click, right-click"),
            ("Set the loop", "Shift-drag the ruler"),
        ],
    ),
];

pub fn show_shortcut_sheet(ui: &mut egui::Ui) {
    let key_sections = MENUS.map(|(title, items)| {
        let rows =
            items.iter().filter_map(|item| Some((item.label, ui.ctx().format_shortcut(&item.shortcut?))));
        (title, rows.collect::<Vec<_>>())
    });
    let pointer_sections = POINTER_GESTURES.map(|(title, rows)| {
        (title, rows.iter().map(|&(operation, input)| (operation, input.into())).collect())
    });
    let column_sections = [&key_sections[..2], &key_sections[2..4], &key_sections[4..], &pointer_sections];
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (14.0, 24.0);
    ui.columns(column_sections.len(), |columns| {
        for (ui, sections) in columns.iter_mut().zip(column_sections) {
            for (title, rows) in sections {
                ui.add_space(8.0);
                ui.label(RichText::new(*title).color(theme::ACCENT));
                for (operation, input) in rows {
                    egui::Sides::new().show(ui, |ui| ui.label(*operation), |ui| ui.weak(input));
                }
            }
        }
    });
}
