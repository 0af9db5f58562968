//! The GPU work of one frame of one effect, as data. A plan is a snapshot: later changes to the instances
//! belong to the next frame.

use super::step_schedule::StepSchedule;
use crate::capacity::RequiredCapacity;
use crate::program::abi::{HostEvent, Vector};
use crate::runtime::memory::Capacities;

#[derive(Clone, Default)]
pub struct FramePlan {
    pub setup: FrameSetup,
    /// The steps of the instances that are new in this frame.
    pub prewarm: Option<StepBatch>,
    /// `None` if the effect has no instances. It can have 0 steps.
    pub steps: Option<StepBatch>,
}

/// What precedes the frame's steps.
#[derive(Clone, Default)]
pub struct FrameSetup {
    /// Whether all particles and instance rows are removed.
    pub clears_state: bool,
    /// Whether these are the first steps since the effect had no instances.
    pub is_first_frame: bool,
    /// Set if the buffers must be resized.
    pub capacities: Option<Capacities>,
    /// Set if the frame has steps.
    pub required: Option<RequiredCapacity>,
}

/// Consecutive steps that share their inputs.
#[derive(Clone, Default)]
pub struct StepBatch {
    pub is_prewarm: bool,
    /// Of the instances that have no schedule of their own.
    pub shared_schedule: StepSchedule,
    /// The schedule of each row. Empty if all rows use `shared_schedule`.
    pub row_schedules: Vec<StepSchedule>,
    /// The largest step count of any row.
    pub step_count: u32,
    /// The encoded instance inputs. `None` if those of the previous batch still apply.
    pub inputs: Option<Vec<Vector>>,
    pub host_events: Vec<HostEvent>,
}

impl StepBatch {
    /// Returns the schedule of a row of the host's table.
    pub fn row_schedule(&self, row: u32) -> StepSchedule {
        self.row_schedules.get(row as usize).copied().unwrap_or(self.shared_schedule)
    }
}
