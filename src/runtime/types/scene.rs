//! The host's camera, lights and colliders.

use glam::{Mat4, Quat, Vec3};

/// A perspective or orthographic camera, with depth from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub world_to_view: Mat4,
    pub view_to_clip: Mat4,
}

impl Camera {
    pub(crate) fn world_to_clip(&self) -> Mat4 {
        self.view_to_clip * self.world_to_view
    }

    pub(crate) fn position(&self) -> Vec3 {
        self.world_to_view.inverse().w_axis.truncate()
    }
}

/// The directional and ambient light on meshes and lit sprites. Colours are those of a white surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    pub towards_sun: Vec3,
    pub sun: Vec3,
    /// The ambient light on surfaces that face up.
    pub sky: Vec3,
    /// The ambient light on surfaces that face down.
    pub ground: Vec3,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            towards_sun: Vec3::new(-0.5, 0.75, 0.43),
            sun: Vec3::new(0.8, 0.76, 0.68),
            sky: Vec3::new(0.28, 0.32, 0.4),
            ground: Vec3::splat(0.12),
        }
    }
}

/// A point light. At a distance d it gives `color · (1 − d² / range²)² / (d² + radius²)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    pub range: f32,
    pub color: Vec3,
    pub radius: f32,
}

/// A host collider for Game Colliders nodes, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Quat,
    /// The velocity of its surface in a collision.
    pub velocity: Vec3,
}

/// The shape of a [`Collider`], centred on its position, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    Sphere {
        radius: f32,
    },
    Box {
        size: Vec3,
    },
    /// Along Y. `height` includes both caps.
    Capsule {
        radius: f32,
        height: f32,
    },
    /// The half-space below Y = 0.
    Plane,
}

impl Collider {
    /// Returns a collider with no rotation and no velocity.
    pub fn new(shape: Shape, position: impl Into<Vec3>) -> Self {
        Self { shape, position: position.into(), rotation: Quat::IDENTITY, velocity: Vec3::ZERO }
    }
}
