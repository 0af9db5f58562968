//! An orbit camera.

use glam::camera::rh;
use glam::{Quat, Vec2, Vec3};

use crate::program::Viewpoint;
use crate::runtime::Camera;

/// The viewpoint for an effect that has no saved camera and no particles to frame.
pub const DEFAULT_VIEWPOINT: Viewpoint =
    Viewpoint { eye: Vec3::new(0.0, 2.5, 7.0), target: Vec3::new(0.0, 1.5, 0.0), fov: 45.0 };

/// Returns the camera's right, up and forward unit vectors.
pub(super) fn compute_basis(viewpoint: &Viewpoint) -> [Vec3; 3] {
    let forward = (viewpoint.target - viewpoint.eye).normalize_or(Vec3::NEG_Z);
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    [right, right.cross(forward), forward]
}

pub(super) fn compute_near_distance(viewpoint: &Viewpoint) -> f32 {
    viewpoint.eye.distance(viewpoint.target) / 200.0
}

/// Returns the view and projection matrices for an image of `width` × `height` pixels.
pub fn compute_camera(viewpoint: &Viewpoint, [width, height]: [u32; 2]) -> Camera {
    let near = compute_near_distance(viewpoint);
    Camera {
        world_to_view: rh::view::look_at_mat4(viewpoint.eye, viewpoint.target, compute_basis(viewpoint)[1]),
        view_to_clip: rh::proj::directx::perspective_infinite(
            viewpoint.fov.to_radians(),
            width as f32 / height as f32,
            near,
        ),
    }
}

/// Rotates the eye about the target by `angles`: yaw and pitch, in radians. Pitch is clamped to ±1.55.
pub fn orbit(viewpoint: &mut Viewpoint, angles: Vec2) {
    let [right, _, forward] = compute_basis(viewpoint);
    let pitch = (-forward.y).clamp(-1.0, 1.0).asin();
    let pitch_change = (pitch + angles.y).clamp(-1.55, 1.55) - pitch;
    let rotation = Quat::from_rotation_y(-angles.x) * Quat::from_axis_angle(right, -pitch_change);
    viewpoint.eye = viewpoint.target + rotation * (viewpoint.eye - viewpoint.target);
}

/// Translates the camera so that the scene moves right and down by `screen_offset`, in image heights.
pub fn pan(viewpoint: &mut Viewpoint, screen_offset: Vec2) {
    let [right, up, _] = compute_basis(viewpoint);
    let height = 2.0 * viewpoint.eye.distance(viewpoint.target) * (viewpoint.fov.to_radians() / 2.0).tan();
    let world_offset = (up * screen_offset.y - right * screen_offset.x) * height;
    (viewpoint.eye, viewpoint.target) = (viewpoint.eye + world_offset, viewpoint.target + world_offset);
}

/// Divides the distance from the eye to the target by `factor`, within 0.02 m to 20 km.
pub fn zoom(viewpoint: &mut Viewpoint, factor: f32) {
    viewpoint.eye =
        viewpoint.target + ((viewpoint.eye - viewpoint.target) / factor).clamp_length(0.02, 20_000.0);
}
