//! The spawn rates and lifetimes of a layer, from which its capacity is computed.

use serde::{Deserialize, Serialize};

use super::events::ActivationTriggers;
use super::value_range::RangeId;

/// The inputs of the capacity analysis for one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpawnInfo {
    pub sources: Vec<SpawnSource>,
    /// In seconds.
    pub lifetime: RangeId,
    /// Values that can end a life early when they are above 0.
    pub kills: Vec<RangeId>,
    /// For each collider, a value that is above 0 if an impact kills the particle.
    pub kills_on_impact: Vec<RangeId>,
    /// 0 sets no limit.
    pub max_alive: RangeId,
    pub activation: ActivationTriggers,
}

/// Where a layer's births come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpawnSource {
    Scheduled(Spawner),
    /// `queue` is an index into [`Program::event_queues`](super::Program::event_queues).
    Events {
        queue: usize,
        births_per_event: RangeId,
    },
}

/// A node that spawns on its scope's clock: at a rate, in bursts, or both. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawner {
    pub start_time: RangeId,
    /// Births per second.
    pub rate: RangeId,
    /// How long `rate` applies; 0 is unlimited.
    pub duration: RangeId,
    pub burst_size: RangeId,
    /// 0 is unlimited.
    pub burst_count: RangeId,
    pub burst_interval: RangeId,
}

impl SpawnInfo {
    /// Returns the number of [`SpawnSource::Scheduled`] sources.
    pub fn spawner_count(&self) -> u32 {
        self.sources.iter().filter(|source| matches!(source, SpawnSource::Scheduled(_))).count() as u32
    }

    /// Returns the indices of the event queues that spawn particles of the layer.
    pub fn input_queues(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().filter_map(|source| match *source {
            SpawnSource::Events { queue, .. } => Some(queue),
            SpawnSource::Scheduled(_) => None,
        })
    }
}
