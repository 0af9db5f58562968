//! The heading of the selected node.

use eframe::egui;
use egui_phosphor::regular as icon;

use super::form::{NAME_FIELD, apply_focus_request};
use crate::catalog::{Kind, Role};
use crate::document::NodeId;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::ui::format::format_name;
use crate::editor::ui::{theme, widgets};

/// Shows the kind, name and diagnostics of node `id`. Returns its id, which changes if it was renamed.
pub fn show_node_heading(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    mut id: NodeId,
    monitor: &Monitor,
) -> NodeId {
    let Some(node) = workspace.effect.node(&id).cloned() else { return id };
    let kind = workspace.catalog.get_shared(&node.kind);
    ui.horizontal(|ui| {
        ui.heading(kind.as_ref().map_or(&node.kind, |kind| &kind.title));
        apply_focus_request(ui, NAME_FIELD.into());
        let is_available = |name: &str| !name.is_empty() && workspace.effect.node(&name.into()).is_none();
        let (field, renamed) =
            widgets::validated_text_field(ui, NAME_FIELD.into(), &id.0, 150.0, is_available);
        widgets::set_accessible_label(
            &field.on_hover_text("Its name. Another name gives it other random numbers."),
            "Name of the node",
        );
        if let Some(new_id) = renamed.map(NodeId) {
            workspace.rename_node(&id, &new_id);
            id = new_id;
        }
        if widgets::icon_toggle(
            ui,
            &mut node.muted.clone(),
            icon::PROHIBIT,
            "Mute the node",
            "M. The effect plays as if it were not there",
        ) {
            workspace.mute_selection();
        }
    });
    if let Some(kind) = kind.as_ref().filter(|kind| kind.role == Role::Solver) {
        show_solver_selector(ui, workspace, &id, kind);
    }
    ui.weak(kind.as_ref().map_or("", |kind| &kind.description));
    for diagnostic in workspace.node_diagnostics(&id) {
        let port = diagnostic.port.as_ref().map(|port| format_name(port) + ": ").unwrap_or_default();
        ui.colored_label(
            theme::severity_color(diagnostic.severity),
            format!("{} {port}{}", icon::WARNING, diagnostic.message),
        );
    }
    if let Some(hint) = monitor.layer_hint(&workspace.layer_id(&id)) {
        ui.colored_label(theme::WARNING, format!("{} {hint}", icon::EYE_SLASH));
    }
    ui.separator();
    id
}

fn show_solver_selector(ui: &mut egui::Ui, workspace: &mut Workspace, id: &NodeId, current: &Kind) {
    let solvers: Vec<_> =
        workspace.catalog.kinds().filter(|kind| kind.role == Role::Solver).cloned().collect();
    ui.horizontal_wrapped(|ui| {
        for solver in &solvers {
            let button = ui.selectable_label(solver.name == current.name, &solver.title);
            widgets::set_accessible_label(&button, &format!("Change to {}", solver.title));
            if button.on_hover_text(&solver.description).clicked() {
                workspace.effect.change_kind(id, &solver.name, |port| solver.input(port).is_some());
            }
        }
    });
}
