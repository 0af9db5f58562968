//! The built-in models. Each is one unit wide, centred on the origin, with Y up. On surfaces of revolution, U
//! is the angle, and V runs from top to bottom or from the centre outwards.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4, vec2};

use super::mesh::{Model, Vertex};

const SEGMENT_COUNT: u32 = 32;

fn add_quad(model: &mut Model, corners: [Vertex; 4]) {
    for triangle in [[0, 1, 2], [2, 1, 3]] {
        model.add_triangle(&corners, triangle, None).expect("a built-in model is small and finite");
    }
}

/// Adds a grid of `columns` by `rows` quads. `point` returns the position and the normal at a UV coordinate.
fn add_surface(model: &mut Model, [columns, rows]: [u32; 2], point: impl Fn(Vec2) -> (Vec3, Vec3)) {
    let vertex = |column: u32, row: u32| {
        let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
        let (position, normal) = point(uv);
        Vertex { position, normal, uv, color: Vec4::ONE }
    };
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        add_quad(
            model,
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(right, down)| vertex(column + right, row + down)),
        );
    }
}

/// Revolves `profile` about Y. It returns a point and a normal, each as (radial, vertical).
fn add_lathe(model: &mut Model, rows: u32, profile: impl Fn(f32) -> (Vec2, Vec2)) {
    add_surface(model, [SEGMENT_COUNT, rows], |uv| {
        let (point, normal) = profile(uv.y);
        let rotation = Quat::from_rotation_y(TAU * uv.x);
        (rotation * Vec3::new(0.0, point.y, point.x), rotation * Vec3::new(0.0, normal.y, normal.x))
    });
}

fn add_band(model: &mut Model, from: Vec2, to: Vec2) {
    add_lathe(model, 1, |v| (from.lerp(to, v), (to - from).perp()));
}

fn unit_circle(angle: f32) -> Vec2 {
    vec2(angle.sin(), angle.cos())
}

/// Returns the radius in `direction` of a sphere that is clipped by 13 irregular planes.
fn compute_rock_radius(direction: Vec3) -> f32 {
    let distance_to_plane = |index: u32| {
        let (height, turns) = (1.0 - (2 * index + 1) as f32 / 13.0, index as f32 * 0.618_034);
        let radial = unit_circle(TAU * turns) * (1.0 - height * height).sqrt();
        (0.3 + 0.17 * (index as f32 * 0.754_878).fract())
            / direction.dot(Vec3::new(radial.x, height, radial.y)).max(1e-3)
    };
    (0..13).map(distance_to_plane).fold(0.55, f32::min)
}

pub fn create_model(name: &str) -> Model {
    let mut model = Model::default();
    let (top, bottom) = (vec2(0.0, 0.5), vec2(0.0, -0.5));
    let (top_rim, bottom_rim) = (vec2(0.5, 0.5), vec2(0.5, -0.5));
    match name {
        "sphere" => add_lathe(&mut model, 16, |v| (0.5 * unit_circle(PI * v), unit_circle(PI * v))),
        "dome" => add_lathe(&mut model, 10, |v| (0.5 * unit_circle(PI * v / 2.0), unit_circle(PI * v / 2.0))),
        "torus" => add_lathe(&mut model, 12, |v| {
            (vec2(0.42, 0.0) + 0.08 * unit_circle(TAU * v), unit_circle(TAU * v))
        }),
        "ring" => add_band(&mut model, vec2(0.3, 0.0), vec2(0.5, 0.0)),
        "tube" => add_band(&mut model, top_rim, bottom_rim),
        "funnel" => add_lathe(&mut model, 16, |v| {
            (vec2(0.07 + 0.43 * (1.0 - v).powi(3), 0.5 - v), vec2(1.0, -1.29 * (1.0 - v).powi(2)))
        }),
        "cone" => {
            [top, bottom_rim, bottom].windows(2).for_each(|ends| add_band(&mut model, ends[0], ends[1]))
        }
        "cylinder" => [top, top_rim, bottom_rim, bottom]
            .windows(2)
            .for_each(|ends| add_band(&mut model, ends[0], ends[1])),
        "rock" => add_surface(&mut model, [7, 5], |uv| {
            let ring = unit_circle(PI * uv.y);
            let direction =
                Quat::from_rotation_y(TAU * (uv.x + 0.36 * uv.y)) * Vec3::new(0.0, ring.y, ring.x);
            (direction * compute_rock_radius(direction), Vec3::ZERO)
        }),
        _ => {
            let sides = (0..4).map(|side| Quat::from_rotation_y(side as f32 * PI / 2.0));
            for rotation in sides.chain([1.0, -1.0].map(|sign| Quat::from_rotation_x(sign * PI / 2.0))) {
                add_surface(&mut model, [1, 1], |uv| {
                    (rotation * Vec3::new(uv.x - 0.5, 0.5 - uv.y, 0.5), rotation * Vec3::Z)
                });
            }
        }
    }
    model
}
