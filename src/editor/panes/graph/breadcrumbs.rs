//! The path of entered sub-systems, with a button for each parent level.

use eframe::egui::{self, Pos2, vec2};
use egui_phosphor::regular as icon;

use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::theme;

pub fn show_breadcrumbs(ui: &egui::Ui, corner: Pos2, workspace: &Workspace, commands: &mut Vec<Command>) {
    let names: Vec<_> = [workspace.title()]
        .into_iter()
        .chain(workspace.subsystems.node_path().map(ToString::to_string))
        .collect();
    let Some((current, parents @ [_, ..])) = names.split_last() else { return };
    let area = egui::Area::new(ui.id().with("breadcrumbs"))
        .order(egui::Order::Foreground)
        .fixed_pos(corner + vec2(8.0, 8.0));
    area.fade_in(false).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                for (depth, name) in parents.iter().enumerate() {
                    commands.extend(ui.button(name).clicked().then_some(Command::LeaveToDepth(depth)));
                    ui.weak(icon::CARET_RIGHT);
                }
                ui.colored_label(theme::STRONG_TEXT, current);
                if let Some(path) = workspace.subsystems.file_path() {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    ui.colored_label(theme::ACCENT, format!("{} {name}", icon::LINK)).on_hover_text(format!(
                        "Edits here are saved in {}, for every effect that uses it.",
                        path.display()
                    ));
                }
            });
        });
    });
}
