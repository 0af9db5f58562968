//! The CPU state of one host instance.

use std::time::Duration;

use glam::{Vec3, Vec4};

use super::host_event_history::HostEventHistory;
use super::step_schedule::StepSchedule;
use crate::capacity::{CapacityBounds, RequiredCapacity, ValueRanges};
use crate::program::Program;
use crate::runtime::types::{Spawn, Transform};

const MAX_PREWARM_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lifecycle {
    #[default]
    Free,
    Playing,
    Stopped {
        clock: u64,
    },
    /// Its particles keep their slots until a step has removed them.
    PendingRemoval,
}

/// A fade-out, in the instance's seconds.
#[derive(Clone, Copy)]
pub struct Fade {
    pub remaining: f32,
    pub duration: f32,
}

#[derive(Clone, Default)]
pub struct InstanceState {
    pub(super) lifecycle: Lifecycle,
    pub(super) generation: u32,
    pub(super) seed: u32,
    pub priority: i32,
    /// Increases with each spawn of any effect.
    pub serial: u64,

    /// The number of steps that its clock skips at the start.
    pub(super) skipped_steps: u64,
    /// The number of its next step.
    pub(super) clock: u64,
    pub has_stepped: bool,
    /// In addition to the program's.
    pub(super) prewarm_steps: u32,
    pub(super) time_scale: f32,
    pub(super) is_paused: bool,
    /// Set once it has been paused or time-scaled, after which its steps differ from the other instances'.
    pub(super) own_schedule: Option<StepSchedule>,

    pub(super) fade: Option<Fade>,
    pub lod_factor: f32,
    pub(super) teleport_count: u32,
    /// At the end of the previous frame.
    pub(super) previous_transform: Transform,
    pub transform: Transform,

    pub(super) parameters: Vec<Vec4>,
    /// For each parameter, whether the host has set it.
    pub(super) is_overridden: Vec<bool>,
    pub(super) host_events: HostEventHistory,
    value_ranges: ValueRanges,
    pub bounds: CapacityBounds,
}

impl InstanceState {
    /// Starts a new instance in a free row, and keeps the row's allocations.
    pub(super) fn start(&mut self, program: &Program, spawn: Spawn, generation: u32, serial: u64) {
        let to_steps = |seconds: f64| (seconds * f64::from(program.step_rate)).round() as u32;
        (self.lifecycle, self.generation, self.serial) = (Lifecycle::Playing, generation, serial);
        (self.seed, self.priority) = (spawn.seed.unwrap_or(serial as u32), spawn.priority);
        (self.time_scale, self.is_paused, self.fade, self.lod_factor) = (1.0, false, None, 1.0);
        self.prewarm_steps = to_steps(spawn.prewarm.as_secs_f64().min(MAX_PREWARM_SECONDS));
        self.skipped_steps = to_steps(spawn.clock.as_secs_f64()).into();
        (self.previous_transform, self.transform) = (spawn.transform, spawn.transform);
        self.is_overridden.clear();
        self.restart(program);
    }

    /// Resets its clock and its event history.
    pub(super) fn restart(&mut self, program: &Program) {
        (self.clock, self.has_stepped, self.own_schedule) = (self.skipped_steps + 1, false, None);
        self.host_events.reset(program.event_names.len());
    }

    pub(super) fn is_alive(&self) -> bool {
        matches!(self.lifecycle, Lifecycle::Playing | Lifecycle::Stopped { .. })
    }

    /// Returns its clock at the end of its last step.
    pub fn time(&self, program: &Program) -> Duration {
        Duration::from_secs(self.clock.saturating_sub(1)) / program.step_rate
    }

    fn time_in_seconds(&self, program: &Program) -> f64 {
        self.clock.saturating_sub(1) as f64 / f64::from(program.step_rate)
    }

    /// Returns true if it has rates or bursts still to run.
    pub fn is_spawning(&self, program: &Program) -> bool {
        self.lifecycle == Lifecycle::Playing
            && (!self.has_stepped || self.seconds_since_last_birth(program) < -1e-6)
    }

