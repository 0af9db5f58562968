//! The rendered effect, with orbit camera controls.

use eframe::egui::{self, Color32, PointerButton, Rect, Sense, pos2};
use glam::Vec2;

use crate::editor::services::player::Player;
use crate::preview;

/// Fills the available space with the player's image, and applies pointer input to its camera.
pub fn show_effect_view(ui: &mut egui::Ui, player: &mut Player) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Effect image"));
    let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y) / rect.height().max(1.0);
    let viewpoint = &mut player.camera.viewpoint;
    if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        preview::orbit(viewpoint, drag * 3.0);
    } else if response.dragged() {
        preview::pan(viewpoint, drag);
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
    if response.contains_pointer() && zoom != 1.0 {
        preview::zoom(viewpoint, zoom);
    }
    if response.double_clicked() {
        player.reset_camera();
    }
    let pixel_size = (rect.size() * ui.pixels_per_point()).round();
    let texture = player.renderer.request_image([pixel_size.x as u32, pixel_size.y as u32]);
    ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    response
}
