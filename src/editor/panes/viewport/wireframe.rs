//! The wireframes of shapes and forces, and the positions of their resize handles, in the node's local space.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::spatial_node::SpatialNode;
use crate::catalog::{Outline, Role};
use crate::document::Value;

const X: Vec3 = Vec3::X;
const Y: Vec3 = Vec3::Y;
const Z: Vec3 = Vec3::Z;

type Polyline = Vec<Vec3>;

/// Returns an arc of `angle` radians about `center`. `from` and `towards` are its radius vectors at 0° and
/// 90°.
pub fn build_arc(center: Vec3, from: Vec3, towards: Vec3, angle: f32) -> Polyline {
    let point = |index| (angle * index as f32 / 48.0).sin_cos();
    (0..=48).map(point).map(|(sine, cosine)| center + from * cosine + towards * sine).collect()
}

fn build_circle(height: f32, radius: f32) -> Polyline {
    build_arc(Y * height, X * radius, Z * radius, TAU)
}

fn build_dome(height: f32, radius: f32, direction: Vec3) -> Vec<Polyline> {
    vec![
        build_circle(height, radius),
        build_arc(Y * height, X * radius, direction * radius, PI),
        build_arc(Y * height, Z * radius, direction * radius, PI),
    ]
}

fn build_frustum(half_height: f32, bottom: f32, top: f32) -> Vec<Polyline> {
    let walls =
        [X, Z, -X, -Z].map(|side| vec![side * bottom - Y * half_height, side * top + Y * half_height]);
    [build_circle(-half_height, bottom), build_circle(half_height, top)].into_iter().chain(walls).collect()
}

fn build_box(size: Vec3) -> Vec<Polyline> {
    let corners = [X + Z, X - Z, -X - Z, Z - X, X + Z];
    let face = |direction: Vec3| corners.map(|corner| (corner + direction) * size / 2.0).to_vec();
    let edges = corners.map(|corner| vec![(corner + Y) * size / 2.0, (corner - Y) * size / 2.0]);
    [face(Y), face(-Y)].into_iter().chain(edges).collect()
}

pub fn build_wireframe(spatial_node: &SpatialNode<'_>) -> Vec<Polyline> {
    let (radius, half_height) =
        (spatial_node.scalar_value("radius"), spatial_node.scalar_value("height") / 2.0);
    let vector = |name| spatial_node.vector_value(name).unwrap_or_default();
    let build_sphere = |radius| [build_dome(0.0, radius, Y), build_dome(0.0, radius, -Y)].concat();
    let Some(shape) = &spatial_node.kind.outline else { return Vec::new() };
    match shape {
        Outline::Sphere { radius_port } => build_sphere(spatial_node.scalar_value(radius_port)),
        Outline::Hemisphere => build_dome(0.0, radius, Y),
        Outline::Nozzle
            if spatial_node.constant_value("opening") != Some(Value::Choice("rectangle".into())) =>
        {
            vec![build_arc(Vec3::ZERO, X * vector("size") / 2.0, Z * vector("size") / 2.0, TAU)]
        }
        Outline::Box | Outline::Nozzle => build_box(vector("size")),
        Outline::Plane => [build_box(vector("size")), vec![vec![Vec3::ZERO, Y * 0.3]]].concat(),
        Outline::Cylinder => build_frustum(half_height, radius, radius),
        Outline::Cone => build_frustum(half_height, radius, spatial_node.scalar_value("top_radius")),
        Outline::Vortex => {
            build_frustum(1.0, spatial_node.scalar_value("core"), spatial_node.scalar_value("core"))
        }
        Outline::Capsule => {
            let half_height = (half_height - radius).max(0.0);
            [
                build_frustum(half_height, radius, radius),
                build_dome(half_height, radius, Y),
                build_dome(-half_height, radius, -Y),
            ]
            .concat()
        }
        Outline::Disc => vec![build_arc(Vec3::ZERO, X * vector("radius"), Z * vector("radius"), TAU)],
        Outline::Ring => {
            let build_rim = |radius: f32| {
                build_arc(Vec3::ZERO, X * radius, -Z * radius, spatial_node.scalar_value("arc").to_radians())
            };
            vec![build_rim(radius), build_rim(spatial_node.scalar_value("inner_radius"))]
        }
        Outline::Torus => {
            let tube = spatial_node.scalar_value("tube_radius");
            let cross_sections =
                [X, Z, -X, -Z].map(|side| build_arc(side * radius, side * tube, Y * tube, TAU));
            [build_circle(0.0, radius + tube), build_circle(0.0, radius - tube)]
                .into_iter()
                .chain(cross_sections)
                .collect()
        }
        Outline::Line => vec![[-0.5, 0.5].map(|end| X * end * spatial_node.scalar_value("length")).into()],
    }
}

/// The handle for one component of a port, positioned at `base + step * value`.
pub struct ResizeHandle {
    pub port: String,
    pub component: usize,
    pub base: Vec3,
    pub step: Vec3,
}

pub fn build_resize_handles(spatial_node: &SpatialNode<'_>) -> Vec<ResizeHandle> {
    let top = Y * spatial_node.scalar_value("height") / 2.0;
    let mut handles = Vec::new();
    // The `size` and `scale` of an emitter with no outline belong to its particles.
    let is_resizable = spatial_node.kind.role != Role::Emitter || spatial_node.kind.outline.is_some();
    for port in spatial_node.kind.inputs.iter().filter(|_| is_resizable) {
        let component_count =
            spatial_node.editable_value(&port.name).map_or(0, |value| value.numbers().len());
        let per_axis = |factor: f32| {
            if component_count == 2 {
                vec![X * factor, Z * factor]
            } else {
                vec![X * factor, Y * factor, Z * factor]
            }
        };
        let (base, steps) = match &*port.name {
            "radius" if spatial_node.kind.outline == Some(Outline::Cone) => (-top, vec![X]),
            "radius" | "range" | "core" | "rest_length" | "scale" => (Vec3::ZERO, per_axis(1.0)),
            "size" if matches!(spatial_node.kind.role, Role::Shape | Role::Prop | Role::Emitter) => {
                (Vec3::ZERO, per_axis(0.5))
            }
            "length" => (Vec3::ZERO, vec![X / 2.0]),
            "height" => (Vec3::ZERO, vec![Y / 2.0]),
            "top_radius" => (top, vec![-X]),
            "inner_radius" => (Vec3::ZERO, vec![-X]),
            "tube_radius" => (X * spatial_node.scalar_value("radius"), vec![Y]),
            _ => continue,
        };
        let components = steps.into_iter().take(component_count).enumerate();
        handles.extend(components.map(|(component, step)| ResizeHandle {
            port: port.name.clone(),
            component,
            base,
            step,
        }));
    }
    handles
}
