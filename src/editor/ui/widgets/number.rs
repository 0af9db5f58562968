//! Fields and sliders for scalars and vectors.

use eframe::egui::{self, DragValue, Slider, SliderClamping};

use super::controls::{WidgetSize, set_accessible_label};
use crate::catalog::Port;
use crate::editor::ui::format::{format_number, parse_number};

fn slider_range(port: Option<&Port>) -> std::ops::RangeInclusive<f32> {
    port.and_then(|port| port.slider.clone()).unwrap_or(0.0..=10.0)
}

/// Returns true for non-negative ranges that reach 500, which need finer control at the low end.
fn is_logarithmic(port: Option<&Port>) -> bool {
    *slider_range(port).start() >= 0.0 && *slider_range(port).end() >= 500.0
}

fn build_drag_value<'a, T: egui::emath::Numeric>(number: &'a mut T, port: Option<&Port>) -> DragValue<'a> {
    let default_range = slider_range(port);
    let limits = port.map_or(f32::MIN..=f32::MAX, |port| port.limits.clone());
    let span = if is_logarithmic(port) {
        3.0 * number.to_f64().max(10.0) as f32
    } else {
        default_range.end() - default_range.start()
    };
    DragValue::new(number)
        .speed(span / 500.0)
        .range(limits.start().max(-1e20)..=limits.end().min(1e20))
        .clamp_existing_to_range(false)
        .custom_formatter(|number, _| format_number(number))
        .custom_parser(parse_number)
}

pub fn edit_scalar<T: egui::emath::Numeric>(
    ui: &mut egui::Ui,
    number: &mut T,
    port: Option<&Port>,
    size: WidgetSize,
) {
    let unit = port.map_or("", |port| &port.unit);
    if size == WidgetSize::Full {
        let default_range = slider_range(port);
        ui.spacing_mut().slider_width = (ui.available_width() - 170.0).clamp(40.0, 220.0);
        let range = T::from_f64((*default_range.start()).into())..=T::from_f64((*default_range.end()).into());
        let slider = Slider::new(number, range).logarithmic(is_logarithmic(port)).smallest_positive(0.5);
        ui.add(slider.clamping(SliderClamping::Never).max_decimals(3).show_value(false));
    }
    let field = ui.add(build_drag_value(number, port).suffix(if matches!(unit, "" | "°") {
        unit.into()
    } else {
        format!(" {unit}")
    }));
    if let (Some(port), WidgetSize::Full) = (port, size) {
        set_accessible_label(&field, &format!("Value of {}", port.name));
    }
}

pub fn edit_vector<const N: usize>(ui: &mut egui::Ui, components: [&mut f32; N], port: Option<&Port>) {
    let width = ((ui.available_width() - 56.0) / 3.0).clamp(52.0, 84.0);
    for (component, axis) in components.into_iter().zip(["X  ", "Y  ", "Z  "]) {
        let field = ui
            .add_sized([width, ui.spacing().interact_size.y], build_drag_value(component, port).prefix(axis));
        set_accessible_label(&field, &format!("{} of {}", axis.trim(), port.map_or("", |port| &port.name)));
    }
    ui.weak(port.map_or("", |port| &port.unit));
}
