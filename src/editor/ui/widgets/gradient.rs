//! The gradient editor: a bar with alpha keys above it and color keys below it.

use eframe::egui::{self, Color32, Mesh, Rect, Sense, Shape, Stroke, lerp, pos2, remap_clamp, vec2};
use glam::Vec4;

use super::color::{edit_alpha, edit_rgb, to_display_color};
use super::controls::set_accessible_label;
use super::gradient_tracks::{GradientKey, GradientTracks, sample_gradient};
use super::key_editor::{KeyEditor, plot_end_time};
use crate::editor::ui::theme;

/// Most are for color over life. Fire is for a Gradient Map, from cold to hot.
const PRESET_GRADIENTS: [(&str, &[GradientKey]); 7] = [
    ("Fade out", &[(0.0, [1.0; 4]), (1.0, [1.0, 1.0, 1.0, 0.0])]),
    (
        "Fade in and out",
        &[(0.0, [1.0, 1.0, 1.0, 0.0]), (0.2, [1.0; 4]), (0.6, [1.0; 4]), (1.0, [1.0, 1.0, 1.0, 0.0])],
    ),
    (
        "Ember",
        &[
            (0.0, [9.0, 5.5, 2.2, 1.0]),
            (0.25, [6.0, 2.0, 0.3, 1.0]),
            (0.7, [3.0, 0.5, 0.04, 1.0]),
            (1.0, [1.0, 0.08, 0.0, 0.0]),
        ],
    ),
    (
        "Fire",
        &[
            (0.0, [0.6, 0.02, 0.0, 0.0]),
            (0.14, [0.9, 0.07, 0.0, 1.0]),
            (0.4, [1.5, 0.28, 0.01, 1.0]),
            (0.7, [2.3, 0.8, 0.07, 1.0]),
            (1.0, [3.6, 2.1, 0.55, 1.0]),
        ],
    ),
    ("Soot", &[(0.0, [0.3, 0.22, 0.16, 0.0]), (0.25, [0.2, 0.19, 0.18, 0.25]), (1.0, [0.2, 0.2, 0.2, 0.0])]),
    ("Magic", &[(0.0, [2.0, 6.0, 8.0, 1.0]), (0.4, [1.2, 0.8, 5.0, 1.0]), (1.0, [1.5, 0.1, 1.2, 0.0])]),
    ("Poison", &[(0.0, [4.0, 6.0, 1.0, 1.0]), (0.5, [0.3, 2.0, 0.1, 0.9]), (1.0, [0.0, 0.3, 0.15, 0.0])]),
];

fn show_preset_gradients(ui: &mut egui::Ui, gradient: &mut Vec<GradientKey>) {
    ui.horizontal_wrapped(|ui| {
        for (name, preset) in PRESET_GRADIENTS {
            let (area, response) = ui.allocate_exact_size(vec2(38.0, 16.0), Sense::click());
            set_accessible_label(&response, name);
            paint_gradient(ui, area.expand(f32::from(response.hovered())), preset);
            ui.painter().rect_stroke(area, 1, (1.0, theme::BORDER), egui::StrokeKind::Outside);
            if response.on_hover_text(name).clicked() {
                *gradient = preset.into();
            }
        }
    });
}

fn paint_gradient(ui: &egui::Ui, rect: Rect, keys: &[GradientKey]) {
    const SEGMENT_COUNT: u32 = 64;
    let mut mesh = Mesh::default();
    let side = rect.height() / (rect.height() / 8.0).ceil();
    for column in 0..(rect.width() / side).ceil() as u32 {
        for row in 0..(rect.height() / side).round() as u32 {
            let square =
                Rect::from_min_size(rect.min + vec2(column as f32, row as f32) * side, vec2(side, side));
            mesh.add_colored_rect(
                square.intersect(rect),
                Color32::from_gray(if (column + row) % 2 == 0 { 24 } else { 48 }),
            );
        }
    }
    for segment in 0..=SEGMENT_COUNT {
        let fraction = segment as f32 / SEGMENT_COUNT as f32;
        let first = mesh.vertices.len() as u32;
        for y in [rect.top(), rect.bottom()] {
            mesh.colored_vertex(
                pos2(lerp(rect.x_range(), fraction), y),
                to_display_color(sample_gradient(keys, fraction * plot_end_time(keys))),
            );
        }
        if segment > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    ui.painter().add(mesh);
}

pub fn show_gradient_thumbnail(ui: &mut egui::Ui, keys: &[GradientKey], width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 16.0), Sense::hover());
    paint_gradient(ui, rect, keys);
}

