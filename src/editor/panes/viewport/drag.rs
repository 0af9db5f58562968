//! Converts a pointer drag to a new port value.

use eframe::egui::Pos2;
use glam::{Quat, Vec3};

use super::projection::ViewportProjection;
use super::spatial_node::{euler_degrees_to_quat, quat_to_euler_degrees};
use crate::document::Value;

/// How pointer movement maps to a port's value. Positions and directions are in world space.
#[derive(Clone, Copy)]
pub enum DragConstraint {
    Line {
        origin: Vec3,
        step: Vec3,
        component: usize,
    },
    /// `world_to_local` converts a world-space displacement to the port's space.
    ViewPlane {
        origin: Vec3,
        world_to_local: glam::Mat3A,
    },
    Rotation {
        origin: Vec3,
        axis: Vec3,
        local_axis: Vec3,
        is_direction: bool,
    },
}

pub struct ActiveDrag {
    pub constraint: DragConstraint,
    pub value: Value,
    pub start_pointer: Pos2,
}

impl ActiveDrag {
    /// Returns the components of the port's value with the pointer at `current_pointer`.
    pub fn compute_components(
        &self,
        projection: &ViewportProjection,
        current_pointer: Pos2,
        is_snapping: bool,
    ) -> Option<Vec<f32>> {
        let mut numbers = self.value.numbers();
        let quantize = |number: f32, coarse: f32, fine: f32| {
            let steps = if is_snapping { coarse } else { fine };
            (number * steps).round() / steps + 0.0
        };
        match self.constraint {
            DragConstraint::Line { origin, step, component } => {
                let displacement = projection.project_onto_line(current_pointer, origin, step)?
                    - projection.project_onto_line(self.start_pointer, origin, step)?;
                numbers[component] = quantize(numbers[component] + displacement, 4.0, 100.0);
            }
            DragConstraint::ViewPlane { origin, world_to_local } => {
                let to_world = |pointer| projection.intersect_plane(pointer, origin, origin - projection.eye);
                let displacement = Vec3::from_slice(&numbers)
                    + world_to_local * (to_world(current_pointer)? - to_world(self.start_pointer)?);
                numbers = displacement.to_array().map(|number| quantize(number, 4.0, 100.0)).into();
            }
            DragConstraint::Rotation { origin, axis, local_axis, is_direction } => {
                let center = projection.project(origin)?;
                let clockwise =
                    ((current_pointer - center).angle() - (self.start_pointer - center).angle()).to_degrees();
                let angle = quantize(clockwise * axis.dot(origin - projection.eye).signum(), 1.0 / 15.0, 1.0);
                let (rotation, before) =
                    (Quat::from_axis_angle(local_axis, angle.to_radians()), Vec3::from_slice(&numbers));
                let after = if is_direction {
                    rotation * before
                } else {
                    quat_to_euler_degrees(rotation * euler_degrees_to_quat(before))
                };
                numbers = after.to_array().map(|number| (number * 100.0).round() / 100.0 + 0.0).into();
            }
        }
        numbers.iter().all(|number| number.is_finite()).then_some(numbers)
    }
}
