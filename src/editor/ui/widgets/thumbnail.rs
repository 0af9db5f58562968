//! Shows the thumbnail of a texture value.

use std::path::Path;

use eframe::egui::{self, Color32, Sense, Vec2};

use crate::document::Value;
use crate::editor::services::texture_thumbnails::request_texture_thumbnail;

pub fn show_texture_thumbnail(ui: &mut egui::Ui, value: &Value, directory: &Path, side: f32) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    ui.painter().rect_filled(rect, 3, Color32::BLACK);
    if let Some(texture) =
        ui.is_rect_visible(rect).then(|| request_texture_thumbnail(ui.ctx(), value, directory)).flatten()
    {
        let size = texture.size_vec2();
        egui::Image::new(&texture)
            .paint_at(ui, egui::Rect::from_center_size(rect.center(), size * side / size.max_elem()));
        response.on_hover_ui(|ui| _ = ui.image(&texture));
    }
}
