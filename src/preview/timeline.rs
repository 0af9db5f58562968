//! Seekable playback. Seeking in either direction gives the same particles as playing from time 0.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::device::Gpu;
use super::motion::Motion;
use super::playback::{Playback, ScheduledEvent};
use crate::program::Program;
use crate::runtime::{Event, Payload, Runtime, Spawn, Status};

/// A [`Playback`] with a target time, which [`advance`](Self::advance) approaches incrementally.
pub struct Timeline {
    pub playback: Playback,
    pub checkpoints: Checkpoints,
    /// If true, a program with different code restarts at time 0. Otherwise it is replayed to the target.
    pub restarts_on_code_change: bool,
    /// The program that produced the current state. `None` until the first has compiled.
    program: Option<Arc<Program>>,
    seed: u32,
    /// The seed with which the current instance was spawned.
    spawned_seed: u32,
    motion: Motion,
    target: Duration,
    /// True if the state equals that of a run from time 0 with the current settings. A live edit clears it.
    is_reproducible: bool,
    /// If true, the next `advance` must end in a reproducible state.
    requires_reproducible: bool,
    /// The runtime's events during the last `advance`.
    pub events: Vec<Event>,
}

impl Timeline {
    /// Starts compiling `program`. Time does not advance until it has compiled.
    pub fn new(gpu: &Gpu, runtime: Runtime, program: Arc<Program>, seed: u32) -> Self {
        Self {
            playback: Playback::load(gpu, runtime, program, Spawn::default().with_seed(seed)),
            checkpoints: Checkpoints::default(),
            restarts_on_code_change: false,
            program: None,
            seed,
            spawned_seed: seed,
            motion: Motion::default(),
            target: Duration::ZERO,
            is_reproducible: true,
            requires_reproducible: false,
            events: Vec::new(),
        }
    }

    /// Unloads the current effect, and starts `program` at time 0.
    pub fn replace(&mut self, program: Arc<Program>) {
        let Playback { runtime, effect, instance, time, scheduled_events, .. } = &mut self.playback;
        runtime.unload(*effect);
        *effect = runtime.load(program);
        *instance = runtime.spawn(*effect, Spawn::default().with_seed(self.seed));
        scheduled_events.clear();
        self.spawned_seed = self.seed;
        (*time, self.target, self.program) = (Duration::ZERO, Duration::ZERO, None);
        self.checkpoints.clear();
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        self.program.as_ref()
    }

    pub fn status(&self) -> Status {
        self.playback.runtime.status(self.playback.effect)
    }

    /// The time of the current simulation state.
    pub fn time(&self) -> Duration {
        self.playback.time
    }

    /// The time that `advance` simulates towards.
    pub fn target(&self) -> Duration {
        self.target
    }

    /// The duration of one simulation step.
    pub fn step_duration(&self) -> Duration {
        self.step_to_time(1.0)
    }

    fn step_to_time(&self, step: f64) -> Duration {
        Duration::from_secs_f64(step / self.playback.step_rate())
    }

    fn time_to_steps(&self, time: Duration) -> f64 {
        time.as_secs_f64() * self.playback.step_rate()
    }

    /// Sets the target to the step nearest to `time`, and requires a reproducible state there.
    pub fn seek(&mut self, time: Duration) {
        (self.target, self.requires_reproducible) =
            (self.step_to_time(self.time_to_steps(time).round()), true);
    }

    /// Adds `elapsed` to the target. The simulation continues from the current state.
    pub fn play(&mut self, elapsed: Duration) {
        if self.program.is_some() {
            self.target += elapsed;
        }
    }

    /// Rounds the target up to a step boundary. The simulation continues from the current state.
    pub fn finish_step(&mut self) {
        self.target = self.round_target_up();
    }

    fn round_target_up(&self) -> Duration {
        let step = (self.time_to_steps(self.target) - 1e-3).ceil().max(0.0);
        self.step_to_time(if self.step_to_time(step) < self.target { step + 1.0 } else { step })
    }

