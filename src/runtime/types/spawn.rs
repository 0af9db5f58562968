//! The initial state and the transform of an instance.

use std::time::Duration;

use glam::{Quat, Vec3, Vec4};

use crate::program::abi::Pose;

/// The position, rotation and scale of an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    /// Scales lengths, speeds and accelerations equally, so that the effect keeps its timing.
    pub scale: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: 1.0 }
    }
}

impl Transform {
    /// Returns a translation with no rotation and a scale of 1.
    pub fn at(translation: impl Into<Vec3>) -> Self {
        Self { translation: translation.into(), ..Self::default() }
    }

    pub(crate) fn to_pose(self) -> Pose {
        let rotation = Vec4::from(self.rotation).normalize_or(Vec4::W);
        Pose { origin: self.translation, scale: self.scale, rotation }
    }
}

/// How an instance starts.
///
/// ```
/// # use faisca::runtime::Spawn;
/// let burning = Spawn { prewarm: std::time::Duration::from_secs(3), ..Spawn::at([4.0, 0.0, 1.0]).with_seed(7) };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spawn {
    pub transform: Transform,
    /// The same seed gives the same particles. With `None`, each instance gets a different seed.
    pub seed: Option<u32>,
    /// The initial value of its clock, rounded to a step. The time before it is skipped, not simulated.
    pub clock: Duration,
    /// The time that is simulated before it is first drawn, in addition to the effect's own prewarm. The
    /// next update simulates all of it, up to an hour.
    pub prewarm: Duration,
    /// Under a budget, instances with a higher priority are kept first.
    pub priority: i32,
}

impl Spawn {
    /// Returns the default options at a position.
    pub fn at(translation: impl Into<Vec3>) -> Self {
        Self { transform: Transform::at(translation), ..Self::default() }
    }

    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }
}
