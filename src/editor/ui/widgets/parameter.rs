//! The parameter editor that the inspector and the Parameters pane share.

use eframe::egui;

use super::controls::WidgetSize;
use super::value::edit_constant;
use crate::catalog::Port;
use crate::document::Parameter;

pub const OVERRIDDEN_PARAMETER_HINT: &str =
    "The sub-system's node sets it, so its default has no effect here.";

/// Edits the default value of `parameter`, clamped to its range.
pub fn edit_parameter_default(ui: &mut egui::Ui, parameter: &mut Parameter, port: Option<&Port>) {
    let mut port =
        port.cloned().unwrap_or_else(|| Port::new(parameter.name.clone(), crate::catalog::PortType::Any));
    if let Some((low, high)) = parameter.range {
        (port.slider, port.limits) = (Some(low..=high), low..=high);
    }
    edit_constant(ui, &mut parameter.default, Some(&port), WidgetSize::Full);
}
