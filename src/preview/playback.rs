//! Offline playback of one instance, independent of the wall clock.

use std::sync::Arc;
use std::time::Duration;

use super::device::Gpu;
use crate::program::Program;
use crate::runtime::{Collider, EffectId, Error, Event, InstanceId, Payload, Runtime, Shape, Spawn};

/// A named event that is scheduled for `time`, in seconds. Playback rounds that to the nearest step.
#[derive(Clone, Debug)]
pub struct ScheduledEvent {
    pub time: f64,
    pub name: String,
    pub payload: Payload,
}

/// A runtime with one instance of one effect, and a ground plane as the host collider.
pub struct Playback {
    pub runtime: Runtime,
    pub effect: EffectId,
    pub instance: InstanceId,
    pub(super) gpu: Gpu,
    pub(super) time: Duration,
    /// Sorted by time. Those before `time` have been sent.
    pub(super) scheduled_events: Vec<ScheduledEvent>,
    /// The runtime's events, or `None` if they are not being collected.
    events: Option<Vec<Event>>,
}

impl Playback {
    /// Loads `program`, blocks until it has compiled, and spawns an instance at the origin.
    pub fn start(
        gpu: &Gpu,
        runtime: Runtime,
        program: impl Into<Arc<Program>>,
        seed: u32,
    ) -> Result<Self, Error> {
        let mut playback = Self::load(gpu, runtime, program.into(), Spawn::default().with_seed(seed));
        playback.runtime.wait(playback.effect)?;
        playback.runtime.update(Duration::ZERO);
        Ok(playback)
    }

    pub(super) fn load(gpu: &Gpu, mut runtime: Runtime, program: Arc<Program>, spawn: Spawn) -> Self {
        _ = runtime.set_colliders(&[Collider::new(Shape::Plane, [0.0; 3])]);
        let effect = runtime.load(program);
        let instance = runtime.spawn(effect, spawn);
        Self {
            runtime,
            effect,
            instance,
            gpu: gpu.clone(),
            time: Duration::ZERO,
            scheduled_events: Vec::new(),
            events: None,
        }
    }

    pub(super) fn step_rate(&self) -> f64 {
        self.runtime.program(self.effect).map_or(1, |program| program.step_rate).into()
    }

    /// Schedules `events`. An event whose name the effect does not use is ignored.
    pub fn schedule_events(&mut self, events: impl IntoIterator<Item = ScheduledEvent>) {
        let step_rate = self.step_rate();
        let snap_to_step = |event: ScheduledEvent| ScheduledEvent {
            time: (event.time * step_rate).round() / step_rate,
            ..event
        };
        self.scheduled_events.extend(events.into_iter().map(snap_to_step));
        self.scheduled_events.sort_by(|a, b| a.time.total_cmp(&b.time));
    }

    /// Starts collecting the runtime's events for [`take_events`](Self::take_events).
    pub fn start_collecting_events(&mut self) {
        self.events = Some(self.runtime.wait_for_events().into());
    }

    /// Blocks until pending events have been read back, and removes and returns all collected events.
    pub fn take_events(&mut self) -> Vec<Event> {
        let delivered_count = self.runtime.events().len();
        let remaining = &self.runtime.wait_for_events()[delivered_count..];
        self.events.iter_mut().flat_map(|events| events.drain(..)).chain(remaining.iter().cloned()).collect()
    }

    /// Runs one frame that ends at `end`, at the next scheduled event or after the maximum frame
    /// duration, whichever is first.
    pub(super) fn run_frame(&mut self, end: Duration) {
        let get_event_time = |event: &ScheduledEvent| Duration::from_secs_f64(event.time);
        let mut end = end.min(self.time + Runtime::LONGEST_FRAME);
        for event in &self.scheduled_events
            [self.scheduled_events.partition_point(|event| get_event_time(event) < self.time)..]
        {
            if get_event_time(event) > self.time {
                end = end.min(get_event_time(event));
                break;
            }
            _ = self.runtime.send(self.instance, &event.name, event.payload);
        }
        self.runtime.update(end - self.time);
        self.events.iter_mut().for_each(|events| events.extend_from_slice(self.runtime.events()));
        self.time = end;
    }

    /// Advances to `seconds` in frames of `1 / fps`, and periodically passes the time to `on_progress`.
    pub fn play_to(&mut self, seconds: f64, fps: f64, mut on_progress: impl FnMut(f64)) {
        let (end, frame_duration) = (Duration::from_secs_f64(seconds), Duration::from_secs_f64(1.0 / fps));
        let mut last_sync_time = self.time;
        while self.time < end && self.runtime.is_alive(self.instance) {
            self.run_frame(end.min(self.time + frame_duration));
            // Wait periodically, to bound the queued GPU work and to keep the reported progress accurate.
            if self.time - last_sync_time >= Runtime::LONGEST_FRAME {
                self.gpu.wait();
                on_progress(self.time.as_secs_f64());
                last_sync_time = self.time;
            }
        }
        self.time = self.time.max(end);
    }
}
