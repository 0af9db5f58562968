//! The playback clock: play, pause, seek and loop.

use std::sync::Arc;
use std::time::Duration;

use crate::capacity::CapacityBounds;
use crate::compiler::Compiler;
use crate::preview::{Gpu, Timeline};
use crate::program::Program;
use crate::runtime::{InstanceId, Runtime, Status};

/// How long one frame simulates towards a seek target before the editor draws.
const SEEK_TIME_BUDGET: Duration = Duration::from_millis(50);
/// The delay in seconds between the end of a one-shot effect and its next loop.
const LOOP_DELAY: f64 = 0.2;
/// The maximum seek target, in seconds. An effect that lasts longer is treated as endless.
const MAX_TIME: f64 = 1e6;

/// Identifies a simulation state: equal versions have equal particles.
#[derive(Clone, Copy, PartialEq)]
pub struct SimulationVersion {
    program_version: u64,
    pub time: Duration,
    instance: InstanceId,
}

pub struct Transport {
    pub timeline: Timeline,
    pub speed: f32,
    pub is_looping: bool,
    /// The loop range in seconds. With `None`, a one-shot effect loops over its whole duration.
    pub custom_loop: Option<[f64; 2]>,
    latest_program: Option<Arc<Program>>,
    end_time: Option<f64>,
    empty_program: Arc<Program>,
    program_version: u64,
    is_paused: bool,
    /// False while the simulation is behind the timeline's target time.
    is_at_target: bool,
}

impl Transport {
    pub(super) fn new(gpu: &Gpu, runtime: Runtime, seed: u32) -> Self {
        let empty_program = Compiler::default().compile(&Default::default(), ".".as_ref()).program;
        let empty_program = Arc::new(empty_program.expect("an empty effect compiles"));
        Self {
            timeline: Timeline::new(gpu, runtime, empty_program.clone(), seed),
            speed: 1.0,
            is_looping: true,
            custom_loop: None,
            latest_program: None,
            end_time: None,
            empty_program,
            program_version: 0,
            is_paused: false,
            is_at_target: true,
        }
    }

    /// Loads `program`, and returns the program that it replaces.
    pub(super) fn load_program(&mut self, program: Arc<Program>) -> Option<Arc<Program>> {
        let span = CapacityBounds::of(&program).instance_span();
        let end_time = span.last_birth + span.tail - program.prewarm();
        self.end_time = Some(end_time.max(0.0)).filter(|time| *time < MAX_TIME && !program.layers.is_empty());
        self.program_version += 1;
        let previous = self.latest_program.replace(program.clone());
        if previous.is_some() {
            self.timeline.reload(program);
            self.replay_if_paused();
        } else {
            self.timeline.replace(program);
        }
        previous
    }

    pub(super) fn unload_program(&mut self) {
        self.timeline.replace(self.empty_program.clone());
        self.timeline.set_motion(Default::default());
        (self.latest_program, self.end_time, self.is_paused, self.custom_loop) = Default::default();
    }

    /// If paused, simulates again from the start to the current time, so that a change becomes visible.
    pub fn replay_if_paused(&mut self) {
        if self.is_paused {
            self.timeline.seek(self.timeline.target());
        }
    }

    /// The newest program. Its pipelines may still be compiling.
    pub fn latest_program(&self) -> Option<&Arc<Program>> {
        self.latest_program.as_ref()
    }

    /// The time in seconds by which all particles have died. `None` for an endless effect.
    pub fn end_time(&self) -> Option<f64> {
        self.end_time
    }

    /// The playhead time.
    pub fn seconds(&self) -> f64 {
        self.timeline.target().as_secs_f64()
    }

    pub fn loop_range(&self) -> Option<[f64; 2]> {
        self.custom_loop.or(self.end_time.map(|end| [0.0, end + LOOP_DELAY]))
    }

    /// Starts the loop at the playhead.
    pub fn set_loop_start(&mut self) {
        let end = self.loop_range().map(|range| range[1]).filter(|&end| end > self.seconds());
        self.custom_loop = Some([self.seconds(), end.unwrap_or(self.seconds() + 2.0)]);
        self.is_looping = true;
    }

    /// Ends the loop at the playhead.
    pub fn set_loop_end(&mut self) {
        let start = self.loop_range().map(|range| range[0]).filter(|&start| start < self.seconds());
        self.custom_loop = Some([start.unwrap_or(0.0), self.seconds().max(0.05)]);
        self.is_looping = true;
    }

    pub fn restart(&mut self) {
        self.timeline.clear_scheduled_events();
        self.seek(self.custom_loop.filter(|_| self.is_looping).map_or(0.0, |range| range[0]));
    }

    pub fn seek(&mut self, seconds: f64) {
        self.timeline.seek(Duration::from_secs_f64(seconds.clamp(0.0, MAX_TIME)));
    }

    /// Pauses, and moves the playhead by `step_count` simulation steps.
    pub fn step_by(&mut self, step_count: i32) {
        self.is_paused = true;
        self.seek(self.seconds() + f64::from(step_count) * self.timeline.step_duration().as_secs_f64());
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
        self.timeline.finish_step();
    }

    pub fn toggle_pause(&mut self) {
        if self.is_paused { self.is_paused = false } else { self.pause() }
    }

    pub fn is_compiling(&self) -> bool {
        self.timeline.status() == Status::Compiling
    }

    /// The completed fraction of a seek that spans several frames.
    pub fn seek_progress(&self) -> Option<f32> {
        let is_seeking = !self.is_at_target && self.timeline.program().is_some();
        is_seeking.then(|| self.timeline.time().div_duration_f32(self.timeline.target()).min(1.0))
    }

    /// `None` during a seek.
    pub fn simulation_version(&self) -> Option<SimulationVersion> {
        let (time, instance) = (self.timeline.time(), self.timeline.playback.instance);
        self.is_at_target.then_some(SimulationVersion {
            program_version: self.program_version,
            time,
            instance,
        })
    }

    /// Moves the playhead by `delta_seconds`, scaled by `speed`, and applies the loop range. Returns true if
    /// playback is running.
    pub(super) fn advance_playhead(&mut self, delta_seconds: f32) -> bool {
        let range = self.loop_range().filter(|_| self.is_looping);
        let has_ended = range.is_none() && self.end_time.is_some_and(|end| self.seconds() > end + LOOP_DELAY);
        if self.is_paused
            || has_ended
            || self.latest_program().is_none_or(|program| program.layers.is_empty())
        {
            return false;
        }
        if self.is_at_target {
            self.timeline
                .play(Duration::from_secs_f32(delta_seconds * self.speed).min(Runtime::LONGEST_FRAME));
        }
        let step = self.timeline.step_duration().as_secs_f64();
        if let Some([start, _]) =
            range.filter(|range| !(range[0] - step..=range[1]).contains(&self.seconds()))
        {
            self.seek(start);
        }
        true
    }

    /// Simulates towards the playhead for at most `SEEK_TIME_BUDGET`. Returns true if another frame is needed.
    pub(super) fn simulate(&mut self, has_camera_moved: bool) -> bool {
        if has_camera_moved && self.is_at_target {
            self.timeline.notify_observer_changed();
        }
        let (was_compiling, was_at_target) = (self.is_compiling(), self.is_at_target);
        self.timeline.restarts_on_code_change = !self.is_paused;
        self.is_at_target = self.timeline.advance(SEEK_TIME_BUDGET);
        self.program_version += u64::from(was_compiling && !self.is_compiling());
        was_compiling || was_at_target != self.is_at_target || self.seek_progress().is_some()
    }
}
