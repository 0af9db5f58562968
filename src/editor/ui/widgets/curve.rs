//! The curve editor: keys on a plot, with tangents and preset shapes.

use eframe::egui::emath::RectTransform;
use eframe::egui::{self, Align2, FontId, Pos2, Rect, Sense, Shape, Stroke, pos2, vec2};

use super::controls::set_accessible_label;
use super::key_editor::{KeyEditor, plot_end_time};
use crate::document::CurveKey;
use crate::editor::ui::format::format_number;
use crate::editor::ui::theme;

/// A value, with its incoming and outgoing slopes. `None` is a linear segment.
type KeyValue = (f32, [Option<f32>; 2]);
type Key = (f32, KeyValue);

/// In points.
const TANGENT_LENGTH: f32 = 30.0;
const FLAT: [Option<f32>; 2] = [Some(0.0); 2];
const LINEAR: [Option<f32>; 2] = [None; 2];

/// Normalized to the unit square.
const PRESET_SHAPES: [(&str, &[Key]); 9] = [
    ("Rise", &[(0.0, (0.0, LINEAR)), (1.0, (1.0, LINEAR))]),
    ("Fall", &[(0.0, (1.0, LINEAR)), (1.0, (0.0, LINEAR))]),
    ("Ease in", &[(0.0, (0.0, FLAT)), (1.0, (1.0, [Some(3.0); 2]))]),
    ("Ease out", &[(0.0, (0.0, [Some(3.0); 2])), (1.0, (1.0, FLAT))]),
    ("Ease in and out", &[(0.0, (0.0, FLAT)), (1.0, (1.0, FLAT))]),
    ("Die away", &[(0.0, (1.0, [Some(-3.0); 2])), (1.0, (0.0, FLAT))]),
    ("Hold, then drop", &[(0.0, (1.0, FLAT)), (1.0, (0.0, [Some(-3.0); 2]))]),
    ("Swell", &[(0.0, (0.0, FLAT)), (0.5, (1.0, FLAT)), (1.0, (0.0, FLAT))]),
    ("Pop", &[(0.0, (0.0, [Some(16.0); 2])), (0.125, (1.0, FLAT)), (1.0, (0.0, FLAT))]),
];

fn from_curve_keys(keys: &[CurveKey]) -> Vec<Key> {
    keys.iter().map(|key| (key.time, (key.value, key.slopes))).collect()
}

fn to_curve_key(&(time, (value, slopes)): &Key) -> CurveKey {
    CurveKey { time, value, slopes }
}

/// Returns a polyline that approximates the curve.
fn tessellate(keys: &[Key]) -> Vec<Pos2> {
    let Some((first, last)) = keys.first().zip(keys.last()) else { return Vec::new() };
    let segments = keys.windows(2).flat_map(|pair| {
        let (from, to) = (to_curve_key(&pair[0]), to_curve_key(&pair[1]));
        let segment_count = if from.hermite_offsets(&to) == [0.0; 2] { 1 } else { 20 };
        (0..segment_count).map(move |index| index as f32 / segment_count as f32).map(move |fraction| {
            pos2(egui::lerp(from.time..=to.time, fraction), from.interpolate(&to, fraction))
        })
    });
    [pos2(0.0, first.1.0)]
        .into_iter()
        .chain(segments)
        .chain([pos2(last.0, last.1.0), pos2(plot_end_time(keys), last.1.0)])
        .collect()
}

/// Returns the plotted range: the unit square, extended to contain the curve. `min.y` is the largest value.
fn plot_bounds(keys: &[Key]) -> Rect {
    let (low, high) = tessellate(keys)
        .iter()
        .fold((0.0f32, 1.0f32), |(low, high), point| (low.min(point.y), high.max(point.y)));
    Rect::from_x_y_ranges(0.0..=plot_end_time(keys), high..=low)
}

fn paint_curve(ui: &egui::Ui, area: Rect, to_screen: RectTransform, keys: &[Key]) {
    let mut points: Vec<_> = tessellate(keys).into_iter().map(|point| to_screen * point).collect();
    points.dedup();
    ui.painter_at(area).add(Shape::line(points, Stroke::new(1.5, theme::ACCENT)));
}

