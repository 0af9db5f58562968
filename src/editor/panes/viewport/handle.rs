//! The geometry and drawing of the move, rotate and scale handles.

use std::f32::consts::TAU;

use eframe::egui::{self, Color32, Pos2, Rect, Shape, Stroke, Vec2};
use glam::Vec3;

use super::drag::DragConstraint;
use super::projection::ViewportProjection;
use super::spatial_node::SpatialNode;
use super::wireframe::{ResizeHandle, build_arc, build_resize_handles};
use crate::editor::commands::TransformTool;
use crate::editor::ui::theme;

/// The length of an arrow and the radius of a ring, in points.
pub const GIZMO_RADIUS: f32 = 64.0;
const AXES: [(&str, Vec3); 3] = [("X", Vec3::X), ("Y", Vec3::Y), ("Z", Vec3::Z)];

pub struct Handle {
    pub label: String,
    pub port: String,
    pub constraint: DragConstraint,
    pub color: Color32,
    /// The world-space points at which the handle can be grabbed.
    pub path: Vec<Vec3>,
}

impl Handle {
    pub fn paint(&self, painter: &egui::Painter, points: &[Pos2], is_highlighted: bool) {
        let color = if is_highlighted { Color32::WHITE } else { self.color };
        match (self.constraint, points) {
            (DragConstraint::ViewPlane { .. }, &[position]) => {
                _ = painter.circle(position, 6.0, color.gamma_multiply(0.3), (1.5, color))
            }
            (_, &[position]) => {
                _ = painter.rect(
                    Rect::from_center_size(position, Vec2::splat(10.0)),
                    2,
                    color,
                    (1.0, Color32::BLACK),
                    egui::StrokeKind::Outside,
                )
            }
            (DragConstraint::Line { .. }, &[start, .., end]) => {
                let direction = (end - start).normalized();
                painter.line_segment([start, end], (2.2, color));
                let head = vec![
                    end + direction * 9.0,
                    end - direction * 3.0 + direction.rot90() * 5.0,
                    end - direction * 3.0 - direction.rot90() * 5.0,
                ];
                painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
            }
            _ => _ = painter.line(points.into(), (2.2, color)),
        }
    }
}

pub fn build_handles(
    spatial_node: &SpatialNode<'_>,
    projection: &ViewportProjection,
    tool: TransformTool,
) -> Vec<Handle> {
    let (origin, parent_transform) = (spatial_node.world_center(), spatial_node.parent_transform);
    let radius = GIZMO_RADIUS * projection.meters_per_point(origin);
    let to_editable_name = |port: Option<&crate::catalog::Port>| {
        Some(port?.name.clone()).filter(|port| spatial_node.editable_value(port).is_some())
    };
    let mut handles = Vec::new();
    for (component, (name, local_axis)) in AXES.into_iter().enumerate() {
        let (step, color) = (parent_transform.transform_vector3(local_axis), theme::AXIS_COLORS[component]);
        let axis = step.normalize_or_zero();
        if let (TransformTool::Move, Some(port)) = (tool, to_editable_name(spatial_node.position_port())) {
            let (label, path) = (
                format!("Move {name}"),
                (3..=10).map(|tenths| origin + axis * radius * tenths as f32 / 10.0).collect(),
            );
            handles.push(Handle {
                label,
                port,
                constraint: DragConstraint::Line { origin, step, component },
                color,
                path,
            });
        } else if let (TransformTool::Rotate, Some(port)) =
            (tool, to_editable_name(spatial_node.rotation_port().or(spatial_node.axis_port())))
        {
            let constraint = DragConstraint::Rotation {
                origin,
                axis,
                local_axis,
                is_direction: spatial_node.rotation_port().is_none(),
            };
            let (from, towards) = axis.normalize_or(Vec3::Y).any_orthonormal_pair();
            let path = build_arc(origin, from * radius, towards * radius, TAU);
            handles.push(Handle { label: format!("Turn {name}"), port, constraint, color, path });
        }
    }
    if let (TransformTool::Move, Some(port)) = (tool, to_editable_name(spatial_node.position_port())) {
        let constraint =
            DragConstraint::ViewPlane { origin, world_to_local: parent_transform.matrix3.inverse() };
        handles.push(Handle {
            label: "Move freely".into(),
            port,
            constraint,
            color: theme::STRONG_TEXT,
            path: vec![origin],
        });
    }
    for ResizeHandle { port, component, base, step } in
        build_resize_handles(spatial_node).into_iter().filter(|_| tool == TransformTool::Scale)
    {
        let (transform, number) = (
            spatial_node.world_transform(),
            spatial_node.constant_value(&port).map_or(0.0, |value| value.numbers()[component]),
        );
        let (origin, step) = (transform.transform_point3(base), transform.transform_vector3(step));
        let (label, path) = (format!("Size {port} {}", component + 1), vec![origin + step * number]);
        handles.push(Handle {
            label,
            port,
            constraint: DragConstraint::Line { origin, step, component },
            color: theme::ACCENT,
            path,
        });
    }
    handles
}
