//! Advances the clocks of an effect's instances, and plans the frame's steps and capacities.

use std::time::Duration;

use glam::Vec3;

use super::frame_plan::{FramePlan, FrameSetup, StepBatch};
use super::inputs::encode_inputs;
use super::state::Lifecycle;
use super::step_schedule::StepSchedule;
use super::table::InstanceTable;
use crate::capacity::RequiredCapacity;
use crate::runtime::ids::InstanceHandle;
use crate::runtime::memory::{Capacities, CapacityRequest, ShrinkPolicy};

/// What a plan depends on, apart from the instances.
#[derive(Clone, Copy)]
pub struct FrameInputs<'a> {
    pub elapsed: Duration,
    /// The position of the camera that levels of detail are measured from.
    pub eye: Option<Vec3>,
    /// The number of instances for which the host has reserved capacity.
    pub reserved_count: u32,
    pub capacities: &'a Capacities,
    pub max_buffer_size: u64,
}

#[derive(Clone, Default)]
pub struct FramePlanner {
    /// The shared schedule of the last frame. `None` while the effect has no instances.
    schedule: Option<StepSchedule>,
    reserved_count: u32,
    /// The requirement of `reserved_count` instances.
    reserved: Option<RequiredCapacity>,
    shrink_policy: ShrinkPolicy,
}

impl FramePlanner {
    /// Returns true if the last frame had instances.
    pub fn is_playing(&self) -> bool {
        self.schedule.is_some()
    }

    /// Discards the observations that depend on the program's constants or on the pools' contents.
    pub fn reset_shrinking(&mut self) {
        self.shrink_policy.reset();
    }

    /// Takes the clock of `snapshot`, and keeps the reservation.
    pub fn restore(&mut self, snapshot: &Self) {
        self.schedule = snapshot.schedule;
        self.reset_shrinking();
    }

    /// Advances `table` by `inputs.elapsed`, and returns the GPU work that does the same.
    pub fn plan_frame(&mut self, table: &mut InstanceTable, inputs: FrameInputs<'_>) -> FramePlan {
        let has_new_reservation =
            std::mem::replace(&mut self.reserved_count, inputs.reserved_count) != inputs.reserved_count;
        if has_new_reservation {
            self.reserved = Some(RequiredCapacity::for_instances(&table.program, inputs.reserved_count));
        }
        let mut setup =
            FrameSetup { clears_state: std::mem::take(&mut table.needs_clear), ..FrameSetup::default() };
        let has_instances = table.free_rows.len() < table.rows.len();
        if setup.clears_state || !has_instances {
            self.schedule = None;
        }
        setup.is_first_frame = has_instances && self.schedule.is_none();
        let mut steps = has_instances.then(|| self.schedule_steps(table, inputs));

        let batch = steps.as_mut().filter(|batch| batch.step_count > 0);
        if batch.is_some() || has_new_reservation {
            setup.capacities = self.plan_capacities(table, inputs, batch.as_deref(), setup.clears_state);
        }
        let mut prewarm = None;
        if let Some(batch) = batch {
            setup.required = Some(table.required.clone());
            prewarm = plan_prewarm(table);
            if std::mem::take(&mut table.has_changed_inputs) || setup.is_first_frame || prewarm.is_some() {
                batch.inputs = Some(encode_inputs(&table.program, &table.rows, false));
            }
            // The events of an instance with no step in this frame stay pending.
            let due_events =
                table.pending_events.extract_if(.., |event| batch.row_schedule(event.row).step_count() > 0);
            batch.host_events = due_events.collect();
        }
        if let Some(batch) = &steps {
            end_frame(table, batch);
        }
        FramePlan { setup, prewarm, steps }
    }

