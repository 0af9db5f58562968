//! Runs the frames of one loaded effect.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::checkpoint::Checkpoint;
use super::commands::{CommandList, EventReadback};
use super::gpu_effect::GpuEffect;
use super::origin_shift::record_origin_shift;
use super::progress::FrameProgress;
use super::step_limits::{compute_steps_per_frame, compute_steps_per_submission};
use super::uploads::{UploadState, clear_readback_queues};
use crate::program::{MAX_FRAME_DURATION, Program};
use crate::runtime::error::Error;
use crate::runtime::gpu::{self, ComputePass, StagingBuffer, TransferList, TransferStage, vectors_to_bytes};
use crate::runtime::ids::EffectId;
use crate::runtime::instances::{FrameInputs, FramePlanner, FrameSetup, InstanceTable};
use crate::runtime::memory::Capacities;
use crate::runtime::physics::Physics;
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::types::BodyTimes;

/// A [`GpuEffect`] with its clock, its rigid bodies and the unfinished part of its frame.
pub struct Simulation {
    pub effect: GpuEffect,
    /// Of the current frame.
    pub body_times: BodyTimes,
    planner: FramePlanner,
    progress: FrameProgress,
    uploads: UploadState,
    physics: Physics,
    /// Counts the batches that have been started.
    batch_count: u32,
    /// Host time that passed while the previous frame was unfinished.
    deferred_time: Duration,
    /// The last capacities for which the device had no memory.
    refused_capacities: Option<Capacities>,
}

impl Simulation {
    pub fn new(effect: GpuEffect) -> Self {
        Self {
            effect,
            body_times: BodyTimes::default(),
            planner: FramePlanner::default(),
            progress: FrameProgress::default(),
            uploads: UploadState::default(),
            physics: Physics::default(),
            batch_count: 0,
            deferred_time: Duration::ZERO,
            refused_capacities: None,
        }
    }

    /// Returns true if the last frame had instances.
    pub fn is_playing(&self) -> bool {
        self.planner.is_playing()
    }

    /// Returns true if [`prepare`](Self::prepare) has left steps for a later call.
    pub fn has_pending_steps(&self) -> bool {
        self.progress.has_pending_steps()
    }

    /// Plans a frame of `elapsed` host time, unless the previous frame is unfinished. Then the time is
    /// deferred or, with rigid bodies, dropped: they take one step for each `prepare`, and so cannot catch up.
    pub fn advance(
        &mut self,
        instances: &mut InstanceTable,
        elapsed: Duration,
        eye: Option<Vec3>,
        reserved_count: u32,
    ) {
        self.body_times = BodyTimes::default();
        if instances.needs_clear() {
            self.progress.cancel();
            self.deferred_time = Duration::ZERO;
        }
        let elapsed = (std::mem::take(&mut self.deferred_time) + elapsed).min(MAX_FRAME_DURATION);
        if self.progress.is_complete() {
            let (capacities, max_buffer_size) =
                (self.effect.storage.capacities(), self.effect.context.max_buffer_size);
            let inputs = FrameInputs { elapsed, eye, reserved_count, capacities, max_buffer_size };
            self.progress.begin(self.planner.plan_frame(instances, inputs));
        } else if !self.effect.storage.layout.has_bodies() {
            self.deferred_time = elapsed;
        }
    }

    /// Appends as much of the planned frame to `commands` as can run without waiting for the GPU.
    pub fn prepare(
        &mut self,
        id: EffectId,
        commands: &mut CommandList,
        event_readbacks: &mut VecDeque<EventReadback>,
    ) {
        if let Some(setup) = self.progress.setup.take() {
            self.apply_setup(setup, &mut commands.transfers.stage(0));
        }
        let has_bodies = self.effect.storage.layout.has_bodies();
        let mut step_budget = match has_bodies {
            true => u32::from(self.physics.poll_report()),
            false => compute_steps_per_submission(&self.effect),
        };
        for pass in 0.. {
            if self.progress.remaining_steps() == 0 {
                self.start_next_batch(step_budget);
            }
            self.uploads.upload(&mut self.effect, &self.progress, &mut commands.transfers.stage(pass));
            let is_reported =
                !self.progress.current.is_prewarm && !self.effect.storage.layout.readback_queues.is_empty();
            let max_step_count =
                if is_reported { compute_steps_per_frame(&self.effect.program) } else { u32::MAX };
            let step_count = self.progress.remaining_steps().min(step_budget).min(max_step_count);
            if step_count == 0 {
                break;
            }
            if has_bodies {
                self.step_bodies(pass, &mut commands.transfers);
            }
            if is_reported {
                event_readbacks.push_back(self.read_back_events(pass, &mut commands.transfers));
            }
            commands.push_steps(pass, id, step_count);
            self.effect.has_active_ranges = true;
            self.progress.completed_steps += step_count;
            step_budget -= step_count;
        }
    }

