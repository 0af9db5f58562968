//! Selects what the inspector shows: a node, a frame, a multiple selection or the effect.

use eframe::egui;

use super::effect::edit_effect_settings;
use super::frame::edit_selected_frame;
use super::heading::show_node_heading;
use super::inputs::edit_node_inputs;
use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::ui::menus::show_node_menu;
use crate::editor::ui::widgets;

pub fn show_inspector_pane(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    monitor: &Monitor,
    commands: &mut Vec<Command>,
) {
    // The scroll area is keyed by node index, because the id changes during renaming.
    let node_index =
        workspace.selected_node().and_then(|id| workspace.effect.nodes.iter().position(|node| node.id == id));
    widgets::show_scroll_area(ui, node_index, |ui| {
        let is_framed = edit_selected_frame(ui, workspace);
        match workspace.selected_node() {
            Some(id) => {
                let id = show_node_heading(ui, workspace, id, monitor);
                ui.push_id(&id, |ui| edit_node_inputs(ui, workspace, &id, commands));
            }
            None if is_framed => {}
            None if workspace.selection.len() > 1 => {
                ui.heading(format!("{} nodes", workspace.selection.len()));
                show_node_menu(ui, false, commands);
            }
            None => edit_effect_settings(ui, workspace),
        }
    });
}
