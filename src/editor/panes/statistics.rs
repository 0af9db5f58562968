//! The Statistics pane: the particle count, memory and GPU time of each layer.

use eframe::egui::{self, Color32, RichText};
use egui_plot::{Bar, BarChart, Plot};
use indicatif::{DecimalBytes, HumanCount};

use crate::editor::services::monitor::{FrameTimings, Monitor, TIMING_HISTORY_LENGTH};
use crate::editor::services::player::Player;
use crate::editor::ui::{theme, widgets};

/// The number of latest frames that each displayed time is averaged over.
const AVERAGED_FRAME_COUNT: usize = 10;

fn layer_color(layer: usize) -> Color32 {
    egui::ecolor::Hsva::new((0.08 + layer as f32 * 0.381_966).fract(), 0.72, 0.8, 1.0).into()
}

fn format_mean_time(monitor: &Monitor, select_time: impl Fn(&FrameTimings) -> f64) -> String {
    let latest = monitor.frame_timings.iter().rev().take(AVERAGED_FRAME_COUNT);
    match latest.len() as f64 {
        count if latest.clone().any(|times| select_time(times) > 0.0) => {
            format!("{:.3} ms", latest.map(select_time).sum::<f64>() / count)
        }
        _ => "–".into(),
    }
}

fn show_row(ui: &mut egui::Ui, color: Color32, name: &str, cells: [String; 4]) {
    ui.horizontal(|ui| (ui.colored_label(color, "■"), ui.label(name)));
    cells.into_iter().for_each(|cell| _ = ui.label(RichText::new(format!("{cell:>10}")).monospace()));
    ui.end_row();
}

fn show_table(ui: &mut egui::Ui, player: &Player, monitor: &Monitor) {
    let Some(program) = player.transport.timeline.program() else { return };
    let (runtime, effect) =
        (&player.transport.timeline.playback.runtime, player.transport.timeline.playback.effect);
    let (bytes, total) = (runtime.layer_bytes(effect), runtime.gpu_bytes(effect));
    let format_bytes = |bytes| DecimalBytes(bytes).to_string();
    ui.spacing_mut().interact_size.y = 15.0;
    egui::Grid::new("layers").striped(true).show(ui, |ui| {
        ui.weak("Layer");
        for title in ["Alive", "Memory", "Simulate", "Draw"] {
            ui.label(RichText::new(format!("{title:>10}")).monospace().weak());
        }
        ui.end_row();
        let alive = HumanCount(monitor.counts.layers.iter().map(|layer| layer.alive).sum()).to_string();
        let sum_phase = |phase: usize| {
            move |times: &FrameTimings| times.layers.iter().map(|layer_times| layer_times[phase]).sum::<f64>()
        };

        show_row(
            ui,
            Color32::TRANSPARENT,
            "All",
            [
                alive,
                format_bytes(total),
                format_mean_time(monitor, sum_phase(0)),
                format_mean_time(monitor, sum_phase(1)),
            ],
        );
        for (index, (layer, &bytes)) in program.layers.iter().zip(&bytes).enumerate() {
            let alive =
                HumanCount(monitor.layer_counts(&layer.id).map_or(0, |counts| counts.alive)).to_string();
            let [simulate, draw] = [0, 1].map(|phase| {
                format_mean_time(monitor, |times| {
                    times.layers.get(index).map_or(0.0, |layer_times| layer_times[phase])
                })
            });
            show_row(ui, layer_color(index), &layer.id, [alive, format_bytes(bytes), simulate, draw]);
        }
        let shared = format_bytes(total - bytes.iter().sum::<u64>());
        show_row(
            ui,
            theme::TEXT,
            "Textures, sorting",
            [String::new(), shared, format_mean_time(monitor, |times| times.shared), String::new()],
        );
    });
    ui.weak(format!(
        "Checkpoints for scrubbing take {} more.",
        format_bytes(player.transport.timeline.checkpoints.gpu_bytes())
    ));
}

fn show_timing_plot(ui: &mut egui::Ui, monitor: &Monitor) {
    let mut bars = Vec::new();
    for (frame, times) in monitor.frame_timings.iter().enumerate() {
        let layers = times
            .layers
            .iter()
            .enumerate()
            .map(|(layer, layer_times)| (layer_color(layer), layer_times[0] + layer_times[1]));
        let mut base = 0.0;
        for (color, time) in [(theme::TEXT, times.shared)].into_iter().chain(layers) {
            bars.push(
                Bar::new(frame as f64, time)
                    .base_offset(base)
                    .width(1.0)
                    .fill(color)
                    .stroke(egui::Stroke::NONE),
            );
            base += time;
        }
    }
    let plot = Plot::new("times")
        .show_axes([false, true])
        .show_grid([false, true])
        .y_axis_label("GPU ms")
        .show_x(false);
    let fixed_plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    fixed_plot.include_x(0.0).include_x(TIMING_HISTORY_LENGTH as f64).include_y(0.0).show(ui, |plot| {
        plot.bar_chart(BarChart::new("", bars).allow_hover(false));
    });
}

pub fn show_statistics_pane(ui: &mut egui::Ui, player: &Player, monitor: &mut Monitor) {
    monitor.timings_requested = true;
    let width = (ui.available_width() - 490.0).max(60.0);
    egui::Panel::right("plot").exact_size(width).show(ui, |ui| {
        if monitor.lacks_timestamps {
            ui.weak("This GPU cannot time its work.");
        } else {
            show_timing_plot(ui, monitor);
        }
    });
    widgets::show_scroll_area(ui, "statistics", |ui| show_table(ui, player, monitor));
}