    fn apply_setup(&mut self, setup: FrameSetup, transfers: &mut TransferStage<'_>) {
        if setup.is_first_frame {
            self.physics = Physics::default();
        }
        if let Some(required) = setup.required {
            self.effect.required = required;
        }
        let capacities =
            setup.capacities.filter(|capacities| self.refused_capacities.as_ref() != Some(capacities));
        match capacities.map(|capacities| (self.effect.replace_storage(&capacities), capacities)) {
            Some((Ok(previous), _)) => {
                if !setup.clears_state {
                    self.effect.storage.copy_state_from(&previous, &self.effect.program, transfers);
                }
                return self.uploads.invalidate();
            }
            Some((Err(error), capacities)) => {
                log::warn!(
                    "{}: births that do not fit are dropped, because its buffers cannot grow: {error}",
                    self.effect.label
                );
                self.refused_capacities = Some(capacities);
            }
            None => {}
        }
        if setup.clears_state {
            self.effect.storage.clear_state(transfers);
        }
    }

    /// Makes the next queued batch the current one, unless it has steps and `step_budget` is 0.
    fn start_next_batch(&mut self, step_budget: u32) {
        let Some(mut batch) =
            self.progress.queued.pop_front_if(|batch| batch.step_count == 0 || step_budget > 0)
        else {
            return;
        };
        if let Some(inputs) = batch.inputs.take() {
            (self.progress.inputs, self.uploads.has_stale_inputs) = (inputs, true);
        }
        self.batch_count = self.batch_count.wrapping_add(1);
        (self.progress.current, self.progress.completed_steps, self.progress.frame) =
            (batch, 0, self.batch_count);
        self.uploads.has_stale_batch = true;
    }

    /// Moves the rigid bodies before the step in `pass`, and reads its report back after it.
    fn step_bodies(&mut self, pass: usize, transfers: &mut TransferList) {
        let (effect, progress) = (&self.effect, &self.progress);
        let is_paused =
            |row: u32| progress.current.row_schedule(row).step_count() <= progress.completed_steps;
        self.body_times = self.body_times
            + self.physics.step(&effect.program, &effect.storage, &is_paused, &mut transfers.stage(pass));
        self.physics.request_report(
            &effect.context.device,
            &effect.label,
            &effect.storage,
            &mut transfers.stage(pass + 1),
        );
    }

    /// Empties the readback queues before `pass`, and reads them back after it.
    fn read_back_events(&self, pass: usize, transfers: &mut TransferList) -> EventReadback {
        let GpuEffect { context, label, program, storage, .. } = &self.effect;
        clear_readback_queues(&self.effect, &mut transfers.stage(pass));
        let range = &storage.layout.readback_queues;
        let (offset, size) = (vectors_to_bytes(range.start), vectors_to_bytes(range.len() as u32));
        EventReadback {
            readback: transfers.stage(pass + 1).read_back(
                &context.device,
                &format!("{label} events"),
                &storage.events,
                offset,
                size,
            ),
            program: program.clone(),
            layout: storage.layout.clone(),
            origin_offset: Vec3::ZERO,
        }
    }

    /// Blocks until the next step of its rigid bodies can be prepared, if one is pending.
    pub fn wait_for_bodies(&mut self) {
        let is_restarting = self.progress.setup.as_ref().is_some_and(|setup| setup.is_first_frame);
        if self.effect.storage.layout.has_bodies() && self.has_pending_steps() && !is_restarting {
            self.body_times.waiting += self.physics.wait_for_report();
        }
    }

