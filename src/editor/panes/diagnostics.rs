//! The Problems pane: diagnostics, invisible layers and dropped spawns. A click selects the node.

use eframe::egui::{self, Color32, RichText};
use egui_phosphor::regular as icon;

use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::ui::{theme, widgets};

fn show_entry(ui: &mut egui::Ui, symbol: &str, color: Color32, text: String) -> bool {
    let button = egui::Button::selectable(false, (RichText::new(symbol).color(color), text));
    ui.add(button.wrap()).clicked()
}

pub fn show_diagnostics_pane(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    monitor: &Monitor,
    commands: &mut Vec<Command>,
) {
    widgets::show_scroll_area(ui, "problems", |ui| {
        let mut diagnostics = workspace.diagnostics.clone();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        for diagnostic in &diagnostics {
            if show_entry(
                ui,
                icon::WARNING,
                theme::severity_color(diagnostic.severity),
                diagnostic.to_string(),
            ) {
                workspace.reveal_diagnostic(diagnostic);
                commands.push(Command::FrameSelection);
            }
        }
        let hints = monitor.hints.iter().map(|(layer, hint)| (layer, icon::EYE_SLASH, (*hint).to_owned()));
        let drops = monitor.layers_with_drops().map(|counts| {
            (
                &counts.id,
                icon::WARNING,
                format!("{} births found no room. Max alive, or Max copies, sets it.", counts.dropped),
            )
        });
        let mut is_empty = diagnostics.is_empty();
        for (layer, symbol, text) in hints.chain(drops) {
            is_empty = false;
            if show_entry(ui, symbol, theme::WARNING, format!("{layer}: {text}")) {
                workspace.reveal_layer(layer);
                commands.push(Command::FrameSelection);
            }
        }
        if is_empty {
            ui.weak(format!("{} No problems.", icon::CHECK));
        }
    });
}
