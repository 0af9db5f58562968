//! The captions and the overdraw legend over the image.

use eframe::egui::{self, Align2, Color32, FontId, Rect, vec2};
use indicatif::HumanCount;

use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::ui::theme;
use crate::preview::OVERDRAW_COLORS;

fn paint_caption(painter: &egui::Painter, area: Rect, corner: Align2, text: String, color: Color32) {
    let text = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
    let rect = corner.align_size_within_rect(text.size(), area.shrink2(vec2(5.0, 2.0)));
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4, Color32::from_black_alpha(130));
    painter.galley(rect.min, text, color);
}

pub fn paint_overlays(painter: &egui::Painter, area: Rect, player: &Player, monitor: &Monitor) {
    let alive: String = match monitor.counts.layers.iter().map(|layer| layer.alive).sum() {
        1 => "1 particle".into(),
        count => format!("{} particles", HumanCount(count)),
    };
    let playback = &player.transport.timeline.playback;
    let detail = playback.runtime.detail(playback.instance).filter(|&detail| detail < 1.0);
    let alive = detail.map_or(alive.clone(), |detail| format!("{alive} at {:.0}% detail", 100.0 * detail));
    let (text, color) = match monitor.layers_with_drops().map(|layer| layer.dropped).sum() {
        0 => (alive, theme::TEXT),
        dropped => (format!("{alive},  {} dropped", HumanCount(dropped)), theme::WARNING),
    };
    paint_caption(painter, area, Align2::RIGHT_TOP, text, color);
    if player
        .transport
        .timeline
        .program()
        .is_some_and(|program| !player.visibility.hidden_layers(program).is_empty())
    {
        paint_caption(painter, area, Align2::RIGHT_BOTTOM, "Some layers are hidden".into(), theme::WARNING);
    }
    let seeking =
        player.transport.seek_progress().map(|fraction| format!("Simulating… {:.0}%", 100.0 * fraction));
    if let Some(activity) = player.transport.is_compiling().then(|| "Compiling…".into()).or(seeking) {
        paint_caption(painter, area, Align2::LEFT_TOP, activity, theme::ACCENT);
    }
    for (index, [red, green, blue]) in
        OVERDRAW_COLORS.into_iter().enumerate().filter(|_| player.renderer.shows_overdraw)
    {
        let swatch =
            Rect::from_min_size(area.left_bottom() + vec2(42.0 * index as f32, -18.0), vec2(42.0, 18.0));
        painter.rect_filled(swatch, 0, Color32::from_rgb(red, green, blue));
        let text_color = if index == 0 { Color32::WHITE } else { Color32::BLACK };
        painter.text(
            swatch.center(),
            Align2::CENTER_CENTER,
            format!("{}×", 1 << (2 * index)),
            FontId::proportional(12.0),
            text_color,
        );
    }
}
