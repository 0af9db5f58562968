//! Events from the host to an instance, and from the runtime to the host.

use std::sync::Arc;
use std::time::Duration;

use glam::{Vec3, Vec4};

use crate::runtime::ids::{EffectId, InstanceId};

/// The attributes of a named event, in world space. Children inherit them as they would a particle's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payload {
    /// `None` uses the position of the instance.
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    pub normal: Vec3,
    pub color: Vec4,
    pub size: f32,
}

impl Default for Payload {
    fn default() -> Self {
        Self { position: None, velocity: Vec3::ZERO, normal: Vec3::Y, color: Vec4::ONE, size: 1.0 }
    }
}

impl Payload {
    /// Returns the default payload at a position.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: Some(position.into()), ..Self::default() }
    }
}

/// A notification for the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    Reported(Occurrence),
    /// `count` events named `name` did not fit in the effect's readback queue.
    Lost {
        effect: EffectId,
        name: Arc<str>,
        count: u32,
    },
    /// The instance has ended, because it can have no more particles or its effect failed to load. A
    /// killed instance does not finish.
    Finished(InstanceId),
    /// The instance exceeded the budget, and has been killed.
    Evicted(InstanceId),
}

/// An event that reached a Report to Game node, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    pub instance: InstanceId,
    pub name: Arc<str>,
    /// On the instance's clock.
    pub time: Duration,
    pub position: Vec3,
    pub velocity: Vec3,
    pub normal: Vec3,
    /// For a collision, the speed into the surface.
    pub speed: f32,
}
