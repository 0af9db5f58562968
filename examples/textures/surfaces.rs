//! Greyscale textures for props to tint. Each function returns `(brightness, alpha)`.

use faisca::glam::{IVec3, Vec2, vec2};

use crate::noise::{fractal_noise, hash_cell, smoothstep};

/// A seamless 4 × 4 grid of tiles with grout lines.
pub fn tiles(point: Vec2) -> (f32, f32) {
    let tile_point = (point + 1.0) * 2.0;
    let tile_shade = hash_cell(tile_point.floor().extend(0.0).as_ivec3(), IVec3::new(4, 4, 1), 31).x;
    let stain = fractal_noise((tile_point / 4.0).extend(0.3), IVec3::new(6, 6, 1), 4, 32);
    let face = smoothstep(0.485, 0.455, (tile_point.fract() - 0.5).abs().max_element());
    ((0.22 + face * (0.45 + 0.3 * tile_shade)) * (1.0 + 0.2 * stain), 1.0)
}

/// The side of a crate: boards, behind a frame and a brace.
pub fn boards(point: Vec2) -> (f32, f32) {
    let wood = |u: f32, v: f32, board: i32| {
        let grain =
            fractal_noise(vec2(0.1 * u + 0.37 * board as f32, v).extend(0.6), IVec3::new(8, 14, 1), 4, 33);
        (0.7 + 0.25 * hash_cell(IVec3::X * board, IVec3::splat(64), 34).x) * (1.0 + 0.5 * grain)
    };
    let (frame_distance, brace_distance) =
        (0.74 - point.abs().max_element(), (point.x - point.y).abs() - 0.17);
    let board_coordinate = (point.y + 0.74) / 0.37;
    let face = match point.abs() {
        extent if extent.y > 0.74 => wood(point.x, point.y, 10),
        extent if extent.x > 0.74 => wood(point.y, point.x, 11),
        _ if brace_distance < 0.0 => {
            wood(point.x + point.y, 0.7 * (point.x - point.y), 12)
                * (0.4 + 0.6 * smoothstep(0.0, 0.04, frame_distance))
        }
        _ => {
            let shade = smoothstep(-0.04, 0.1, frame_distance.min(brace_distance))
                * smoothstep(0.52, 0.44, (board_coordinate.fract() - 0.5).abs());
            wood(point.x, point.y, board_coordinate as i32) * (0.1 + 0.62 * shade)
        }
    };
    (face * (0.6 + 0.4 * smoothstep(1.0, 0.96, point.abs().max_element())), 1.0)
}
