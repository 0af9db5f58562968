//! Single-frame textures. Each public function maps a point in `-1..1`, with Y up, to its alpha.

use std::f32::consts::{PI, TAU};

use faisca::glam::{IVec3, Vec2, vec2, vec3};

use crate::noise::{fractal_noise, hash_cell, smoothstep};

fn gaussian(x: f32, width: f32) -> f32 {
    (-(x / width).powi(2)).exp()
}

/// Returns 1 at the origin, decreasing to 0 at radius 1.
fn radial_falloff(point: Vec2) -> f32 {
    (1.0 - point.length_squared()).max(0.0).powi(2)
}

fn angle_in_turns(point: Vec2) -> f32 {
    point.to_angle() / TAU
}

/// Returns noise in polar coordinates, with an angular frequency of `rays` and a low radial frequency.
fn radial_noise(point: Vec2, rays: i32, seed: u32) -> f32 {
    fractal_noise(vec3(angle_in_turns(point), 0.3 * point.length(), 0.37), IVec3::new(rays, 2, 1), 4, seed)
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

/// Applies `count`-fold rotational symmetry: rotates `point` into the sector centered on the X axis.
fn fold_radially(point: Vec2, count: f32) -> Vec2 {
    Vec2::from_angle(((angle_in_turns(point) * count + 0.5).rem_euclid(1.0) - 0.5) * TAU / count)
        * point.length()
}

pub fn glow(point: Vec2) -> f32 {
    radial_falloff(point) / (1.0 + 26.0 * point.length_squared()).powf(1.15)
}

/// A streak that is brightest at the top and tapers downwards.
pub fn spark(point: Vec2) -> f32 {
    let thickness = 0.1 + 0.36 * smoothstep(-1.0, 0.5, point.y);
    gaussian(point.x, thickness)
        * smoothstep(-1.0, 0.5, point.y)
        * radial_falloff(vec2(point.x, (2.0 * point.y - 1.0).max(0.0)))
}

pub fn star(point: Vec2) -> f32 {
    let rays = |point: Vec2, length: f32| {
        let spoke = fold_radially(point, 4.0);
        let remaining = (1.0 - spoke.x / length).max(0.0);
        gaussian(spoke.y, 0.008 + 0.055 * remaining.powi(3)) * remaining * remaining
    };
    rays(point, 1.0) + 0.5 * rays(point.rotate(Vec2::from_angle(PI / 4.0)), 0.45) + 0.6 * glow(point * 1.6)
}

/// A ring with a sharp outer edge and an exponential falloff inwards.
pub fn ring(point: Vec2) -> f32 {
    let inwards = 0.9 - point.length();
    if inwards < 0.0 {
        gaussian(inwards, 0.025)
    } else {
        0.55 * gaussian(inwards, 0.035) + 0.45 * (-9.0 * inwards).exp() * smoothstep(0.7, 0.3, inwards)
    }
}

/// Streaks along X that tile along X, for trails and beams.
pub fn streak(point: Vec2) -> f32 {
    let to_noise_space = |offset: f32| vec3(0.5 * point.x, 0.5 * offset, 0.4);
    let offset = point.y + 0.25 * fractal_noise(to_noise_space(point.y), IVec3::new(3, 2, 1), 2, 3);
    let streaks = smoothstep(-0.35, 0.45, fractal_noise(to_noise_space(offset), IVec3::new(2, 9, 1), 3, 8));
    (0.8 * streaks + 0.45 * gaussian(offset, 0.14)) * radial_falloff(vec2(0.0, point.y))
}

/// Radial rays of random length.
pub fn flash(point: Vec2) -> f32 {
    let length = 0.5 + 1.25 * radial_noise(point, 11, 21);
    let rays = (1.0 - point.length() / length.clamp(0.15, 1.0)).max(0.0).powf(1.6);
    rays * (0.85 + 0.9 * radial_noise(point, 29, 4)) + 0.4 * glow(point)
}

/// A scorch mark decal.
pub fn scorch(point: Vec2) -> f32 {
    let detail_noise = fractal_noise((point / 2.0).extend(0.2), IVec3::new(9, 9, 1), 5, 12);
    smoothstep(0.9, 0.15, point.length() * (1.0 - 0.8 * radial_noise(point, 17, 2)) + 0.5 * detail_noise)
        * smoothstep(1.0, 0.7, point.length())
}

pub fn snowflake(point: Vec2) -> f32 {
    let spoke = fold_radially(point, 6.0).abs();
    let branch_distance = |(x, length): (f32, f32)| {
        distance_to_segment(spoke, vec2(x, 0.0), vec2(x, 0.0) + Vec2::from_angle(PI / 3.0) * length)
    };
    let branch_distances = [(0.22, 0.14), (0.42, 0.26), (0.64, 0.17)].map(branch_distance);
    smoothstep(
        0.055,
        0.025,
        branch_distances.into_iter().fold(distance_to_segment(spoke, Vec2::ZERO, vec2(0.9, 0.0)), f32::min),
    ) + 0.3 * glow(point)
}

/// Circles, three squares, and a ring of random glyphs.
pub fn runes(point: Vec2) -> f32 {
    const GLYPH_COUNT: f32 = 28.0;
    let circles = [0.96, 0.93, 0.74, 0.71, 0.4, 0.36].map(|radius| (point.length() - radius).abs());
    let square =
        |index: f32| (fold_radially(point.rotate(Vec2::from_angle(index * TAU / 12.0)), 4.0).x - 0.502).abs();
    let star = [0.0, 1.0, 2.0].map(square);
    let glyph = (angle_in_turns(point) * GLYPH_COUNT).round().rem_euclid(GLYPH_COUNT) as i32;
    let control_point = |index: i32| {
        let grid_point = (hash_cell(IVec3::new(glyph, index, 0), IVec3::splat(64), 7) * 3.0).floor() - 1.0;
        vec2(
            0.835 + 0.06 * if index < 2 { 1.0 - 2.0 * index as f32 } else { grid_point.x },
            0.045 * grid_point.y + 1e-4 * index as f32,
        )
    };
    let strokes = [0, 1, 2, 3].map(|index| {
        distance_to_segment(fold_radially(point, GLYPH_COUNT), control_point(index), control_point(index + 1))
    });
    let distance = circles.into_iter().chain(star).chain(strokes).fold(1.0, f32::min);
    (smoothstep(0.008, 0.003, distance) + 0.16 * gaussian(distance, 0.018))
        * smoothstep(1.0, 0.98, point.length())
}

/// A leaf with veins. Returns `(brightness, alpha)`.
pub fn leaf(point: Vec2) -> (f32, f32) {
    let offset = point.x - 0.12 * (1.0 - point.y * point.y);
    let width = 0.5 * (PI * ((point.y + 0.85) / 1.8).clamp(0.0, 1.0).powf(0.8)).sin();
    let veins =
        gaussian(offset, 0.025) + 0.4 * gaussian((4.0 * (point.y - offset.abs())).rem_euclid(1.0) - 0.5, 0.1);
    (0.85 + 0.15 * offset.signum() - 0.35 * veins, smoothstep(-0.02, 0.02, width - offset.abs() - 0.02))
}
