//! Edits the settings of the effect.

use eframe::egui;

use super::form::show_labeled_row;
use crate::document::MAX_DURATION;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::widgets;

pub fn edit_effect_settings(ui: &mut egui::Ui, workspace: &mut Workspace) {
    let effect = &mut workspace.effect;
    ui.heading("Effect");
    show_labeled_row(ui, "Name".into(), "Shown in lists of effects.", |ui| {
        _ = ui.text_edit_singleline(&mut effect.name)
    });
    show_labeled_row(ui, "Description".into(), "Shown in lists of effects.", |ui| {
        widgets::multiline_text_field(
            ui,
            egui::TextEdit::multiline(&mut effect.description).desired_width(f32::INFINITY),
        );
    });
    show_labeled_row(
        ui,
        "Step rate".into(),
        "Simulation steps to a second. Changing it restarts the effect.",
        |ui| {
            ui.add(egui::DragValue::new(&mut effect.step_rate).range(1..=1000).suffix(" Hz"));
        },
    );

    let durations = [
        (
            "Loop length",
            "The time after which spawn nodes and curves over time start again. At 0 they never do.",
            &mut effect.loop_length,
        ),
        (
            "Prewarm",
            "The time that the effect has already played when it is first seen.",
            &mut effect.prewarm,
        ),
    ];
    for (label, tooltip, seconds) in durations {
        show_labeled_row(ui, label.into(), tooltip, |ui| {
            _ = ui.add(egui::DragValue::new(seconds).range(0.0..=MAX_DURATION).speed(0.05).suffix(" s"))
        });
    }
}
