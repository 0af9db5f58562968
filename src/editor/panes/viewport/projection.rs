//! Converts between world space and viewport coordinates.

use eframe::egui::{self, Pos2, Rect, Stroke, vec2};
use glam::{Mat4, Vec3, Vec4};

use crate::preview::compute_camera;
use crate::program::Viewpoint;

/// In meters.
const NEAR_PLANE: f32 = 0.01;

pub struct ViewportProjection {
    pub eye: Vec3,
    pub right: Vec3,
    world_to_clip: Mat4,
    /// Screen points per meter at a distance of 1 m.
    focal_length: f32,
    rect: Rect,
}

impl ViewportProjection {
    pub fn new(viewpoint: &Viewpoint, rect: Rect) -> Self {
        let camera =
            compute_camera(viewpoint, [rect.width(), rect.height()].map(|side| side.max(1.0) as u32));
        Self {
            eye: viewpoint.eye,
            right: camera.world_to_view.row(0).truncate(),
            world_to_clip: camera.view_to_clip * camera.world_to_view,
            focal_length: camera.view_to_clip.y_axis.y * rect.height() / 2.0,
            rect,
        }
    }

    fn to_clip(&self, point: Vec3) -> Vec4 {
        self.world_to_clip * point.extend(1.0)
    }

    fn clip_to_screen(&self, clip: Vec4) -> Pos2 {
        self.rect.center() + vec2(clip.x, -clip.y) / clip.w * self.rect.size() / 2.0
    }

    /// Returns `None` if `point` is behind the near plane.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        Some(self.to_clip(point))
            .filter(|clip| clip.w > NEAR_PLANE)
            .map(|clip| self.clip_to_screen(clip))
            .filter(|position| position.is_finite())
    }

    pub fn meters_per_point(&self, position: Vec3) -> f32 {
        self.to_clip(position).w.max(NEAR_PLANE) / self.focal_length
    }

    pub fn intersect_plane(&self, pointer: Pos2, origin: Vec3, normal: Vec3) -> Option<Vec3> {
        let offset = (pointer - self.rect.center()) / self.focal_length;
        let forward = self.world_to_clip.row(3).truncate();
        let ray = forward + self.right * offset.x - self.right.cross(forward) * offset.y;
        let distance = (origin - self.eye).dot(normal) / ray.dot(normal);
        (distance.is_finite() && distance > 0.0).then(|| self.eye + ray * distance)
    }

    /// Returns the `t` for which `origin + t * step` is under `pointer`.
    pub fn project_onto_line(&self, pointer: Pos2, origin: Vec3, step: Vec3) -> Option<f32> {
        let plane_normal = (origin - self.eye).reject_from(step).try_normalize()?;
        Some(
            (self.intersect_plane(pointer, origin, plane_normal)? - origin).dot(step) / step.length_squared(),
        )
    }

    /// Draws the polyline through `points`, clipped to the near plane.
    pub fn paint_polyline(&self, painter: &egui::Painter, points: &[Vec3], stroke: Stroke) {
        for pair in points.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|point| self.to_clip(point));
            let clip_to_near_plane = |endpoint: Vec4, other: Vec4| {
                if endpoint.w < NEAR_PLANE {
                    endpoint.lerp(other, (NEAR_PLANE - endpoint.w) / (other.w - endpoint.w))
                } else {
                    endpoint
                }
            };
            let ends =
                [clip_to_near_plane(a, b), clip_to_near_plane(b, a)].map(|clip| self.clip_to_screen(clip));
            if a.w.max(b.w) > NEAR_PLANE && ends.iter().all(|end| end.is_finite()) {
                painter.line_segment(ends, stroke);
            }
        }
    }
}
