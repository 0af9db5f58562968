//! Edits one input: the source of its value, and the value.

use std::path::Path;

use eframe::egui::{self, RichText};
use egui_phosphor::regular as icon;

use crate::catalog::{Port, PortType, ValueType};
use crate::document::{Effect, Value};
use crate::editor::ui::format::format_value;
use crate::editor::ui::{theme, widgets};

/// Returns the description, unit and default value of `port`.
pub fn format_port_tooltip(port: &Port, default: &Value) -> String {
    let unit = if port.unit.is_empty() { String::new() } else { format!(" In {}.", port.unit) };
    let reset = Some(format_value(default)).filter(|text| !text.is_empty() && !default.has_keys());
    format!(
        "{}{unit}\nDouble-click to reset{}.",
        port.description,
        reset.map(|text| format!(" to {text}")).unwrap_or_default()
    )
}

/// Returns a constant that represents `value`, as the initial value when its source changes.
fn to_constant(effect: &Effect, port: &Port, value: &Value) -> Option<Value> {
    match value {
        Value::Random(_, high) => to_constant(effect, port, high),
        Value::Curve(_) | Value::Spline(_) if port.ty.is_numeric() => {
            port.ty.coerce(&Value::Float(value.curve_keys()?.first()?.value))
        }
        Value::Gradient(keys) if port.ty.is_numeric() => {
            keys.first().map(|&(_, [r, g, b, a])| Value::Color(r, g, b, a))
        }
        other => port.ty.coerce(effect.constant(other).unwrap_or(other)),
    }
}

/// Returns a random range around `constant` that is wide enough to be visible.
fn make_random_range(constant: &Value, port: &Port) -> Value {
    let make_bound = |direction: f32| {
        let clamp =
            |number: f32| ((number * 1e4).round() / 1e4).max(*port.limits.start()).min(*port.limits.end());
        let half_width = 0.3 * constant.numbers().iter().fold(0.0, |max: f32, number| max.max(number.abs()));
        let fallback_half_width =
            port.slider.as_ref().map_or(1.0, |range| (range.end() - range.start()) / 20.0);
        let offset = |number: f32| {
            clamp(number + direction * if half_width > 0.0 { half_width } else { fallback_half_width })
        };
        match *constant {
            Value::Float(x) => Value::Float(offset(x)),
            Value::Int(x) => Value::Int(offset(x as f32).round() as i32),
            Value::Vec2(x, y) => Value::Vec2(offset(x), offset(y)),
            Value::Vec3(x, y, z) => Value::Vec3(offset(x), offset(y), offset(z)),
            Value::Color(r, g, b, a) if direction < 0.0 => Value::Color(r / 2.0, g / 2.0, b / 2.0, a),
            _ => constant.clone(),
        }
    };
    Value::random(make_bound(-1.0), make_bound(1.0))
}

/// Switches between a constant, a random range, a curve and a parameter.
pub fn show_source_menu(
    ui: &mut egui::Ui,
    effect: &mut Effect,
    port: &Port,
    value: &mut Value,
    over_time: bool,
) {
    let symbol = match value {
        Value::Random(..) => icon::DICE_THREE,
        Value::Param(_) => icon::SLIDERS_HORIZONTAL,
        _ if value.has_keys() && port.ty.is_numeric() => icon::CHART_LINE,
        _ => icon::DOTS_THREE,
    };
    let button = widgets::icon_button(
        ui,
        symbol,
        &format!("Source of {}", port.name),
        "A constant, a random range, a curve or a parameter",
    );
    egui::Popup::menu(&button).show(|ui| {
        let Some(default) = port.default.clone() else { return };
        if port.wire_type().is_none() {
            if ui.button("Reset").clicked() {
                *value = default;
            }
            return;
        }
        let constant = to_constant(effect, port, value).unwrap_or(default.clone());
        let mut options = Vec::new();
        if port.ty.takes_parameter(&constant) {
            options.push(("Constant".into(), constant.clone()));
        }
        if port.ty.is_numeric() && !matches!(value, Value::Random(..)) {
            options.push(("Random range".into(), make_random_range(&constant, port)));
        }
        let domain = if over_time { "over time, in seconds" } else { "over life" };
        match (port.ty.is_numeric(), &constant.numbers()[..]) {
            (true, &[r, g, b, a]) => options.push((
                format!("Gradient {domain}"),
                Value::Gradient(vec![(0.0, [r, g, b, a]), (1.0, [r, g, b, a])]),
            )),
            (true, &[level, ..]) => {
                options.push((format!("Curve {domain}"), Value::Curve(vec![(0.0, level), (1.0, level)])))
            }
            _ => {}
        }
        if port.ty == PortType::Any {
            let others = [
                ("Number", Value::Float(0.0)),
                ("Vector", Value::Vec3(0.0, 0.0, 0.0)),
                ("Colour", Value::Color(1.0, 1.0, 1.0, 1.0)),
            ];
            options.extend(
                others
                    .into_iter()
                    .filter(|other| ValueType::of(&other.1) != ValueType::of(&constant))
                    .map(|(label, other)| (label.into(), other)),
            );
        }
        if port.endless {
            options.push(("Endless".into(), Value::Choice("endless".into())));
        }
        for parameter in
            effect.parameters.iter().filter(|parameter| port.ty.takes_parameter(&parameter.default))
        {
            options.push((format!("Parameter {}", parameter.name), Value::Param(parameter.name.clone())));
        }
        for (label, option) in options {
            ui.selectable_value(value, option, label);
        }
        if port.ty.takes_parameter(&constant) && ui.button("New parameter").clicked() {
            *value = Value::Param(effect.add_parameter(&port.name, constant));
        }
        if ui.button("Reset").clicked() {
            *value = default;
        }
    });
}

/// Edits `value`. Returns true if the file button was clicked.
pub fn edit_input_value(
    ui: &mut egui::Ui,
    effect: &mut Effect,
    port: &Port,
    value: &mut Value,
    directory: &Path,
) -> bool {
    match value {
        Value::Random(low, high) => {
            for (bound, label) in [(low, "from"), (high, "to")] {
                ui.horizontal(|ui| {
                    ui.add_sized([28.0, 20.0], egui::Label::new(RichText::new(label).weak()));
                    ui.push_id(label, |ui| {
                        edit_input_value(
                            ui,
                            effect,
                            &Port { name: format!("{} {label}", port.name), ..port.clone() },
                            bound,
                            directory,
                        )
                    });
                });
            }
        }
        Value::Param(name) => {
            ui.horizontal_wrapped(|ui| {
                if let Some(parameter) =
                    effect.parameters.iter_mut().find(|parameter| parameter.name == *name)
                {
                    widgets::edit_parameter_default(ui, parameter, Some(port));
                }
                ui.colored_label(theme::ACCENT, &*name);
            });
        }
        _ => {
            let file_button = ui.horizontal(|ui| {
                if matches!(port.ty, PortType::Texture | PortType::Picture) {
                    widgets::show_texture_thumbnail(ui, value, directory, 20.0);
                }
                widgets::edit_port_value(ui, value, port, widgets::WidgetSize::Full);
                !port.ty.file_extensions().is_empty() && ui.button("File…").clicked()
            });
            return file_button.inner;
        }
    }
    false
}