    fn schedule_steps(&mut self, table: &mut InstanceTable, inputs: FrameInputs<'_>) -> StepBatch {
        let previous = self.schedule.unwrap_or_else(|| {
            // Each instance takes a step 0, which ends when its clock starts and spawns what is due then.
            table.rows.iter_mut().for_each(|instance| instance.clock = instance.skipped_steps);
            StepSchedule::initial()
        });
        let shared_schedule =
            *self.schedule.insert(previous.advance(inputs.elapsed, table.program.step_rate));
        let mut max_own_step_count = None;
        for instance in table.rows.iter_mut().filter(|instance| instance.is_alive()) {
            table.has_changed_inputs |=
                instance.begin_frame(&table.program, previous, inputs.elapsed, inputs.eye);
            max_own_step_count = max_own_step_count.max(instance.own_schedule.map(StepSchedule::step_count));
        }
        let row_schedules =
            table.rows.iter().map(|instance| instance.own_schedule.unwrap_or(shared_schedule));
        StepBatch {
            shared_schedule,
            row_schedules: max_own_step_count.map_or(Vec::new(), |_| row_schedules.collect()),
            step_count: shared_schedule.step_count().max(max_own_step_count.unwrap_or(0)),
            ..StepBatch::default()
        }
    }

    /// Returns new capacities, if the current ones are too small or can shrink.
    fn plan_capacities(
        &mut self,
        table: &InstanceTable,
        inputs: FrameInputs<'_>,
        batch: Option<&StepBatch>,
        is_cleared: bool,
    ) -> Option<Capacities> {
        let with_reservation = self.reserved.as_ref().map(|reserved| table.required.max(reserved));
        let required = with_reservation.as_ref().unwrap_or(&table.required);
        let smaller = batch.and_then(|batch| {
            // A paused or slowed instance keeps its particles for longer than their lifetime.
            if !batch.row_schedules.is_empty() {
                self.shrink_policy.reset();
                return None;
            }
            let max_lifetime = |layer: usize| {
                table
                    .iter_alive()
                    .map(|(_, instance)| instance.bounds.max_lifetime(layer))
                    .fold(0.0, f64::max)
            };
            self.shrink_policy.update(
                &table.program,
                inputs.capacities,
                required,
                batch.step_count,
                max_lifetime,
            )
        });
        let request = CapacityRequest {
            required,
            host_rows: (table.rows.len() as u32).max(self.reserved_count),
            host_events: table.pending_events.len() as u32,
            max_buffer_size: inputs.max_buffer_size,
            is_empty: is_cleared && batch.is_some(),
        };
        smaller.as_ref().unwrap_or(inputs.capacities).compute_resized(&table.program, request).or(smaller)
    }
}

/// Plans the prewarm of the new instances, during which the others are paused, and advances their clocks.
fn plan_prewarm(table: &mut InstanceTable) -> Option<StepBatch> {
    let step_counts = table.rows.iter().map(|instance| instance.pending_prewarm_steps(&table.program));
    let step_count = step_counts.clone().max().filter(|&step_count| step_count > 0)?;
    let batch = StepBatch {
        is_prewarm: true,
        row_schedules: step_counts.map(StepSchedule::for_prewarm).collect(),
        step_count,
        inputs: Some(encode_inputs(&table.program, &table.rows, true)),
        ..StepBatch::default()
    };
    for (instance, schedule) in table.rows.iter_mut().zip(&batch.row_schedules) {
        instance.clock += u64::from(schedule.step_count());
        instance.has_stepped |= schedule.step_count() > 0;
    }
    Some(batch)
}

/// Advances each clock by its steps in `batch`, finishes instances, and frees the rows that a step clears.
fn end_frame(table: &mut InstanceTable, batch: &StepBatch) {
    for (row, instance) in (0..).zip(&mut table.rows) {
        let schedule = batch.row_schedule(row);
        table.has_changed_inputs |= instance.previous_transform != instance.transform;
        instance.previous_transform = instance.transform;
        if instance.lifecycle == Lifecycle::PendingRemoval && batch.step_count > 0 {
            instance.release_capacity(&mut table.required);
            instance.lifecycle = Lifecycle::Free;
            table.free_rows.insert(row);
        }
        if !instance.is_alive() || (schedule.step_count() == 0 && !instance.has_stepped) {
            continue;
        }
        instance.clock += u64::from(schedule.step_count());
        instance.has_stepped = true;
        if instance.has_finished(&table.program, schedule) {
            table.finished.push(InstanceHandle { row, generation: instance.generation });
            instance.lifecycle = Lifecycle::PendingRemoval;
            table.alive_count -= 1;
            table.has_changed_inputs = true;
        } else if instance.has_outdated_bounds(&table.program) {
            instance.update_bounds(&table.program, &mut table.required);
        }
    }
}
