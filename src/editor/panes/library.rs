//! The Library pane: a searchable grid of presets.

use std::path::PathBuf;

use eframe::egui::{self, Rect, RichText, Sense, pos2, vec2};

use crate::editor::commands::{Command, DocumentReplacement};
use crate::editor::model::preset_ref::PresetRef;
use crate::editor::services::preset_library::{LibraryEntry, PresetLibrary};
use crate::editor::services::preset_thumbnails::{PresetThumbnails, THUMBNAIL_SIZE};
use crate::editor::ui::{theme, widgets};

const MIN_CARD_WIDTH: f32 = 118.0;

#[derive(Default)]
pub struct LibraryPane {
    query: String,
}

impl LibraryPane {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        library: &mut PresetLibrary,
        recent: &[PathBuf],
        commands: &mut Vec<Command>,
    ) {
        library.refresh(recent, ui.input(|input| input.time));
        egui::Frame::NONE.inner_margin(egui::Margin { bottom: 0, ..8.into() }).show(ui, |ui| {
            let hint = "Search. Click a preset to open it, or drag it onto the graph";
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.query).hint_text(hint).desired_width(f32::INFINITY),
            );
            widgets::set_accessible_label(&field, "Search the library");
        });
        widgets::show_scroll_area(ui, "library", |ui| {
            let (gap, available_width) = (ui.spacing().item_spacing.x, ui.available_width());
            let column_count = ((available_width + gap) / (MIN_CARD_WIDTH + gap)).floor().max(1.0);
            let width = ((available_width + gap) / column_count - gap).floor();
            let mut is_empty = true;
            for (title, entries) in [
                ("Recent", &library.recent.entries),
                ("Yours", &library.user.entries),
                ("Built in", &library.built_in),
            ] {
                let matches: Vec<_> =
                    entries.iter().filter(|entry| entry.matches_query(&self.query)).collect();
                if !matches.is_empty() {
                    ui.label(RichText::new(title).strong());
                    is_empty = false;
                }
                for row in matches.chunks(column_count as usize) {
                    ui.horizontal(|ui| {
                        row.iter()
                            .for_each(|entry| show_card(ui, entry, width, &mut library.thumbnails, commands))
                    });
                }
            }
            if is_empty {
                ui.weak("No preset matches.");
            }
        });
    }
}

fn show_card(
    ui: &mut egui::Ui,
    entry: &LibraryEntry,
    width: f32,
    thumbnails: &mut PresetThumbnails,
    commands: &mut Vec<Command>,
) {
    let height = width * THUMBNAIL_SIZE[1] as f32 / THUMBNAIL_SIZE[0] as f32;
    let (rect, response) = ui.allocate_exact_size(vec2(width, height + 20.0), Sense::click_and_drag());
    widgets::set_accessible_label(&response, &format!("Preset {}", entry.title));
    response.dnd_set_drag_payload(entry.preset.clone());
    if response.clicked() {
        commands.push(Command::ReplaceDocument(match &entry.preset {
            PresetRef::BuiltIn(name) => DocumentReplacement::BuiltInPreset(name),
            PresetRef::File(path) => DocumentReplacement::File(path.clone()),
        }));
    }
    if ui.is_rect_visible(rect) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 5, if response.hovered() { theme::BORDER } else { theme::NODE_FILL });
        let image_rect = rect.with_max_y(rect.top() + height);
        if let Some(texture) = thumbnails.request_texture(ui.ctx(), &entry.preset) {
            let corners = egui::CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
            egui::Image::new(&texture).corner_radius(corners).paint_at(ui, image_rect);
        }
        let name = Rect::from_min_max(pos2(rect.left() + 6.0, image_rect.bottom()), rect.max).left_center();
        painter.text(
            name,
            egui::Align2::LEFT_CENTER,
            &entry.title,
            egui::FontId::proportional(12.5),
            theme::STRONG_TEXT,
        );
    }
    if response.dragged() {
        widgets::show_pointer_tooltip(ui, |ui| _ = ui.label(format!("Add {} as a sub-system", entry.title)));
    } else {
        response.on_hover_text(&entry.description);
    }
}
