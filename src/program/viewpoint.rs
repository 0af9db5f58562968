//! The camera that is saved with an effect.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::serde_vector;

/// A perspective camera that looks at a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    #[serde(with = "serde_vector")]
    pub eye: Vec3,
    #[serde(with = "serde_vector")]
    pub target: Vec3,
    /// The vertical field of view, in degrees.
    pub fov: f32,
}

/// Why a [`Viewpoint`] defines no camera.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ViewpointError {
    #[error("the camera's eye is {eye} and its target is {target}; they must be finite, and apart")]
    InvalidDirection { eye: Vec3, target: Vec3 },
    #[error("the camera's field of view is {0} degrees; it must be from 1 to 179")]
    InvalidFieldOfView(f32),
}

impl Viewpoint {
    /// Checks that the viewpoint defines a view direction and a projection.
    pub fn validate(&self) -> Result<(), ViewpointError> {
        if !(self.eye - self.target).length().is_normal() {
            Err(ViewpointError::InvalidDirection { eye: self.eye, target: self.target })
        } else if !(1.0..=179.0).contains(&self.fov) {
            Err(ViewpointError::InvalidFieldOfView(self.fov))
        } else {
            Ok(())
        }
    }
}
