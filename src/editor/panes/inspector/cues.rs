//! Edits the cues of a sequence.

use eframe::egui::{self, ComboBox, DragValue};
use egui_phosphor::regular as icon;

use crate::catalog::{Catalog, Role};
use crate::document::{Cue, Effect, Value};
use crate::editor::ui::widgets;

fn select_option(ui: &mut egui::Ui, selected: &mut String, options: &[String]) {
    ComboBox::from_id_salt("target").selected_text(&*selected).show_ui(ui, |ui| {
        options.iter().for_each(|option| _ = ui.selectable_value(selected, option.clone(), option))
    });
}

fn cue_label(cue: &Cue) -> &'static str {
    match cue {
        Cue::Send { .. } => "Send",
        Cue::Start(_) => "Start",
        Cue::Stop(_) => "Stop",
        Cue::Set { .. } => "Set",
    }
}

/// Edits one optional field of an event payload. The checkbox sets it to `default` or to `None`.
fn edit_optional_field<const N: usize>(
    ui: &mut egui::Ui,
    label: &str,
    field: &mut Option<[f32; N]>,
    default: [f32; N],
) {
    ui.horizontal(|ui| {
        let mut is_set = field.is_some();
        ui.checkbox(&mut is_set, label);
        *field = is_set.then(|| field.unwrap_or(default));
        field.iter_mut().flatten().for_each(|number| _ = ui.add(DragValue::new(number).speed(0.02)));
    });
}

fn edit_cue(ui: &mut egui::Ui, cue: &mut Cue, effect: &Effect, targets: &[String]) {
    match cue {
        Cue::Send { event, position, velocity, normal, color, size } => {
            ui.add(egui::TextEdit::singleline(event).hint_text("name").desired_width(100.0));
            let menu = egui::Popup::menu(&ui.button("Payload"))
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            menu.show(|ui| {
                edit_optional_field(ui, "Position", position, [0.0; 3]);
                edit_optional_field(ui, "Velocity", velocity, [0.0; 3]);
                edit_optional_field(ui, "Normal", normal, [0.0, 1.0, 0.0]);
                edit_optional_field(ui, "Colour", color, [1.0; 4]);
                let mut size_array = size.map(|size| [size]);
                edit_optional_field(ui, "Size", &mut size_array, [1.0]);
                *size = size_array.map(|[size]| size);
            });
        }
        Cue::Start(id) | Cue::Stop(id) => select_option(ui, id, targets),
        Cue::Set { parameter, to, over } => {
            let before = parameter.clone();
            select_option(
                ui,
                parameter,
                &effect.parameters.iter().map(|candidate| candidate.name.clone()).collect::<Vec<_>>(),
            );
            if let Some(other) = effect
                .parameters
                .iter()
                .find(|candidate| candidate.name == *parameter && *parameter != before)
            {
                *to = other.default.clone();
            }
            widgets::edit_constant(
                ui,
                to,
                None,
                if to.numbers().len() > 1 { widgets::WidgetSize::Full } else { widgets::WidgetSize::Compact },
            );
            ui.add(DragValue::new(over).range(0.0..=3600.0).speed(0.01).prefix("over ").suffix(" s"));
        }
    }
}

pub fn edit_cues(ui: &mut egui::Ui, catalog: &Catalog, effect: &Effect, value: &mut Value) {
    let Value::Cues(cues) = value else { return };
    let is_startable = |kind: &str| {
        catalog
            .get(kind)
            .is_some_and(|kind| matches!(kind.role, Role::Emitter | Role::Prop | Role::Subsystem))
    };
    let targets: Vec<_> =
        effect.nodes.iter().filter(|node| is_startable(&node.kind)).map(|node| node.id.0.clone()).collect();
    let set_cue = effect.parameters.first().map(|parameter| Cue::Set {
        parameter: parameter.name.clone(),
        to: parameter.default.clone(),
        over: 0.0,
    });
    let first_target = || targets.first().cloned();
    let options =
        [Some(Cue::send("go")), first_target().map(Cue::Start), first_target().map(Cue::Stop), set_cue];

    let mut removed = None;
    for (index, (time, cue)) in cues.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal_wrapped(|ui| {
                if widgets::icon_button(ui, icon::TRASH, "Remove the cue", "").clicked() {
                    removed = Some(index);
                }
                ui.add(DragValue::new(time).range(0.0..=3600.0).speed(0.01).fixed_decimals(2).suffix(" s"));
                ComboBox::from_id_salt("verb").width(60.0).selected_text(cue_label(cue)).show_ui(ui, |ui| {
                    for option in options.iter().flatten() {
                        if ui
                            .selectable_label(cue_label(option) == cue_label(cue), cue_label(option))
                            .clicked()
                            && cue_label(option) != cue_label(cue)
                        {
                            *cue = option.clone();
                        }
                    }
                });
                edit_cue(ui, cue, effect, &targets);
            });
        });
    }
    removed.map(|index| cues.remove(index));
    if ui.button("Add a cue").clicked() {
        let time = cues.last().map_or(0.0, |last| last.0 + 0.5);
        cues.push((time, first_target().map_or(Cue::send("go"), Cue::Start)));
    }
}
