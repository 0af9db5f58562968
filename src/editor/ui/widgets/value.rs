//! Edits a value with the widget that its type and its port's definition require.

use eframe::egui;

use super::color::{edit_alpha, edit_rgb};
use super::controls::{WidgetSize, multiline_text_field, set_accessible_label};
use super::curve::{edit_curve, show_curve_thumbnail};
use super::gradient::{edit_gradient, show_gradient_thumbnail};
use super::number::{edit_scalar, edit_vector};
use super::thumbnail::show_texture_thumbnail;
use crate::catalog::{Port, PortType};
use crate::document::Value;
use crate::editor::ui::format::{format_name, format_value};
use crate::editor::ui::theme;

/// Edits `value` as the type of `port`. A value stored in another, coercible type is left unchanged until it
/// is edited.
pub fn edit_port_value(ui: &mut egui::Ui, value: &mut Value, port: &Port, size: WidgetSize) {
    let before = port.ty.coerce(value).unwrap_or(value.clone());
    let mut edited = before.clone();
    match (&mut edited, size) {
        (Value::Text(code), WidgetSize::Full) if matches!(port.ty, PortType::Code(_)) => {
            multiline_text_field(
                ui,
                egui::TextEdit::multiline(code).code_editor().desired_width(f32::INFINITY),
            );
        }
        (Value::Text(name), WidgetSize::Full) if port.ty == PortType::Name => {
            ui.add(egui::TextEdit::singleline(name).hint_text("name of an event").desired_width(160.0));
        }
        (edited, WidgetSize::Full) if !port.choices().is_empty() && !port.endless => {
            edit_choice(ui, edited, port)
        }
        (edited, _) => edit_constant(ui, edited, Some(port), size),
    }
    if edited != before {
        *value = edited;
    }
}

/// Edits `value` according to its own type, with the ranges and unit of `port`.
pub fn edit_constant(ui: &mut egui::Ui, value: &mut Value, port: Option<&Port>, size: WidgetSize) {
    match (value, size) {
        (Value::Float(x), _) => edit_scalar(ui, x, port, size),
        (Value::Int(x), _) => edit_scalar(ui, x, port, size),
        (Value::Bool(on), _) => _ = ui.checkbox(on, ""),
        (Value::Vec2(x, y), WidgetSize::Full) => edit_vector(ui, [x, y], port),
        (Value::Vec3(x, y, z), WidgetSize::Full) => edit_vector(ui, [x, y, z], port),
        (Value::Color(r, g, b, a), WidgetSize::Full) => {
            let mut rgb = [*r, *g, *b];
            ui.horizontal_wrapped(|ui| (edit_rgb(ui, &mut rgb), edit_alpha(ui, a)));
            [*r, *g, *b] = rgb;
        }
        (curve @ (Value::Curve(_) | Value::Spline(_)), size) => {
            let mut keys = curve.curve_keys().unwrap_or_default();
            match size {
                WidgetSize::Compact => show_curve_thumbnail(ui, &keys),
                WidgetSize::Full => _ = ui.vertical(|ui| edit_curve(ui, &mut keys)),
            }
            if Some(&keys) != curve.curve_keys().as_ref() {
                *curve = Value::curve(keys);
            }
        }
        (Value::Gradient(keys), WidgetSize::Full) => _ = ui.vertical(|ui| edit_gradient(ui, keys)),
        (Value::Gradient(keys), WidgetSize::Compact) => {
            show_gradient_thumbnail(ui, keys, ui.available_width())
        }
        (other, _) => match (as_color(other), &*other) {
            (Some(rgba), _) => show_gradient_thumbnail(ui, &[(0.0, rgba)], 44.0),
            (None, Value::Random(low, high)) if as_color(low).and(as_color(high)).is_some() => {
                let keys: Vec<_> =
                    [0.0, 1.0].into_iter().zip(as_color(low).into_iter().chain(as_color(high))).collect();
                show_gradient_thumbnail(ui, &keys, 44.0);
            }
            _ => {
                let color = if matches!(other, Value::Param(_)) { theme::ACCENT } else { theme::STRONG_TEXT };
                ui.add(egui::Label::new(egui::RichText::new(format_value(other)).color(color)).truncate());
            }
        },
    }
}

fn as_color(value: &Value) -> Option<[f32; 4]> {
    if let Value::Color(r, g, b, a) = *value { Some([r, g, b, a]) } else { None }
}

fn edit_choice(ui: &mut egui::Ui, value: &mut Value, port: &Port) {
    let is_custom = matches!(value, Value::Text(_));
    let menu = egui::ComboBox::from_id_salt(&port.name)
        .height(400.0)
        .selected_text(if is_custom { "Your own".into() } else { format_value(value) })
        .show_ui(ui, |ui| {
            for choice in port.choices() {
                ui.horizontal(|ui| {
                    let option = Value::Choice(choice.into());
                    if port.ty == PortType::Texture {
                        show_texture_thumbnail(ui, &option, "".as_ref(), 20.0);
                    }
                    ui.selectable_value(value, option, format_name(choice));
                });
            }
            if matches!(port.ty, PortType::Attribute { .. })
                && ui.selectable_label(is_custom, "Your own").clicked()
                && !is_custom
            {
                *value = Value::Text("heat".into());
            }
        });
    set_accessible_label(&menu.response, &format!("Choice of {}", port.name));
    if let Value::Text(name) = value {
        ui.add(egui::TextEdit::singleline(name).desired_width(120.0));
    }
}
