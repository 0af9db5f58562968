//! The playback controls, and the buttons and counters of named events.

use eframe::egui::{self, DragValue};
use egui_phosphor::regular as icon;

use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Transport;
use crate::editor::ui::widgets;

pub fn show_transport_bar(ui: &mut egui::Ui, transport: &mut Transport) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, icon::SKIP_BACK, "Restart", "R. It forgets the events sent").clicked() {
            transport.restart();
        }
        if widgets::icon_button(ui, icon::CARET_LEFT, "Step back", "Left").clicked() {
            transport.step_by(-1);
        }
        let (symbol, name) =
            if transport.is_paused() { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
        if widgets::icon_button(ui, symbol, name, "P").clicked() {
            transport.toggle_pause();
        }
        if widgets::icon_button(ui, icon::CARET_RIGHT, "Step on", "Right").clicked() {
            transport.step_by(1);
        }
        widgets::icon_toggle(
            ui,
            &mut transport.is_looping,
            icon::REPEAT,
            "Loop",
            "Shift-drag the timeline's ruler to choose the range",
        );
        ui.separator();

        let mut seconds = transport.seconds();
        let time_field =
            DragValue::new(&mut seconds).range(0.0..=1e5).speed(0.01).fixed_decimals(2).suffix(" s");
        let time_field = ui
            .add_sized([66.0, 20.0], time_field.update_while_editing(false))
            .on_hover_text("The time. Drag it, or type one");
        widgets::set_accessible_label(&time_field, "Time");
        if time_field.dragged() || time_field.has_focus() {
            transport.pause();
        }
        if time_field.changed() {
            transport.seek(seconds);
        }
        let speed =
            DragValue::new(&mut transport.speed).range(0.02..=4.0).speed(0.01).suffix("×").fixed_decimals(2);
        widgets::set_accessible_label(&ui.add(speed).on_hover_text("Playback speed"), "Speed");
        ui.separator();

        let mut seed = transport.timeline.seed();
        let field = ui.add(DragValue::new(&mut seed).speed(0.05).prefix("Seed "));
        widgets::set_accessible_label(&field.on_hover_text("The same seed gives the same particles"), "Seed");
        let next_seed =
            widgets::icon_button(ui, icon::DICE_FIVE, "Another seed", "Each instance in a game gets its own")
                .clicked();
        transport.timeline.set_seed(seed.wrapping_add(next_seed.into()));
    });
}

/// Shows a button for each event that the effect receives, and a counter for each that it reports.
pub fn show_event_bar(ui: &mut egui::Ui, transport: &mut Transport, monitor: &Monitor) {
    let Some(program) = transport.timeline.program().cloned() else { return };
    let mut reported_names: Vec<_> =
        program.event_queues.iter().flat_map(|queue| &queue.report_names).collect();
    reported_names.sort();
    reported_names.dedup();
    if program.event_names.is_empty() && reported_names.is_empty() {
        return;
    }
    egui::Panel::bottom("events").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for name in &program.event_names {
                if ui
                    .button(format!("Send {name}"))
                    .on_hover_text("It stays on the timeline until you restart")
                    .clicked()
                {
                    transport.timeline.send(name);
                }
            }
            for name in reported_names {
                let count = monitor
                    .reported_event_counts
                    .get(name)
                    .map(|count| format!(" × {count}"))
                    .unwrap_or_default();
                ui.weak(format!("{} {name}{count}", icon::BROADCAST)).on_hover_text("Reported to the game");
            }
        });
    });
}
