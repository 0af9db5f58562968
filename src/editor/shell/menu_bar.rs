//! The menu bar.

use std::path::PathBuf;

use eframe::egui;

use crate::editor::commands::{Command, DocumentReplacement};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::menus::{MENUS, show_menu_items};

pub fn show_menu_bar(
    ui: &mut egui::Ui,
    workspace: &Workspace,
    recent: &[PathBuf],
    commands: &mut Vec<Command>,
) {
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, items) in MENUS {
            let is_enabled = |command: &Command| match command {
                Command::Undo => workspace.history.can_undo(),
                Command::Redo => workspace.history.can_redo(),
                Command::LeaveSubsystem => workspace.subsystems.node_path().next().is_some(),
                _ => title != "Node" || !workspace.selection.is_empty(),
            };
            ui.menu_button(title, |ui| {
                show_menu_items(ui, items, is_enabled, commands);
                if title == "File" && !recent.is_empty() {
                    ui.separator();
                    for path in recent {
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                            commands.push(Command::ReplaceDocument(DocumentReplacement::File(path.clone())));
                        }
                    }
                }
            });
        }
    });
}
