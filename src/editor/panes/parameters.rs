//! The Parameters pane: the values that a host can set.

use eframe::egui;
use egui_phosphor::regular as icon;

use crate::catalog::Port;
use crate::document::{Parameter, Value};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::widgets;

const PARAMETER_TEMPLATES: [(&str, Value); 5] = [
    ("Number", Value::Float(1.0)),
    ("Count", Value::Int(1)),
    ("Vector", Value::Vec3(0.0, 0.0, 0.0)),
    ("Colour", Value::Color(1.0, 1.0, 1.0, 1.0)),
    ("Switch", Value::Bool(false)),
];

pub fn show_parameters_pane(ui: &mut egui::Ui, workspace: &mut Workspace) {
    widgets::show_scroll_area(ui, "parameters", |ui| {
        let mut removed = None;
        for index in 0..workspace.effect.parameters.len() {
            ui.push_id(index, |ui| {
                ui.horizontal_top(|ui| {
                    removed = removed.or(show_parameter_row(ui, workspace, index).then_some(index))
                })
            });
            ui.separator();
        }
        removed.into_iter().for_each(|index| workspace.effect.remove_parameter(index));
        if workspace.effect.parameters.is_empty() {
            ui.weak("A game, or an effect that holds this one, can set its parameters. Any value can become one, by the button before it.");
        }
        ui.menu_button(format!("{} Add a parameter", icon::PLUS), |ui| {
            for (name, default) in PARAMETER_TEMPLATES {
                if ui.button(name).clicked() {
                    workspace.effect.add_parameter(&name.to_lowercase(), default);
                }
            }
        });
    });
}

/// Shows the parameter at `index`. Returns true if its remove button was clicked.
fn show_parameter_row(ui: &mut egui::Ui, workspace: &mut Workspace, index: usize) -> bool {
    let Workspace { effect, catalog, .. } = &*workspace;
    let name = effect.parameters[index].name.clone();
    let reference = Value::Param(name.clone());
    let ports =
        effect.nodes.iter().flat_map(|node| node.values.iter().map(move |(port, value)| (node, port, value)));
    let uses = ports.filter(|(.., value)| **value == reference);
    // The parameter uses the range and unit of the first port that references it.
    let port = catalog.find_port_using_parameter(effect, &name).cloned();
    let uses: String = uses.map(|(node, port, _)| format!("\n{}.{port}", node.id)).collect();

    let is_available = |new_name: &str| {
        !new_name.is_empty()
            && effect
                .parameters
                .iter()
                .map(|other| &other.name)
                .chain(effect.inputs.iter().map(|input| &input.name))
                .all(|other| other.replace('.', "_") != new_name.replace('.', "_"))
    };
    let (field, renamed) = widgets::validated_text_field(
        ui,
        ui.id().with("name"),
        &name,
        widgets::LABEL_WIDTH - 8.0,
        is_available,
    );
    widgets::set_accessible_label(
        &field.on_hover_text(format!("The name that a game sets it by.{uses}")),
        &format!("Name of {name}"),
    );
    renamed.into_iter().for_each(|new_name| workspace.rename_parameter(index, &new_name));
    let remove_button =
        widgets::icon_button(ui, icon::TRASH, "Remove the parameter", "Its value stays where it was used");
    ui.vertical(|ui| {
        edit_parameter(ui, &mut workspace.effect.parameters[index], port.as_ref());
        if workspace.is_parameter_overridden(&name) {
            ui.weak(widgets::OVERRIDDEN_PARAMETER_HINT);
        }
    });
    remove_button.clicked()
}

fn edit_parameter(ui: &mut egui::Ui, parameter: &mut Parameter, port: Option<&Port>) {
    ui.horizontal(|ui| widgets::edit_parameter_default(ui, parameter, port));
    let numbers = parameter.default.numbers();
    let Some((min, max)) =
        numbers.iter().copied().reduce(f32::min).zip(numbers.iter().copied().reduce(f32::max))
    else {
        return;
    };
    ui.horizontal(|ui| {
        let mut has_range = parameter.range.is_some();
        ui.checkbox(&mut has_range, "Range").on_hover_text("What a game sets is kept within this.");
        let (mut low, mut high) = parameter.range.unwrap_or((min.min(0.0), (2.0 * max).max(1.0)));
        if has_range {
            ui.add(egui::DragValue::new(&mut low).range(-1e9..=min).speed(0.05));
            ui.add(egui::DragValue::new(&mut high).range(max..=1e9).speed(0.05));
        }
        parameter.range = has_range.then_some((low, high));
    });
}
