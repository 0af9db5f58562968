//! Computes the camera and lighting part of the `View` uniform.

use glam::{UVec2, Vec2, Vec4};

use crate::program::abi;
use crate::runtime::types::{Camera, Lighting, Viewport};

/// `depth_sign` is 1 if nearer depths are smaller, and -1 otherwise. The members that describe the target's
/// textures are left at 0.
pub fn compute_view_uniform(
    camera: &Camera,
    lighting: Lighting,
    viewport: Viewport,
    depth_sign: f32,
) -> abi::View {
    let (projection, size) = (camera.view_to_clip, UVec2::from(viewport.size));
    let (view_to_world, clip_to_view) = (camera.world_to_view.inverse(), projection.inverse());
    let is_perspective = projection.z_axis.w != 0.0;
    // A right-handed camera looks along -Z, and a left-handed one along +Z.
    let forward_sign =
        if is_perspective { projection.z_axis.w } else { projection.z_axis.z * depth_sign }.signum();
    let to_direction = |axis: Vec4| axis.truncate().normalize_or_zero().extend(0.0);
    abi::View {
        world_to_clip: camera.world_to_clip(),
        right: to_direction(view_to_world.x_axis),
        up: to_direction(view_to_world.y_axis),
        forward: to_direction(view_to_world.z_axis * forward_sign),
        eye: view_to_world.w_axis.with_w(is_perspective.into()),
        depth_to_distance: Vec4::new(
            clip_to_view.z_axis.z * forward_sign,
            clip_to_view.w_axis.z * forward_sign,
            clip_to_view.z_axis.w,
            clip_to_view.w_axis.w,
        ),
        sun_direction: to_direction(lighting.towards_sun.extend(0.0)),
        sun: lighting.sun.extend(0.0),
        sky: lighting.sky.extend(0.0),
        ground: lighting.ground.extend(0.0),
        pixels_per_metre: Vec2::new(projection.x_axis.x, projection.y_axis.y).abs() * size.as_vec2() / 2.0,
        size,
        tiles_across: size.x.div_ceil(abi::SPLAT_TILE_SIZE),
        viewport_origin: viewport.origin.into(),
        ..abi::View::default()
    }
}