/// Edits the row of keys on one `side` of `bar`: -1 is above, and 1 is below. Returns true if a key was
/// selected or added.
fn edit_key_row(
    ui: &mut egui::Ui,
    bar: Rect,
    side: f32,
    end_time: f32,
    keys: &mut KeyEditor<'_, [f32; 4]>,
    is_active: bool,
) -> bool {
    let (name, edge) = if side < 0.0 { ("Alpha", bar.top()) } else { ("Colour", bar.bottom()) };
    let area = Rect::from_two_pos(
        pos2(bar.left() - 8.0, bar.center().y),
        pos2(bar.right() + 8.0, edge + 19.0 * side),
    );
    let response = ui.interact(area, ui.id().with(name), Sense::click());
    set_accessible_label(&response, &format!("{name} strip"));
    let to_time = |point: egui::Pos2| remap_clamp(point.x, bar.x_range(), 0.0..=end_time);
    let to_position =
        |key: GradientKey| pos2(lerp(bar.x_range(), (key.0 / end_time).clamp(0.0, 1.0)), edge + 11.0 * side);
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        keys.insert(to_time(point), sample_gradient(keys.keys, to_time(point)));
    }
    response.on_hover_text(format!("Click to add a key of {}", name.to_lowercase()));
    if let Some(point) = keys.interact_with_keys(ui, &format!("{name} key"), to_position) {
        keys.move_to(to_time(point));
    }
    for (index, &key) in keys.keys.iter().enumerate() {
        let outline = [(0.0, -11.0), (6.0, -4.0), (6.0, 6.0), (-6.0, 6.0), (-6.0, -4.0)]
            .map(|(x, y)| to_position(key) + vec2(x, y) * side);
        let fill = if side < 0.0 {
            Color32::from_gray((key.1[3] * 255.0) as u8)
        } else {
            to_display_color(Vec4::from(key.1).with_w(1.0).into())
        };
        let stroke = if is_active && index == keys.selected {
            Stroke::new(2.0, theme::ACCENT)
        } else {
            Stroke::new(1.0, Color32::GRAY)
        };
        ui.painter().add(Shape::convex_polygon(outline.into(), fill, stroke));
    }
    keys.was_selected
}

pub fn edit_gradient(ui: &mut egui::Ui, gradient: &mut Vec<GradientKey>) {
    // A new key does not change the gradient, so the tracks are cached: rebuilding them would drop it.
    let id = ui.id().with("tracks");
    let cached = ui
        .data(|data| data.get_temp::<(GradientTracks, Vec<GradientKey>)>(id))
        .filter(|cached| cached.1 == *gradient);
    let mut tracks = cached.map_or_else(|| GradientTracks::from_gradient(gradient), |cached| cached.0);
    let before = tracks.clone();
    let mut is_alpha_active: bool = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 70.0), Sense::hover());
    let (bar, end_time) = (area.shrink2(vec2(8.0, 19.0)), plot_end_time(gradient));
    paint_gradient(ui, bar, gradient);

    let GradientTracks { colors, alphas } = &mut tracks;
    let (Some(mut colors), Some(mut alphas)) =
        (KeyEditor::load(ui, "colour", colors), KeyEditor::load(ui, "alpha", alphas))
    else {
        return;
    };
    is_alpha_active |= edit_key_row(ui, bar, -1.0, end_time, &mut alphas, is_alpha_active);
    is_alpha_active &= !edit_key_row(ui, bar, 1.0, end_time, &mut colors, !is_alpha_active);
    if is_alpha_active {
        alphas.show_fields(ui, |ui, [.., alpha]| edit_alpha(ui, alpha));
    } else {
        colors
            .show_fields(ui, |ui, rgba| rgba.first_chunk_mut().into_iter().for_each(|rgb| edit_rgb(ui, rgb)));
    }
    match tracks.to_gradient() {
        _ if tracks == before => {}
        merged if merged.len() <= crate::compiler::MAX_KEYS => *gradient = merged,
        _ => tracks = before,
    }
    ui.data_mut(|data| {
        (data.insert_temp(id, is_alpha_active), data.insert_temp(id, (tracks, gradient.clone())))
    });
    show_preset_gradients(ui, gradient);
}
