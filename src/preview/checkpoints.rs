//! The checkpoints of a timeline, evenly spaced within a memory budget.

use std::time::Duration;

use super::playback::Playback;
use crate::runtime::{Checkpoint, InstanceId};

const MIN_SPACING: Duration = Duration::from_millis(400);
const MAX_CHECKPOINTS: usize = 128;

pub(super) struct CheckpointEntry {
    pub time: Duration,
    pub instance: InstanceId,
    pub state: Checkpoint,
}

/// Saved simulation states. When they exceed the budget, the spacing between them doubles.
pub struct Checkpoints {
    /// The maximum total size, in bytes of GPU memory.
    pub budget: u64,
    /// Sorted by time.
    entries: Vec<CheckpointEntry>,
    spacing: Duration,
    /// True if a single checkpoint exceeded `budget` or could not be created. `clear` resets it.
    is_disabled: bool,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self { budget: 512 << 20, entries: Vec::new(), spacing: MIN_SPACING, is_disabled: false }
    }
}

impl Checkpoints {
    pub fn gpu_bytes(&self) -> u64 {
        self.entries.iter().map(|entry| entry.state.gpu_bytes()).sum()
    }

    pub fn times(&self) -> impl Iterator<Item = Duration> {
        self.entries.iter().map(|entry| entry.time)
    }

    pub(super) fn is_enabled(&self) -> bool {
        !self.is_disabled
    }

    pub(super) fn clear(&mut self) {
        *self = Self { budget: self.budget, ..Self::default() };
    }

    pub(super) fn discard_after(&mut self, time: Duration) {
        self.entries.retain(|entry| entry.time <= time);
    }

    pub(super) fn find_latest(&self, max_time: Duration) -> Option<&CheckpointEntry> {
        self.entries.iter().rfind(|entry| entry.time <= max_time)
    }

    /// Saves the current state of `playback`, unless a checkpoint exists within `spacing` of its time.
    pub(super) fn save_if_due(&mut self, playback: &Playback) {
        let Playback { runtime, effect, instance, time, .. } = playback;
        let is_within_spacing = |entry: &CheckpointEntry| {
            entry.time.abs_diff(*time) < self.spacing && (entry.time <= *time || !time.is_zero())
        };
        if self.is_disabled || self.entries.iter().any(is_within_spacing) {
            return;
        }
        let size = runtime.checkpoint_bytes(*effect);
        let state = (size <= self.budget).then(|| runtime.checkpoint(*effect).ok()).flatten();
        self.is_disabled = state.is_none();
        let index = self.entries.partition_point(|entry| entry.time < *time);
        self.entries.splice(
            index..index,
            state.map(|state| CheckpointEntry { time: *time, instance: *instance, state }),
        );
        while self.gpu_bytes() > self.budget || self.entries.len() > MAX_CHECKPOINTS {
            self.spacing *= 2;
            let mut previous_time: Option<Duration> = None;
            self.entries.retain(|entry| {
                let is_retained =
                    previous_time.is_none_or(|previous_time| entry.time - previous_time >= self.spacing);
                previous_time = if is_retained { Some(entry.time) } else { previous_time };
                is_retained
            });
            self.entries.truncate(if self.entries[0].state.gpu_bytes() > self.budget {
                0
            } else {
                MAX_CHECKPOINTS
            });
        }
    }
}