fn paint_preview(ui: &egui::Ui, area: Rect, keys: &[Key]) {
    ui.painter().rect_filled(area, 3, theme::SUNKEN_FILL);
    paint_curve(ui, area, RectTransform::from_to(plot_bounds(keys), area.shrink(3.0)), keys);
}

pub fn show_curve_thumbnail(ui: &mut egui::Ui, keys: &[CurveKey]) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    paint_preview(ui, area, &from_curve_keys(keys));
}

/// Shows a button for each preset shape, which is scaled to the peak value and duration of `keys`.
fn show_preset_shapes(ui: &mut egui::Ui, keys: &mut Vec<Key>) {
    let height = keys
        .iter()
        .map(|key| key.1.0)
        .fold(0.0, |peak: f32, value| if value.abs() > peak.abs() { value } else { peak });
    let (height, length) = (if height == 0.0 { 1.0 } else { height }, plot_end_time(keys));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (name, shape) in PRESET_SHAPES {
            let (area, response) = ui.allocate_exact_size(vec2(28.0, 20.0), Sense::click());
            set_accessible_label(&response, name);
            paint_preview(ui, area.expand(f32::from(response.hovered())), shape);
            if response.on_hover_text(name).clicked() {
                let scaled = |slope: Option<f32>| slope.map(|slope| slope * height / length);
                *keys = shape
                    .iter()
                    .map(|&(time, (value, slopes))| (time * length, (value * height, slopes.map(scaled))))
                    .collect();
            }
        }
    });
}

fn slope_between(a: &Key, b: &Key) -> f32 {
    (b.1.0 - a.1.0) / if b.0 == a.0 { f32::INFINITY } else { b.0 - a.0 }
}

/// Shows the tangent handles of the selected key. Dragging one sets both slopes, unless Alt is held.
fn edit_tangents(ui: &egui::Ui, to_screen: RectTransform, keys: &mut KeyEditor<'_, KeyValue>) {
    let (current, all_keys) = (keys.keys[keys.selected], &mut *keys.keys);
    let (center, scale) = (to_screen * pos2(current.0, current.1.0), to_screen.scale());
    for (side, (name, direction)) in [("Tangent in", -1.0), ("Tangent out", 1.0)].into_iter().enumerate() {
        let Some(neighbor) =
            keys.selected.checked_add_signed(direction as isize).and_then(|index| all_keys.get(index))
        else {
            continue;
        };
        let slope = current.1.1[side].unwrap_or(slope_between(&current, neighbor));
        let tip = center + (vec2(1.0, slope) * scale).normalized() * TANGENT_LENGTH * direction;
        let response = ui.interact(
            Rect::from_center_size(tip, egui::Vec2::splat(12.0)),
            ui.id().with(name),
            Sense::drag(),
        );
        set_accessible_label(&response, name);
        ui.painter().line_segment([center, tip], (1.0, theme::TEXT));
        ui.painter().circle_filled(tip, if response.hovered() { 4.0 } else { 3.0 }, theme::TEXT);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let offset = (pointer - center) * direction;
            let slope =
                Some((offset.y / scale.y / (offset.x.max(2.0) / scale.x) * 100.0).round() / 100.0 + 0.0);
            let slopes = &mut all_keys[keys.selected].1.1;
            slopes[side] = slope;
            slopes[1 - side] = if ui.input(|input| input.modifiers.alt) { slopes[1 - side] } else { slope };
        }
        response.on_hover_text("Alt bends one side");
    }
}

