//! The ruler, for scrubbing and for setting the loop range.

use eframe::egui::{self, Align2, CursorIcon, FontId, Rect, Sense, pos2, vec2};
use egui_phosphor::regular as icon;

use super::time_scale::TimeScale;
use crate::editor::services::player::Transport;
use crate::editor::ui::format::format_number;
use crate::editor::ui::{theme, widgets};

fn paint_ticks(painter: &egui::Painter, ruler: Rect, lanes: Rect, scale: TimeScale) {
    let min_spacing = scale.to_duration(64.0);
    let power = 10f64.powf(min_spacing.log10().floor());
    let spacing = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&spacing| spacing >= min_spacing)
        .unwrap_or(min_spacing);
    for index in (scale.start / spacing) as u64..=((scale.start + scale.length) / spacing).ceil() as u64 {
        let (seconds, x) = (index as f64 * spacing, scale.to_x(index as f64 * spacing));
        painter.vline(x, ruler.top() + 6.0..=lanes.bottom(), (1.0, theme::NODE_FILL));
        let text = format!("{} s", format_number(seconds));
        painter.text(
            pos2(x + 4.0, ruler.top() + 10.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(11.0),
            theme::TEXT,
        );
    }
}

pub fn show_ruler(ui: &egui::Ui, ruler: Rect, lanes: Rect, scale: TimeScale, transport: &mut Transport) {
    let painter = ui.painter_at(lanes);
    painter.rect_filled(ruler, 0, theme::SUNKEN_FILL);
    paint_ticks(&painter, ruler, lanes, scale);
    let to_rounded_seconds = |x: f32| (scale.to_seconds(x) * 100.0).round() / 100.0;

    let response = ui.interact(ruler, ui.id().with("ruler"), Sense::click_and_drag());
    widgets::set_accessible_label(&response, "Ruler");
    let (origin, is_setting_loop) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
    match response.interact_pointer_pos().map(|position| position.x) {
        _ if response.secondary_clicked() => transport.custom_loop = None,
        Some(x) if is_setting_loop => {
            if let Some(from) = origin
                .map(|origin| origin.x)
                .filter(|&from| to_rounded_seconds(from) != to_rounded_seconds(x))
            {
                (transport.custom_loop, transport.is_looping) =
                    (Some([to_rounded_seconds(from.min(x)), to_rounded_seconds(from.max(x))]), true);
            }
        }
        Some(x) if !ui.input(|input| input.pointer.secondary_down()) => {
            transport.pause();
            transport.seek(scale.to_seconds(x));
        }
        _ => {}
    }
    let mut tooltip = egui::Tooltip::for_enabled(&response);
    tooltip.popup = tooltip.popup.align(egui::RectAlign::TOP);
    tooltip.show(|ui| {
        ui.label("Drag to scrub. Shift-drag sets the loop, and a right-click clears it. Ctrl-scroll zooms.")
    });

    if let Some(mut range) = transport.loop_range().filter(|_| transport.is_looping) {
        let strip = Rect::from_x_y_ranges(
            scale.to_x(range[0])..=scale.to_x(range[1]),
            ruler.bottom() - 7.0..=ruler.bottom() - 2.0,
        );
        painter.rect_filled(strip, 2, theme::ACCENT.gamma_multiply(0.35));
        for (end, name) in ["Loop start", "Loop end"].into_iter().enumerate() {
            let handle_rect =
                Rect::from_center_size(pos2(scale.to_x(range[end]), strip.center().y), vec2(9.0, 9.0));
            let response = ui
                .interact(handle_rect, ui.id().with(name), Sense::drag())
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            widgets::set_accessible_label(&response, name);
            painter.rect_filled(handle_rect.shrink2(vec2(2.0, 0.0)), 1, theme::ACCENT);
            if let Some(position) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                range[end] = if end == 0 {
                    to_rounded_seconds(position.x).min(range[1] - 0.05).max(0.0)
                } else {
                    to_rounded_seconds(position.x).max(range[0] + 0.05)
                };
                transport.custom_loop = Some(range);
            }
        }
    }
    for event in transport.timeline.scheduled_events() {
        let position = pos2(scale.to_x(event.time), ruler.bottom() - 8.0);
        painter.text(
            position,
            Align2::CENTER_CENTER,
            icon::LIGHTNING,
            FontId::proportional(13.0),
            theme::WARNING,
        );
    }
}