    /// Records the submission of the prepared steps, so that waiting for them waits for nothing later.
    pub fn set_submission(&self, submission: &wgpu::SubmissionIndex) {
        self.physics.set_submission(submission);
    }

    /// Submits the transfers of `prepare_transfers`, and then uploads everything that drawing depends on.
    fn submit_transfers(
        &mut self,
        name: &str,
        prepare_transfers: impl FnOnce(&GpuEffect, &mut TransferStage<'_>),
    ) {
        let (mut transfers, mut staging) = (TransferList::default(), StagingBuffer::default());
        prepare_transfers(&self.effect, &mut transfers.stage(0));
        self.uploads.invalidate();
        self.uploads.upload(&mut self.effect, &self.progress, &mut transfers.stage(0));
        let GpuEffect { context, label, .. } = &self.effect;
        transfers.write_uploads(&context.device, &context.queue, &mut staging);
        context.submit(&format!("{label} {name}"), |encoder| transfers.record_stage(0, encoder, &staging));
    }

    /// Switches to a program that has the same code, and keeps the particles.
    pub fn update_constants(&mut self, program: Arc<Program>, objects: EffectObjects) -> Result<(), Error> {
        if let Some(previous) = self.effect.update_constants(program, objects)? {
            self.submit_transfers("resize", |effect, transfers| {
                effect.storage.copy_state_from(&previous, &effect.program, transfers)
            });
        }
        self.planner.reset_shrinking();
        Ok(())
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        self.physics.shift_origin(offset);
        self.progress.shift_origin(self.effect.storage.layout.input, offset);
        self.uploads.invalidate();
        let label = format!("{} origin shift", self.effect.label);
        self.effect.context.submit(&label, |encoder| {
            record_origin_shift(&self.effect, &mut ComputePass::new(encoder, &label), offset)
        });
    }

    pub fn checkpoint_bytes(&self) -> u64 {
        self.effect.storage.state_buffers().map(wgpu::Buffer::size).sum::<u64>()
            + self.physics.estimate_bytes()
    }

    pub fn create_checkpoint(&self, instances: &InstanceTable) -> Result<Checkpoint, Error> {
        let GpuEffect { context, program, storage, required, .. } = &self.effect;
        let label = format!("{} checkpoint", self.effect.label);
        let create_copy =
            |buffer: &wgpu::Buffer| gpu::create_buffer(&context.device, &label, buffer.size(), gpu::STORAGE);
        let buffers: Vec<_> =
            gpu::capture_errors(&context.device, || storage.state_buffers().map(create_copy).collect())?;
        context.submit(&label, |encoder| {
            for (source, destination) in storage.state_buffers().zip(&buffers) {
                encoder.copy_buffer_to_buffer(source, 0, destination, 0, None);
            }
        });
        Ok(Checkpoint {
            device: context.device.clone(),
            device_generation: context.generation,
            program: program.clone(),
            instances: instances.clone(),
            planner: self.planner.clone(),
            progress: self.progress.clone(),
            physics: self.physics.clone(),
            required: required.clone(),
            capacities: storage.capacities().clone(),
            buffers,
        })
    }

    pub fn restore(&mut self, instances: &mut InstanceTable, checkpoint: &Checkpoint) -> Result<(), Error> {
        let context = &self.effect.context;
        let is_on_same_device =
            checkpoint.device_generation == context.generation && checkpoint.device == context.device;
        if !is_on_same_device || !self.effect.program.has_same_code(&checkpoint.program) {
            return Err(Error::StaleCheckpoint);
        }
        if *self.effect.storage.capacities() != checkpoint.capacities {
            self.effect.replace_storage(&checkpoint.capacities)?;
        }
        instances.restore(&checkpoint.instances);
        self.planner.restore(&checkpoint.planner);
        (self.progress, self.physics) = (checkpoint.progress.clone(), checkpoint.physics.clone());
        (self.effect.required, self.effect.has_active_ranges) = (checkpoint.required.clone(), false);
        self.deferred_time = Duration::ZERO;
        self.submit_transfers("restore", |effect, transfers| {
            for (source, destination) in checkpoint.buffers.iter().zip(effect.storage.state_buffers()) {
                transfers.copy(source, 0, destination, 0, source.size());
            }
        });
        Ok(())
    }
}