    /// Reloads the effect. If only constants differ, the current particles remain until the next seek.
    pub fn reload(&mut self, program: Arc<Program>) {
        self.playback.runtime.reload(self.playback.effect, program);
        self.detect_program_change(Duration::ZERO);
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: u32) {
        if std::mem::replace(&mut self.seed, seed) != seed {
            self.invalidate_history();
            self.requires_reproducible = true;
        }
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Sets the motion of the instance. The current particles remain until the next seek.
    pub fn set_motion(&mut self, motion: Motion) {
        if std::mem::replace(&mut self.motion, motion) != motion {
            self.invalidate_history();
        }
    }

    /// The scheduled named events. Each is sent whenever playback passes its time.
    pub fn scheduled_events(&self) -> &[ScheduledEvent] {
        &self.playback.scheduled_events
    }

    /// Schedules the event `name` at the next step boundary.
    pub fn send(&mut self, name: &str) {
        let time = self.round_target_up();
        self.checkpoints.discard_after(time);
        self.playback.schedule_events([ScheduledEvent {
            time: time.as_secs_f64(),
            name: name.into(),
            payload: Payload::default(),
        }]);
    }

    pub fn clear_scheduled_events(&mut self) {
        if !std::mem::take(&mut self.playback.scheduled_events).is_empty() {
            self.invalidate_history();
        }
    }

    /// Invalidates the checkpoints if the effect reads the observer. Call it when the observer changes.
    pub fn notify_observer_changed(&mut self) {
        if self
            .program
            .as_ref()
            .is_some_and(|program| program.layers.iter().any(|layer| layer.reads_observer))
        {
            self.invalidate_history();
        }
    }

    fn invalidate_history(&mut self) {
        self.checkpoints.clear();
        self.is_reproducible = false;
    }

    /// Updates the state if the runtime has switched programs. `elapsed` is the time that the last frame
    /// simulated with the new one.
    fn detect_program_change(&mut self, elapsed: Duration) {
        let Playback { runtime, effect, instance, .. } = &self.playback;
        let is_loaded = self.program.is_some() || runtime.status(*effect) == Status::Ready;
        let Some(new) = runtime.program(*effect).filter(|_| is_loaded).cloned() else { return };
        let is_alive = runtime.is_alive(*instance);
        match self.program.replace(new.clone()) {
            Some(old) if Arc::ptr_eq(&old, &new) || old.has_same_simulation(&new) => {}
            Some(old) if old.has_same_code(&new) => self.invalidate_history(),
            // The runtime has already restarted the instance. Reuse it, to avoid a second prewarm.
            _ => {
                self.checkpoints.clear();
                self.is_reproducible = is_alive
                    && self.spawned_seed == self.seed
                    && self.motion == Motion::default()
                    && self.scheduled_events().is_empty();
                (self.playback.time, self.requires_reproducible) = (elapsed, true);
                self.target = if self.restarts_on_code_change { elapsed } else { self.target };
            }
        }
    }

    /// Selects the state to simulate from: the current one if it is usable and closest to the target,
    /// otherwise the latest checkpoint at or before the target, otherwise a new instance at time 0.
    fn restore_or_restart(&mut self) {
        let requires_reproducible = std::mem::take(&mut self.requires_reproducible);
        let can_continue = self.time() <= self.target && (self.is_reproducible || !requires_reproducible);
        let playback = &mut self.playback;
        let entry = self
            .checkpoints
            .find_latest(self.target)
            .filter(|entry| !can_continue || requires_reproducible && entry.time > playback.time);
        if let Some(entry) =
            entry.filter(|entry| playback.runtime.restore(playback.effect, &entry.state).is_ok())
        {
            (playback.time, playback.instance) = (entry.time, entry.instance);
        } else if can_continue {
            return;
        } else {
            playback.runtime.kill_all(playback.effect);
            let spawn = Spawn { transform: self.motion.transform_at(0.0), ..Spawn::default() };
            playback.instance = playback.runtime.spawn(playback.effect, spawn.with_seed(self.seed));
            (playback.time, self.spawned_seed) = (Duration::ZERO, self.seed);
        }
        self.is_reproducible = true;
    }

    /// Returns the end time of the next frame, or `None` if no frame is due. The runtime interpolates
    /// transforms within a frame, so with a motion path each frame is exactly one step.
    fn find_frame_end(&self) -> Option<Duration> {
        let next_step = self.step_to_time((self.time_to_steps(self.time()) + 1e-3).floor() + 1.0);
        let frame_end = if self.motion.is_path() { next_step } else { self.target };
        (self.time() < frame_end && frame_end <= self.target).then_some(frame_end)
    }

    /// Simulates towards the target for about `time_budget` of wall-clock time. Returns true on reaching it.
    pub fn advance(&mut self, time_budget: Duration) -> bool {
        let start = Instant::now();
        self.events.clear();
        loop {
            if self.program.is_some() {
                self.restore_or_restart();
            }
            let frame_start = self.time();
            let frame_end = self.find_frame_end().filter(|_| self.program.is_some());
            let has_checkpoint = self.is_reproducible && self.checkpoints.find_latest(frame_start).is_some();
            // Save a checkpoint at time 0 before the first frame, so that a restart skips the prewarm.
            match frame_end.filter(|_| {
                has_checkpoint
                    || !self.is_reproducible
                    || !frame_start.is_zero()
                    || !self.checkpoints.is_enabled()
            }) {
                Some(frame_end) => {
                    let Playback { runtime, instance, .. } = &mut self.playback;
                    runtime.set_transform(*instance, self.motion.transform_at(frame_end.as_secs_f64()));
                    self.playback.run_frame(frame_end);
                }
                None => self.playback.runtime.update(Duration::ZERO),
            }
            self.events.extend_from_slice(self.playback.runtime.events());
            self.detect_program_change(self.time() - frame_start);
            if self.is_reproducible && self.program.is_some() {
                self.checkpoints.save_if_due(&self.playback);
            }
            if self.program.is_none() || !self.requires_reproducible && self.find_frame_end().is_none() {
                return self.program.is_some();
            }
            // Only a multi-frame seek waits for the GPU, so that GPU time counts against `time_budget`.
            if self.target.saturating_sub(frame_start) > Runtime::LONGEST_FRAME {
                self.playback.gpu.wait();
                if start.elapsed() >= time_budget {
                    return false;
                }
            }
        }
    }
}