    /// Returns the time since its last scheduled birth, which is negative while more are to come.
    fn seconds_since_last_birth(&self, program: &Program) -> f64 {
        let to_seconds = |steps: u64| steps as f64 / f64::from(program.step_rate);
        let stop_time =
            if let Lifecycle::Stopped { clock } = self.lifecycle { to_seconds(clock) } else { f64::INFINITY };
        to_seconds(self.clock) - to_seconds(1) - self.bounds.instance_span().last_birth.min(stop_time)
    }

    /// Returns true if nothing of it can be visible at the time that `schedule` draws.
    pub(super) fn has_finished(&self, program: &Program, schedule: StepSchedule) -> bool {
        let seconds_ahead = schedule.interpolation_offset() / f64::from(program.step_rate);
        self.seconds_since_last_birth(program) - seconds_ahead > self.bounds.instance_span().tail - 1e-7
            || self.opacity() == 0.0
    }

    pub(super) fn opacity(&self) -> f32 {
        self.fade.map_or(1.0, |fade| (fade.remaining / fade.duration.max(1e-9)).clamp(0.0, 1.0))
    }

    /// Returns the number of prewarm steps that it has yet to take.
    pub(super) fn pending_prewarm_steps(&self, program: &Program) -> u32 {
        if self.is_alive() && !self.has_stepped { self.prewarm_steps + program.prewarm_steps } else { 0 }
    }

    /// Updates its own schedule, its fade and its level of detail for a frame of `elapsed` host time.
    /// `previous` is the shared schedule of the previous frame. Returns true if its input has changed.
    pub(super) fn begin_frame(
        &mut self,
        program: &Program,
        previous: StepSchedule,
        elapsed: Duration,
        eye: Option<Vec3>,
    ) -> bool {
        let time_scale = if self.is_paused { 0.0 } else { self.time_scale };
        if time_scale != 1.0 || self.own_schedule.is_some() {
            let elapsed = Duration::from_nanos((elapsed.as_nanos() as f64 * f64::from(time_scale)) as u64);
            self.own_schedule =
                Some(self.own_schedule.unwrap_or(previous).advance(elapsed, program.step_rate));
        }
        if let Some(fade) = &mut self.fade {
            fade.remaining -= elapsed.as_secs_f32() * time_scale;
        }
        let lod_factor = program.level_of_detail.zip(eye).map_or(1.0, |(level_of_detail, eye)| {
            level_of_detail
                .compute_factor(eye.distance(self.transform.translation) / self.transform.scale.max(1e-9))
        });
        std::mem::replace(&mut self.lod_factor, lod_factor) != lod_factor
            || self.own_schedule.is_some()
            || self.fade.is_some()
    }

    /// Returns true if its bounds can be lowered, because a burst has died out.
    pub(super) fn has_outdated_bounds(&self, program: &Program) -> bool {
        self.bounds.is_outdated(self.time_in_seconds(program))
    }

    /// Subtracts its bounds from `required`.
    pub(super) fn release_capacity(&mut self, required: &mut RequiredCapacity) {
        required.subtract(&self.bounds);
        self.bounds.layers.clear();
        self.bounds.event_queues.clear();
    }

    /// Recomputes its parameters and bounds for `program`, and updates `required`.
    pub(super) fn update_bounds(&mut self, program: &Program, required: &mut RequiredCapacity) {
        self.release_capacity(required);
        self.parameters.resize(program.parameters.len(), Vec4::ZERO);
        self.is_overridden.resize(program.parameters.len(), false);
        for ((value, &is_overridden), parameter) in
            self.parameters.iter_mut().zip(&self.is_overridden).zip(&program.parameters)
        {
            *value =
                if is_overridden { parameter.clamp_to_range(*value) } else { parameter.default.to_vec4() };
        }
        if !self.has_stepped {
            self.value_ranges.clear();
        }
        self.value_ranges.include(program, &self.parameters);
        let time = self.time_in_seconds(program);
        self.bounds.compute(
            program,
            &self.value_ranges,
            &self.parameters,
            &self.host_events.max_concurrent_sends,
            time,
        );
        required.add(&self.bounds);
    }
}
