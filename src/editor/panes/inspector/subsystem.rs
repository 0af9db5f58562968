//! The buttons of a sub-system node, and the ports that an effect exposes as a sub-system.

use eframe::egui;

use super::form::show_labeled_row;
use crate::catalog::{Kind, Role, WireType};
use crate::document::{Effect, INNER_EFFECT, NodeId, PortRef, SUBSYSTEM, Value};
use crate::editor::commands::{Command, FilePurpose};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::format::format_name;
use crate::editor::ui::widgets;

pub fn show_subsystem_buttons(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    id: &NodeId,
    commands: &mut Vec<Command>,
) {
    let loaded = workspace
        .effect
        .node(id)
        .and_then(|node| workspace.catalog.subsystem_content(node, workspace.directory()));
    let Some(loaded) = loaded else { return };
    ui.horizontal_wrapped(|ui| {
        let mut embedded = None;
        match loaded {
            Ok(inner) => {
                commands.extend(
                    ui.button("Enter")
                        .on_hover_text("Or double-click the node")
                        .clicked()
                        .then(|| Command::EnterSubsystem(id.clone())),
                );
                commands.extend(
                    ui.button("Expand")
                        .on_hover_text("Puts its nodes in its place")
                        .clicked()
                        .then_some(Command::Expand),
                );
                commands.extend(
                    ui.button("Save as a preset…")
                        .clicked()
                        .then(|| Command::ChooseFile(FilePurpose::SaveSubsystem(id.clone()))),
                );
                if inner.file.is_some()
                    && ui.button("Embed").on_hover_text("Keeps a copy here, in place of the file").clicked()
                {
                    embedded = workspace.subsystem_effect(id, workspace.directory());
                }
            }
            Err(_) => embedded = ui.button("Start an empty one").clicked().then(Effect::default),
        }
        if let Some(inner) = embedded {
            workspace.effect.set_value(id, INNER_EFFECT, Some(Value::Effect(inner.into())));
            workspace.assign_missing_positions();
        }
    });
    ui.separator();
}

pub fn edit_exposed_ports(ui: &mut egui::Ui, workspace: &mut Workspace, id: &NodeId, kind: &Kind) {
    let inputs = kind.inputs.iter().filter(|port| port.wire_type().is_some_and(WireType::can_be_exposed));
    let outputs = kind.outputs.iter().filter(|output| output.ty.can_be_exposed() && kind.role != Role::Spawn);
    let ports: Vec<_> =
        inputs.map(|port| (true, &port.name)).chain(outputs.map(|output| (false, &output.name))).collect();
    let effect = &workspace.effect;
    let starts_open = workspace.subsystems.node_path().next().is_some()
        || effect.inputs.iter().chain(&effect.outputs).any(|exposed| exposed.port.node == *id);
    if ports.is_empty() {
        return;
    }
    widgets::show_section(ui, "Exposed ports", starts_open, |ui| {
        ui.weak("The wires that this effect has as a sub-system. Inputs of one name are one port.");
        for (is_input, name) in ports {
            let label = format!("{} {}", format_name(name), if is_input { "in" } else { "out" });
            show_labeled_row(ui, label.as_str().into(), "", |ui| {
                ui.push_id(&label, |ui| {
                    ui.horizontal(|ui| {
                        edit_exposed_port(ui, workspace, PortRef::new(id, name), is_input, &label)
                    })
                });
            });
        }
    });
}

fn edit_exposed_port(
    ui: &mut egui::Ui,
    workspace: &mut Workspace,
    port: PortRef,
    is_input: bool,
    label: &str,
) {
    let effect = &mut workspace.effect;
    let list = if is_input { &mut effect.inputs } else { &mut effect.outputs };
    let existing_index = list.iter().position(|exposed| exposed.port == port);
    let mut is_exposed = existing_index.is_some();
    ui.checkbox(&mut is_exposed, "").widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Checkbox, true, format!("Expose {label}"))
    });
    let Some(index) = existing_index else {
        let is_reserved =
            workspace.catalog.get(SUBSYSTEM).is_some_and(|kind| kind.input(&port.port).is_some());
        let name =
            if is_reserved || !is_input { format!("{}_{}", port.node, port.port) } else { port.port.clone() };
        match (is_exposed, is_input) {
            (true, true) => _ = effect.expose_input(&name, port),
            (true, false) => _ = effect.expose_output(&name, port),
            (false, _) => {}
        }
        return;
    };
    let old_name = list[index].name.clone();
    let mut new_name = old_name.clone();
    ui.add(egui::TextEdit::singleline(&mut new_name).desired_width(160.0));
    list[index].name = new_name.replace('.', "");
    let new_name = if is_exposed {
        Some(list[index].name.clone())
    } else {
        list.remove(index);
        None
    };
    if list.iter().all(|exposed| exposed.name != old_name) {
        workspace.retarget_parent_wires(is_input, &old_name, new_name.as_deref());
    }
}
