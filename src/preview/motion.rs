//! Motion paths for previewing an effect that is attached to a moving object.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};

use crate::runtime::Transform;

/// The transform of an instance over time. Radii are in metres, and speeds in metres per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// A fixed position.
    At(Vec3),
    /// A circle about the Y axis, with the local X axis along the direction of travel.
    Circle { radius: f32, speed: f32 },
    /// A sinusoidal oscillation along X. `speed` is the peak speed.
    Sweep { radius: f32, speed: f32 },
}

impl Default for Motion {
    fn default() -> Self {
        Self::At(Vec3::ZERO)
    }
}

impl Motion {
    pub fn is_path(self) -> bool {
        !matches!(self, Self::At(_))
    }

    pub fn transform_at(self, seconds: f64) -> Transform {
        let angle = |radius: f32, speed: f32| (seconds * f64::from(speed / radius.max(1e-3)) % TAU) as f32;
        match self {
            Self::At(position) => Transform::at(position),
            Self::Circle { radius, speed } => {
                let rotation = Quat::from_rotation_y(angle(radius, speed));
                Transform { rotation, ..Transform::at(rotation * Vec3::Z * radius) }
            }
            Self::Sweep { radius, speed } => Transform::at(Vec3::X * radius * angle(radius, speed).sin()),
        }
    }
}
