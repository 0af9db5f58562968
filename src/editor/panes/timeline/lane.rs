//! Draws one track's bar and markers, and handles dragging them.

use eframe::egui::{self, Align2, CursorIcon, FontId, Rect, Sense, Shape, pos2, vec2};

use super::time_binding::{TimeBindings, min_component};
use super::time_scale::TimeScale;
use super::track::Track;
use crate::document::Value;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::{theme, widgets};

const MIN_EMISSION_DURATION: f32 = 0.02;

pub struct TimeDrag {
    bindings: TimeBindings,
    start_x: f32,
    /// The largest allowed decrease, in seconds.
    max_decrease: f32,
}

struct Lane<'a> {
    ui: &'a egui::Ui,
    scale: TimeScale,
    track: &'a Track,
    drag: &'a mut Option<TimeDrag>,
    workspace: &'a mut Workspace,
}

impl Lane<'_> {
    /// Handles input on `rect`. Dragging it offsets every time in `bindings`, to no less than `min_time`.
    fn interact_with_part(
        &mut self,
        rect: Rect,
        label: &str,
        bindings: &TimeBindings,
        min_time: f32,
    ) -> egui::Response {
        let sense = if bindings.is_empty() { Sense::click() } else { Sense::click_and_drag() };
        let response = self.ui.interact(rect, self.ui.id().with(label), sense);
        widgets::set_accessible_label(&response, label);
        if response.clicked() || response.drag_started() {
            self.workspace.select_node(self.track.id.clone());
        }
        if let Some(origin) =
            self.ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            let max_decrease =
                bindings.iter().map(|binding| min_component(&binding.1) - min_time).fold(f32::MAX, f32::min);
            *self.drag = Some(TimeDrag { bindings: bindings.clone(), start_x: origin.x, max_decrease });
        }
        if let Some((drag, position)) =
            self.drag.as_ref().zip(response.interact_pointer_pos()).filter(|_| response.dragged())
        {
            let delta = ((self.scale.to_duration(position.x - drag.start_x) as f32 * 100.0).round() / 100.0)
                .max(-drag.max_decrease);
            drag.bindings.iter().for_each(|(binding, initial_value)| {
                binding.apply_delta(&mut self.workspace.effect, initial_value, delta)
            });
            widgets::show_pointer_tooltip(self.ui, |ui| _ = ui.label(format!("{delta:+.2} s")));
        }
        response
    }

    fn show_bar(&mut self, row: Rect) {
        let (scale, track, painter) = (self.scale, self.track, self.ui.painter());
        let Some(bar) = &track.bar else { return };
        let span = |from: f64, to: f64| {
            Rect::from_x_y_ranges(
                scale.to_x(from)..=scale.to_x(to).max(scale.to_x(from) + 3.0),
                row.y_range().shrink(4.0),
            )
        };
        let (spawn_rect, alive_rect) =
            (span(bar.first_spawn, bar.last_spawn), span(bar.first_spawn, bar.last_death));
        let bar_response = self.interact_with_part(
            alive_rect.intersect(row),
            &format!("Bar {}", track.id),
            &track.start_bindings,
            0.0,
        );
        let opacity = if bar_response.hovered() { 1.0 } else { 0.8 };
        painter.rect_filled(alive_rect, 3, track.color().gamma_multiply(0.3 * opacity));
        painter.rect_filled(spawn_rect, 3, track.color().gamma_multiply(0.85 * opacity));
        match track.start_bindings.is_empty() {
            true => bar_response
                .on_hover_text("The bright part is when it can be born, which follows from its events."),
            false => bar_response
                .on_hover_cursor(CursorIcon::Grab)
                .on_hover_text("The bright part is births, and the rest lives. Drag to move it."),
        };
        if !track.duration_bindings.is_empty() {
            let (x, is_end_visible) =
                (spawn_rect.right().min(scale.x_range.max), spawn_rect.right() <= scale.x_range.max);
            // Dragging an endless emission starts from the duration at the edge of the view.
            let visible_duration = (scale.to_seconds(x) - bar.first_spawn) as f32;
            let to_finite_duration = |value: &Value| {
                if min_component(value) > 0.0 {
                    value.clone()
                } else {
                    Value::Float((visible_duration * 100.0).round() / 100.0)
                }
            };
            let durations = track
                .duration_bindings
                .iter()
                .map(|(binding, value)| (binding.clone(), to_finite_duration(value)))
                .collect();
            let handle_rect =
                Rect::from_center_size(pos2(x, row.center().y), vec2(10.0, spawn_rect.height()));
            let end = self.interact_with_part(
                handle_rect,
                &format!("End of {}", track.id),
                &durations,
                MIN_EMISSION_DURATION,
            );
            let end = end
                .on_hover_cursor(CursorIcon::ResizeHorizontal)
                .on_hover_text("Drag to set when its births stop.");
            if is_end_visible || end.hovered() {
                painter.rect_filled(handle_rect.shrink2(vec2(3.5, 1.0)), 1, theme::STRONG_TEXT);
            }
        }
    }
}

pub fn show_lane(
    ui: &egui::Ui,
    scale: TimeScale,
    track: &Track,
    drag: &mut Option<TimeDrag>,
    workspace: &mut Workspace,
) {
    let (mut lane, row, painter) = (Lane { ui, scale, track, drag, workspace }, ui.max_rect(), ui.painter());
    lane.show_bar(row);
    for (index, marker) in track
        .markers
        .iter()
        .enumerate()
        .filter(|(_, marker)| row.x_range().contains(scale.to_x(marker.seconds)))
    {
        let position = pos2(scale.to_x(marker.seconds), row.center().y);
        let label = format!("Marker {} {}", track.id, index + 1);
        let response = lane.interact_with_part(
            Rect::from_center_size(position, vec2(11.0, 15.0)),
            &label,
            &marker.bindings,
            0.0,
        );
        let corners = [(0.0, -6.5), (5.5, 0.0), (0.0, 6.5), (-5.5, 0.0)].map(|(x, y)| position + vec2(x, y));
        let fill = if response.hovered() { theme::ACCENT } else { theme::STRONG_TEXT };
        painter.add(Shape::convex_polygon(corners.into(), fill, (1.0, theme::SUNKEN_FILL)));
        response
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text(format!("{}, at {:.2} s", marker.label, marker.seconds));
    }
    if let Some(hint) = &track.hint {
        let text = painter.layout_no_wrap(hint.clone(), FontId::proportional(12.0), theme::WARNING);
        let rect = Align2::RIGHT_CENTER.align_size_within_rect(text.size(), row.shrink2(vec2(26.0, 0.0)));
        painter.rect_filled(rect.expand2(vec2(5.0, 1.0)), 3, theme::SUNKEN_FILL);
        painter.galley(rect.min, text, theme::WARNING);
    }
}