fn paint_grid(ui: &egui::Ui, area: Rect, plot: Rect, bounds: Rect) {
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 4, theme::SUNKEN_FILL);
    for quarter in [0.0, 0.25, 0.5, 0.75, 1.0] {
        painter.vline(egui::lerp(plot.x_range(), quarter), plot.y_range(), (1.0, theme::NODE_FILL));
        painter.hline(plot.x_range(), egui::lerp(plot.y_range(), quarter), (1.0, theme::NODE_FILL));
    }
    for (corner, align, value) in [
        (plot.left_top(), Align2::LEFT_BOTTOM, bounds.min.y),
        (plot.left_bottom(), Align2::LEFT_TOP, bounds.max.y),
        (plot.right_bottom() - vec2(16.0, 0.0), Align2::RIGHT_TOP, bounds.max.x),
    ] {
        let (text, color) =
            (format_number(f64::from(value * 100.0).round() / 100.0), ui.visuals().weak_text_color());
        painter.text(corner + vec2(8.0, 0.0), align, text, FontId::proportional(10.0), color);
    }
}

pub fn edit_curve(ui: &mut egui::Ui, curve: &mut Vec<CurveKey>) {
    let mut all_keys = from_curve_keys(curve);
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::click());
    set_accessible_label(&response, "Curve plot");
    show_preset_shapes(ui, &mut all_keys);
    let Some(mut keys) = KeyEditor::load(ui, "curve", &mut all_keys) else { return };
    // The bounds are frozen during a drag, because rescaling would move the key away from the pointer.
    let frozen_bounds =
        ui.data(|data| data.get_temp(response.id)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let bounds = frozen_bounds.unwrap_or_else(|| plot_bounds(keys.keys));
    ui.data_mut(|data| data.insert_temp(response.id, bounds));
    let plot = area.shrink2(vec2(12.0, 16.0));
    let to_screen = RectTransform::from_to(bounds, plot);
    let to_key_coordinates = |point| {
        let point = to_screen.inverse() * point;
        (point.x.clamp(0.0, bounds.max.x), (point.y.max(bounds.max.y) * 100.0).round() / 100.0)
    };

    let is_curved = keys.keys.iter().any(|key| key.1.1 != LINEAR);
    let smooth_slope = |keys: &KeyEditor<'_, KeyValue>| {
        let [before, after] = [keys.selected.saturating_sub(1), (keys.selected + 1).min(keys.keys.len() - 1)]
            .map(|index| keys.keys[index]);
        let current = keys.keys[keys.selected].1.0;
        let is_monotonic = (current - before.1.0) * (after.1.0 - current) > 0.0;
        Some(if is_monotonic { (slope_between(&before, &after) * 100.0).round() / 100.0 } else { 0.0 })
    };
    if let Some((time, value)) =
        response.interact_pointer_pos().filter(|_| response.clicked()).map(to_key_coordinates)
    {
        keys.insert(time, (value, LINEAR));
        keys.keys[keys.selected].1.1 = [smooth_slope(&keys).filter(|_| is_curved); 2];
    }
    paint_grid(ui, area, plot, bounds);
    paint_curve(ui, area, to_screen, keys.keys);
    edit_tangents(ui, to_screen, &mut keys);
    if let Some((time, value)) =
        keys.interact_with_keys(ui, "Key", |key| to_screen * pos2(key.0, key.1.0)).map(to_key_coordinates)
    {
        keys.move_to(time);
        keys.keys[keys.selected].1.0 = value;
    }
    for (index, key) in keys.keys.iter().enumerate() {
        let fill = if index == keys.selected { theme::STRONG_TEXT } else { theme::SUNKEN_FILL };
        ui.painter_at(area).circle(to_screen * pos2(key.0, key.1.0), 4.5, fill, (1.5, theme::ACCENT));
    }
    let smooth = smooth_slope(&keys);
    keys.show_fields(ui, |ui, (value, slopes)| {
        set_accessible_label(
            &ui.add(egui::DragValue::new(value).speed(0.01).prefix("Value  ").fixed_decimals(2)),
            "Value of the key",
        );
        let mut is_smooth = *slopes != LINEAR;
        if ui.checkbox(&mut is_smooth, "Smooth").changed() {
            *slopes = [smooth.filter(|_| is_smooth); 2];
        }
    });
    *curve = all_keys.iter().map(to_curve_key).collect();
}
