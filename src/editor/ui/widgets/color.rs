//! Edits an HDR color as a base color, an intensity and an alpha.

use eframe::egui::{self, Color32, DragValue};

use super::controls::{set_accessible_label, validated_text_field};

fn split_intensity([red, green, blue]: [f32; 3]) -> ([f32; 3], f32) {
    let intensity = red.max(green).max(blue).max(1.0);
    ([red, green, blue].map(|channel| channel.max(0.0) / intensity), intensity)
}

fn apply_intensity(base_color: [f32; 3], intensity: f32) -> [f32; 3] {
    base_color.map(|channel| (channel * intensity * 1e4).round() / 1e4)
}

/// Converts a linear HDR color to sRGB, with its intensity divided out.
pub fn to_display_color([red, green, blue, alpha]: [f32; 4]) -> Color32 {
    let [red, green, blue] =
        split_intensity([red, green, blue]).0.map(egui::ecolor::gamma_u8_from_linear_f32);
    Color32::from_rgba_unmultiplied(red, green, blue, (alpha * 255.0) as u8)
}

/// Returns true if `base_color` was changed.
fn edit_hex(ui: &mut egui::Ui, base_color: &mut [f32; 3]) -> bool {
    let [red, green, blue] = base_color.map(egui::ecolor::gamma_u8_from_linear_f32);
    let parse_hex = |text: &str| {
        Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#')))
            .ok()
            .filter(Color32::is_opaque)
    };
    let id = ui.next_auto_id().with("hex");
    let (field, entered) =
        validated_text_field(ui, id, &format!("#{red:02X}{green:02X}{blue:02X}"), 62.0, |text| {
            parse_hex(text).is_some()
        });
    set_accessible_label(&field.on_hover_text("As an sRGB hex code"), "Hex");
    let entered = entered.as_deref().and_then(parse_hex);
    entered
        .map(|color| {
            *base_color = [color.r(), color.g(), color.b()].map(egui::ecolor::linear_f32_from_gamma_u8)
        })
        .is_some()
}

pub fn edit_rgb(ui: &mut egui::Ui, rgb: &mut [f32; 3]) {
    // The split into base color and intensity is not unique, so the last split is cached while its product
    // still equals `rgb`.
    let id = ui.next_auto_id();
    let cached = ui
        .data(|data| data.get_temp(id))
        .filter(|&(base_color, intensity)| apply_intensity(base_color, intensity) == *rgb);
    let (mut base_color, mut intensity) = cached.unwrap_or(split_intensity(*rgb));
    let is_base_changed = egui::color_picker::color_edit_button_rgb(ui, &mut base_color).changed()
        | edit_hex(ui, &mut base_color);
    let speed = intensity * 0.01;
    let field = DragValue::new(&mut intensity).range(1.0..=1e4).clamp_existing_to_range(false).speed(speed);
    let field = ui
        .add(field.prefix("Glow  ").suffix("×").fixed_decimals(1))
        .on_hover_text("Above 1, the colour blooms");
    set_accessible_label(&field, "Glow");
    if is_base_changed || field.changed() {
        *rgb = apply_intensity(base_color, intensity);
        ui.data_mut(|data| data.insert_temp(id, (base_color, intensity)));
    }
}

pub fn edit_alpha(ui: &mut egui::Ui, alpha: &mut f32) {
    let opacity = DragValue::new(alpha).range(0.0..=1.0).clamp_existing_to_range(false);
    set_accessible_label(&ui.add(opacity.speed(0.005).prefix("Alpha  ").fixed_decimals(2)), "Alpha");
}
