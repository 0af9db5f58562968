//! The phases of a frame.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::runtime::{PreparedFrame, Runtime};
use crate::program::Renderer;
use crate::runtime::gpu::{ComputePass, lock};
use crate::runtime::ids::{EffectId, InstanceId};
use crate::runtime::readback::{decode_events, record_bounds_measurement};
use crate::runtime::registry::EffectEntry;
use crate::runtime::render::record_light_lists;
use crate::runtime::simulation::{CommandList, Simulation, record_step};
use crate::runtime::types::Event;

/// A long prewarm waits for its earlier submissions, so that its commands do not accumulate in memory.
const MAX_SUBMISSIONS_IN_FLIGHT: usize = 8;

impl Runtime {
    /// Simulates `elapsed` more of every effect, in fixed steps, and submits the work.
    ///
    /// This is [`advance`](Self::advance) and then [`submit_steps`](Self::submit_steps). It makes one
    /// submission and does not block, unless an effect has rigid bodies or a long prewarm.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_timed(elapsed, None);
    }

    /// As [`update`](Self::update), with timestamps around its last simulation pass.
    pub fn update_timed(
        &mut self,
        elapsed: Duration,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
    ) {
        if self.has_pending_steps() {
            self.submit_steps();
        }
        self.advance(elapsed);
        self.submit_steps_timed(timestamp_writes);
    }

    /// The first phase of a frame, on the CPU alone. It advances the instances' clocks by `elapsed`, plans
    /// their steps, and replaces [`events`](Self::events). Later changes to instances apply to the next frame.
    ///
    /// An effect that still has [pending steps](Self::has_pending_steps) does not advance. It catches up
    /// afterwards, unless it has rigid bodies.
    ///
    /// ```no_run
    /// # fn play(runtime: &mut faisca::runtime::Runtime, device: &wgpu::Device, queue: &wgpu::Queue) {
    /// runtime.advance(std::time::Duration::from_millis(16));
    /// runtime.prepare();
    /// let mut encoder = device.create_command_encoder(&Default::default());
    /// runtime.record(&mut encoder);
    /// // Draw into the same encoder.
    /// queue.submit([encoder.finish()]);
    /// # }
    /// ```
    pub fn advance(&mut self, elapsed: Duration) {
        let (elapsed, eye) = (elapsed.min(Self::LONGEST_FRAME), self.resources.scene_inputs.eye);
        self.events.clear();
        *self.dispatch_count.get_mut() = 0;
        for entry in self.effects.values_mut() {
            entry.poll_loading();
            entry.finish_unplayable_instances();
        }
        for instance in self.budget.select_evictions(|| self.list_instance_costs()) {
            self.kill(instance);
            self.events.push(Event::Evicted(instance));
        }
        for (effect, entry) in &mut self.effects {
            decode_events(effect, &mut entry.event_readbacks, &mut self.events);
            entry.bounds.advance(elapsed);
            if let Some(simulation) = &mut entry.simulation {
                simulation.advance(&mut entry.instances, elapsed, eye, entry.reserved_count);
            }
            self.events.extend(
                entry
                    .instances
                    .finished
                    .drain(..)
                    .map(|handle| Event::Finished(InstanceId { effect, handle })),
            );
        }
    }

    /// The second phase of a frame. It resizes buffers, moves rigid bodies, and uploads the frame's inputs
    /// with one buffer write. It does not block.
    ///
    /// Then call [`record`](Self::record) and submit its encoder, before the next `prepare` and before any
    /// call that submits work itself: `update`, `reload`, `shift_origin`, checkpoints and readbacks.
    pub fn prepare(&mut self) {
        if lock(&self.resources.prepared).is_some() {
            return;
        }
        let mut commands = CommandList::default();
        for (id, entry) in &mut self.effects {
            if let Some(simulation) = &mut entry.simulation {
                simulation.prepare(id, &mut commands, &mut entry.event_readbacks);
            }
        }
        // A frame with no steps still has a pass, for the host's timestamps.
        commands.passes.resize_with(commands.passes.len().max(1), Vec::new);

        let (stage, transfers) = (commands.passes.len(), &mut commands.transfers);
        let (mut effects_with_lights, mut effects_to_measure) = (Vec::new(), Vec::new());
        for (id, entry) in &mut self.effects {
            let is_visible = entry.as_visible().is_some();
            let Some(Simulation { effect, .. }) = entry.simulation.as_ref().filter(|_| is_visible) else {
                continue;
            };
            effects_with_lights.extend(effect.program.renderers.iter().any(Renderer::is_light).then_some(id));
            effects_to_measure
                .extend(entry.bounds.prepare(effect, &entry.instances, transfers, stage).then_some(id));
        }
        let (resources, context) = (&mut self.resources, &self.loader.context);
        resources.lights.prepare(
            self.effects.values().filter_map(EffectEntry::as_visible),
            &mut transfers.stage(stage + 1),
        );
        transfers.write_uploads(&context.device, &context.queue, &mut resources.staging);
        *lock(&resources.prepared) =
            Some(PreparedFrame { commands, effects_with_lights, effects_to_measure });
    }

    /// The third phase of a frame. It records the steps of the last [`prepare`](Self::prepare) into `encoder`,
    /// once: a second call records nothing. [`draw`](Self::draw) can follow in the same encoder.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        self.record_timed(encoder, None);
    }

    /// Returns true if [`prepare`](Self::prepare) has steps left, which its next calls take. That happens with:
    ///
    /// - Rigid bodies. Each of their steps needs the readback of the previous one, so a `prepare` takes at
    ///   most one, and none until that readback has arrived.
    /// - More steps than one submission can safely hold, from a long prewarm or a high time scale.
    pub fn has_pending_steps(&self) -> bool {
        self.iter_simulations().any(Simulation::has_pending_steps)
    }

    /// Prepares, records and submits until no step is pending. It blocks where a step needs an earlier one's
    /// result, so it is for native hosts. Every encoder of an earlier `record` must have been submitted.
    pub fn submit_steps(&mut self) {
        self.submit_steps_timed(None);
    }

    fn submit_steps_timed(&mut self, mut timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>) {
        let mut submissions = VecDeque::new();
        loop {
            self.effects
                .values_mut()
                .filter_map(|entry| entry.simulation.as_mut())
                .for_each(Simulation::wait_for_bodies);
            self.prepare();
            let is_last = !self.has_pending_steps();
            let submission = self.context().submit("faisca frame", |encoder| {
                self.record_timed(encoder, timestamp_writes.take_if(|_| is_last))
            });
            self.iter_simulations().for_each(|simulation| simulation.set_submission(&submission));
            if is_last {
                return;
            }
            submissions.push_back(submission);
            if submissions.len() > MAX_SUBMISSIONS_IN_FLIGHT {
                _ = self
                    .context()
                    .device
                    .poll(wgpu::PollType::Wait { submission_index: submissions.pop_front(), timeout: None });
            }
        }
    }

    fn record_timed(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        mut timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
    ) {
        let resources = &self.resources;
        let Some(PreparedFrame { commands, effects_with_lights, effects_to_measure }) =
            lock(&resources.prepared).take()
        else {
            return;
        };
        let (CommandList { mut transfers, passes }, staging) = (commands, &resources.staging);
        let find_effect = |&id: &EffectId| Some(&self.get_simulation(id).ok()?.effect);

        for (index, steps) in passes.iter().enumerate() {
            transfers.record_stage(index, encoder, staging);
            let timestamp_writes = timestamp_writes.take_if(|_| index + 1 == passes.len());
            let mut pass = ComputePass::with_profiler(
                encoder,
                "faisca simulate",
                resources.profiler.as_ref(),
                timestamp_writes,
            );
            for (effect, step_count) in
                steps.iter().filter_map(|(id, step_count)| Some((find_effect(id)?, *step_count)))
            {
                (0..step_count)
                    .for_each(|_| record_step(effect, &mut pass, &resources.scene_inputs.bind_group));
            }
            self.dispatch_count.fetch_add(pass.dispatch_count, Ordering::Relaxed);
        }

        transfers.record_stage(passes.len(), encoder, staging);
        if !effects_with_lights.is_empty() || !effects_to_measure.is_empty() {
            let mut pass = ComputePass::new(encoder, "faisca lights and bounds");
            effects_with_lights
                .iter()
                .filter_map(find_effect)
                .for_each(|effect| record_light_lists(effect, &mut pass));
            for effect in effects_to_measure.iter().filter_map(find_effect) {
                record_bounds_measurement(effect, &mut pass, &resources.placeholder_view_group);
            }
        }
        transfers.record_stage(passes.len() + 1, encoder, staging);
    }

    /// Returns the notifications of the last [`update`](Self::update) or [`advance`](Self::advance). Nothing
    /// waits for the GPU, so a reported event arrives in the first frame after the GPU has finished its step:
    /// one frame late, plus one for each frame that the GPU is behind.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Blocks until the GPU is idle, and appends all pending reports to [`events`](Self::events). For tools.
    pub fn wait_for_events(&mut self) -> &[Event] {
        _ = self.context().device.poll(wgpu::PollType::wait_indefinitely());
        for (effect, entry) in &mut self.effects {
            decode_events(effect, &mut entry.event_readbacks, &mut self.events);
        }
        &self.events
    }
}
