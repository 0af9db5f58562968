//! Lists the inputs of the selected node.

use eframe::egui::{self, RichText};
use egui_phosphor::regular as icon;

use super::cues::edit_cues;
use super::form::show_labeled_row;
use super::subsystem::{edit_exposed_ports, show_subsystem_buttons};
use super::value::{edit_input_value, format_port_tooltip, show_source_menu};
use crate::catalog::{Kind, Port, PortType};
use crate::document::{Node, NodeId, PortRef, Value};
use crate::editor::commands::{Command, FilePurpose};
use crate::editor::model::graph_queries::find_unresolved_wire;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::format::format_name;
use crate::editor::ui::{theme, widgets};

pub fn edit_node_inputs(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    id: &NodeId,
    commands: &mut Vec<Command>,
) {
    let Some(node) = workspace.effect.node(id).cloned() else { return };
    let kind = workspace.resolve_kind(&node);
    let kind = kind.as_deref();
    show_subsystem_buttons(ui, workspace, id, commands);

    let mut ports: Vec<_> = kind.iter().flat_map(|kind: &&Kind| &kind.inputs).collect();
    ports.sort_by_key(|port| (port.ty != PortType::Effect, port.exposed.is_none()));
    ports.retain(|port| port.default.is_some());
    for (section, kind) in ports.chunk_by(|a, b| a.section == b.section).zip(kind.into_iter().cycle()) {
        let mut show_rows = |ui: &mut egui::Ui| {
            section.iter().for_each(|port| edit_input(ui, workspace, &node, kind, port, commands))
        };
        match &section[0].section {
            Some(title) => widgets::show_section(
                ui,
                title,
                section.iter().any(|port| node.values.contains_key(&port.name)),
                show_rows,
            ),
            None => show_rows(ui),
        }
    }
    kind.into_iter().for_each(|kind| edit_exposed_ports(ui, workspace, id, kind));
    for unknown_port in node.values.keys().filter(|name| {
        kind.is_some_and(|kind| kind.input(name).is_none_or(|(_, port)| port.default.is_none()))
    }) {
        if ui.button(format!("Remove the value for {unknown_port:?}")).clicked() {
            workspace.effect.set_value(id, unknown_port, None);
        }
    }
    // A wire to a missing node or port is not drawn, so it cannot be selected in the graph.
    let effect = &workspace.effect;
    if let Some(index) = find_unresolved_wire(workspace, id) {
        let endpoints = [&effect.wires[index].from, &effect.wires[index].to]
            .map(|endpoint| String::from(endpoint.clone()));
        if ui.button(format!("Remove the wire from {} to {}", endpoints[0], endpoints[1])).clicked() {
            workspace.effect.wires.remove(index);
        }
    }
}

fn edit_input(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    node: &Node,
    kind: &Kind,
    port: &Port,
    commands: &mut Vec<Command>,
) {
    let (id, directory) = (&node.id, workspace.directory().to_owned());
    let Some(default) = &port.default else { return };
    if let Some(wire) = workspace.effect.wires.iter().find(|wire| wire.to == PortRef::new(id, &port.name)) {
        show_labeled_row(ui, format_name(&port.name).into(), &port.description, |ui| {
            _ = ui.weak(format!("{} {}", icon::PLUG, wire.from.node))
        });
        return;
    }
    let before = node.values.get(&port.name).unwrap_or(default);
    let mut value = before.clone();
    let label = RichText::new(format_name(&port.name)).color(if before == default {
        theme::TEXT
    } else {
        theme::STRONG_TEXT
    });
    if port.ty == PortType::Cues {
        edit_cues(ui, &workspace.catalog, &workspace.effect, &mut value);
        workspace.effect.set_value(id, &port.name, Some(value).filter(|value| value != default));
        return;
    }
    let name = show_labeled_row(ui, label, &format_port_tooltip(port, default), |ui| {
        ui.push_id(&port.name, |ui| {
            show_source_menu(ui, &mut workspace.effect, port, &mut value, kind.role.curves_follow_time());
            if let Value::Param(name) = &value
                && workspace.is_parameter_overridden(name)
            {
                ui.colored_label(theme::ACCENT, format!("{name}, which is set outside"))
                    .on_hover_text(widgets::OVERRIDDEN_PARAMETER_HINT);
            } else if ui
                .vertical(|ui| edit_input_value(ui, &mut workspace.effect, port, &mut value, &directory))
                .inner
            {
                commands.push(Command::ChooseFile(FilePurpose::Asset(
                    PortRef::new(id, &port.name),
                    port.ty.file_extensions(),
                )));
            }
        });
    });
    if name.double_clicked() && port.ty != PortType::Effect {
        value = default.clone();
    }
    if value != *before {
        workspace.effect.set_value(id, &port.name, Some(value).filter(|value| value != default));
    }
}
