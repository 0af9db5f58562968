//! How far an effect has got through its frame plan.

use std::collections::VecDeque;

use glam::Vec3;

use crate::program::abi::Vector;
use crate::runtime::instances::{FramePlan, FrameSetup, StepBatch, shift_inputs};
use crate::runtime::memory::InputLayout;

#[derive(Clone, Default)]
pub struct FrameProgress {
    /// Set until the plan has been started.
    pub setup: Option<FrameSetup>,
    /// The batches that have not been started.
    pub queued: VecDeque<StepBatch>,
    /// The batch that was started last. Drawing uses its schedules.
    pub current: StepBatch,
    pub completed_steps: u32,
    /// The value of `EffectParams::frame` for `current`.
    pub frame: u32,
    /// The instance inputs that `current` runs with.
    pub inputs: Vec<Vector>,
}

impl FrameProgress {
    pub fn begin(&mut self, plan: FramePlan) {
        self.setup = Some(plan.setup);
        self.queued.extend(plan.prewarm.into_iter().chain(plan.steps));
    }

    /// Returns the number of steps of the current batch that have not been prepared.
    pub fn remaining_steps(&self) -> u32 {
        self.current.step_count - self.completed_steps
    }

    /// Returns true if any step of the plan has not been prepared.
    pub fn has_pending_steps(&self) -> bool {
        self.remaining_steps() > 0 || self.queued.iter().any(|batch| batch.step_count > 0)
    }

    /// Returns true if all of the plan has been prepared.
    pub fn is_complete(&self) -> bool {
        self.setup.is_none() && self.queued.is_empty() && self.remaining_steps() == 0
    }

    /// Discards what has not been prepared.
    pub fn cancel(&mut self) {
        (self.setup, self.completed_steps) = (None, self.current.step_count);
        self.queued.clear();
    }

    pub fn shift_origin(&mut self, layout: InputLayout, offset: Vec3) {
        shift_inputs(&mut self.inputs, layout, offset);
        for batch in self.queued.iter_mut().chain([&mut self.current]) {
            batch.inputs.iter_mut().for_each(|inputs| shift_inputs(inputs, layout, offset));
            batch.host_events.iter_mut().for_each(|event| event.position += offset);
        }
    }
}
