//! The capacity that all the instances of an effect require together.

use super::bounds::CapacityBounds;
use crate::program::Program;

/// The sum of the [`CapacityBounds`] of some instances.
#[derive(Clone, Debug, PartialEq)]
pub struct RequiredCapacity {
    pub layers: Vec<LayerRequirement>,
    pub event_queues: Vec<EventQueueRequirement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayerRequirement {
    pub max_alive: u64,
    /// The number of instances that set a `max_alive` limit on the layer.
    pub limited_count: u64,
}

/// In records.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EventQueueRequirement {
    pub per_step: u64,
    pub per_frame: u64,
}

impl RequiredCapacity {
    /// Returns the requirement of no instances.
    pub fn zero(program: &Program) -> Self {
        Self {
            layers: vec![LayerRequirement::default(); program.layers.len()],
            event_queues: vec![EventQueueRequirement::default(); program.event_queues.len()],
        }
    }

    /// Returns the requirement of `count` instances with default parameters.
    pub fn for_instances(program: &Program, count: u32) -> Self {
        let mut required = Self::zero(program);
        required.combine(&CapacityBounds::of(program), |_, each| each.saturating_mul(count.into()));
        required
    }

    /// Returns the larger of each requirement. `limited_count` is that of `self`.
    pub fn max(&self, other: &Self) -> Self {
        let layers = (self.layers.iter().zip(&other.layers))
            .map(|(a, b)| LayerRequirement { max_alive: a.max_alive.max(b.max_alive), ..*a });
        let event_queues =
            self.event_queues.iter().zip(&other.event_queues).map(|(a, b)| EventQueueRequirement {
                per_step: a.per_step.max(b.per_step),
                per_frame: a.per_frame.max(b.per_frame),
            });
        Self { layers: layers.collect(), event_queues: event_queues.collect() }
    }

    pub fn add(&mut self, bounds: &CapacityBounds) {
        self.combine(bounds, u64::saturating_add);
    }

    pub fn subtract(&mut self, bounds: &CapacityBounds) {
        self.combine(bounds, u64::saturating_sub);
    }

    fn combine(&mut self, bounds: &CapacityBounds, operation: impl Fn(u64, u64) -> u64) {
        for (required, bounds) in self.layers.iter_mut().zip(&bounds.layers) {
            required.max_alive = operation(required.max_alive, bounds.max_alive);
            required.limited_count = operation(required.limited_count, bounds.is_limited.into());
        }
        for (required, bounds) in self.event_queues.iter_mut().zip(&bounds.event_queues) {
            required.per_step = operation(required.per_step, bounds.per_step);
            required.per_frame = operation(required.per_frame, bounds.per_frame);
        }
    }
}
