//! Limits on the number of steps in one submission and in one event readback.

use super::gpu_effect::GpuEffect;
use crate::program::{MAX_FRAME_DURATION, Program};

/// The work of one effect in one submission, in steps of one free particle. It keeps a submission well
/// below the time after which the system resets the GPU.
const MAX_WORK_PER_SUBMISSION: u64 = 1 << 25;
/// Bounds the memory of the recorded commands.
const MAX_STEPS_PER_SUBMISSION: u64 = 256;
/// The work of one neighbour pass and of one all-pairs query, for each slot.
const NEIGHBOUR_PASS_WORK: u32 = 16;
const ALL_PAIRS_WORK: u32 = 1024;

/// Returns the number of steps of the longest frame at a time scale of 1. Readback queues hold the events
/// of that many steps.
pub fn compute_steps_per_frame(program: &Program) -> u32 {
    (MAX_FRAME_DURATION.as_secs_f64() * f64::from(program.step_rate)).ceil() as u32 + 1
}

/// Returns the number of steps of `effect` that one submission can contain, which is at least one frame's.
pub fn compute_steps_per_submission(effect: &GpuEffect) -> u32 {
    let program = &effect.program;
    let estimate_work = |layer: usize| {
        let group = program.find_fluid_group(layer).map(|group| &program.fluid_groups[group]);
        let queries = program.layers[layer].queries;
        let neighbour_passes =
            group.map_or(0, |group| group.round_count * group.substep_count) + u32::from(queries.near);
        let work_per_slot =
            1 + NEIGHBOUR_PASS_WORK * neighbour_passes + ALL_PAIRS_WORK * u32::from(queries.all_pairs);
        u64::from(effect.slot_count(layer)) * u64::from(work_per_slot)
    };
    let work_per_step: u64 = (0..program.layers.len()).map(estimate_work).sum();
    ((MAX_WORK_PER_SUBMISSION / work_per_step.max(1)).min(MAX_STEPS_PER_SUBMISSION) as u32)
        .max(compute_steps_per_frame(program))
}
