//! Profiling results.

use std::time::Duration;

/// The category of a timed GPU pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// Holds an index into the layers of its effect's program.
    Simulating(usize),
    Drawing(usize),
    /// Scheduling, scans and sorts.
    Shared,
}

/// The CPU time of rigid bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BodyTimes {
    /// Spent waiting for the GPU to finish the previous step.
    pub waiting: Duration,
    /// Spent in rapier.
    pub solving: Duration,
    /// Spent copying births, forces and poses between rapier and the GPU.
    pub exchanging: Duration,
}

impl std::ops::Add for BodyTimes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            waiting: self.waiting + other.waiting,
            solving: self.solving + other.solving,
            exchanging: self.exchanging + other.exchanging,
        }
    }
}
