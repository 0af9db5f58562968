//! Encodes the instance inputs that the schedule kernel reads.

use glam::Vec3;

use super::state::{InstanceState, Lifecycle};
use super::step_schedule::StepSchedule;
use crate::program::Program;
use crate::program::abi::{
    INACTIVE, InstanceInput, PLAYING, Record, STOPPED, SubsystemLimits, UNLIMITED_STEPS, Vector,
};
use crate::runtime::memory::InputLayout;

/// Returns the input of each row, in the layout of [`InputLayout`]. For a prewarm, only new instances have
/// steps, and no instance sees its host events yet.
pub(super) fn encode_inputs(program: &Program, rows: &[InstanceState], is_prewarm: bool) -> Vec<Vector> {
    let mut inputs = Vec::with_capacity(rows.len() * InputLayout::new(program).length as usize);
    let to_steps = |seconds: f64| {
        (seconds * f64::from(program.step_rate) + 1.0).ceil().min(UNLIMITED_STEPS.into()) as u32
    };
    for instance in rows {
        let schedule = match is_prewarm {
            true => Some(StepSchedule::for_prewarm(instance.pending_prewarm_steps(program))),
            false => instance.own_schedule,
        };
        let input = InstanceInput {
            start_clock: instance.clock as u32,
            seed: instance.seed,
            state: match instance.lifecycle {
                Lifecycle::Free | Lifecycle::PendingRemoval => INACTIVE,
                Lifecycle::Playing => PLAYING,
                Lifecycle::Stopped { .. } => STOPPED,
            },
            generation: instance.generation,
            schedule: schedule.unwrap_or_default().frame,
            has_own_schedule: schedule.is_some().into(),
            previous_pose: instance.previous_transform.to_pose(),
            pose: instance.transform.to_pose(),
            opacity: instance.opacity(),
            lod_reduction: 1.0 - instance.lod_factor,
            teleport_count: instance.teleport_count,
            ..InstanceInput::default()
        };
        inputs.extend_from_slice(input.as_vectors());
        // A free row can hold the values of an earlier program.
        let read_parameter = |index: usize| instance.parameters.get(index).copied().unwrap_or_default();
        inputs.extend((0..program.parameters.len()).map(read_parameter).map(bytemuck::cast::<_, Vector>));
        for table in 1..program.tables.len() {
            let span = instance.bounds.spans.tables.get(table).copied().unwrap_or_default();
            let limits = SubsystemLimits {
                spawn_steps: to_steps(span.last_birth),
                tail_steps: to_steps(span.tail),
                spawns_until_stopped: span.spawn_duration.is_infinite().into(),
                ..SubsystemLimits::default()
            };
            inputs.extend_from_slice(limits.as_vectors());
        }
        let serials: &[u32] = if is_prewarm { &[] } else { &instance.host_events.last_serials };
        let read_serials =
            |first: usize| std::array::from_fn(|index| serials.get(first + index).copied().unwrap_or(0));
        inputs.extend((0..program.event_names.len()).step_by(4).map(read_serials));
    }
    inputs
}

/// Adds `offset` to the positions in encoded inputs.
pub fn shift_inputs(inputs: &mut [Vector], layout: InputLayout, offset: Vec3) {
    for vectors in inputs.chunks_exact_mut(layout.length as usize) {
        let mut input = InstanceInput::read(vectors);
        input.previous_pose.origin += offset;
        input.pose.origin += offset;
        vectors[..InstanceInput::VECTOR_COUNT as usize].copy_from_slice(input.as_vectors());
    }
}
