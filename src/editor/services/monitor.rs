//! Reads particle counts, GPU timings and particle samples back without blocking.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use eframe::egui;

use super::layer_diagnosis::LayerObservations;
use crate::capacity::LayerTiming;
use crate::editor::model::layer_visibility::is_layer_within;
use crate::editor::services::player::{Player, SimulationVersion};
use crate::program::{Program, Viewpoint};
use crate::runtime::{
    Counts, Event, LayerCounts, Particle, PendingCounts, PendingParticles, PendingTimes, Work,
};

/// The maximum length of `Monitor::frame_timings`.
pub const TIMING_HISTORY_LENGTH: usize = 120;
/// The interval in seconds between particle samples, and between timed frames, during playback.
const SAMPLE_INTERVAL: f64 = 0.08;

/// The GPU time of one frame, in milliseconds.
#[derive(Clone, Default)]
pub struct FrameTimings {
    /// The simulation time and draw time of each layer.
    pub layers: Vec<[f64; 2]>,
    /// Work that belongs to no single layer.
    pub shared: f64,
}

#[derive(Default)]
pub struct Monitor {
    pub counts: Counts,
    /// The number of reported events of each name since the playhead last moved backwards.
    pub reported_event_counts: BTreeMap<Arc<str>, u64>,
    /// The id of each invisible layer, and the reason.
    pub hints: Vec<(String, &'static str)>,
    /// The spawn and lifetime bounds of each layer of the playing program.
    pub timing: Vec<LayerTiming>,
    pub frame_timings: VecDeque<FrameTimings>,
    pub lacks_timestamps: bool,
    pub samples: HashMap<usize, Vec<Particle>>,
    /// Panes set these two requests in every frame in which they are visible.
    pub timings_requested: bool,
    pub requested_sample_layer: Option<usize>,
    program: Option<Arc<Program>>,
    observations: Vec<LayerObservations>,
    last_seconds: f64,
    counted_version: Option<SimulationVersion>,
    timed_state: Option<(SimulationVersion, Viewpoint)>,
    sampled_states: HashMap<usize, (SimulationVersion, Viewpoint)>,
    pending_counts: Option<PendingCounts>,
    pending_times: Option<PendingTimes>,
    pending_sample: Option<(usize, PendingParticles)>,
    last_sampled_layer: usize,
    next_sample_time: f64,
    is_sample_due: bool,
}

impl Monitor {
    fn all_counts(&self) -> impl Iterator<Item = &LayerCounts> {
        self.counts.layers.iter().chain(&self.counts.copies)
    }

    pub fn layer_counts(&self, layer: &str) -> Option<&LayerCounts> {
        self.all_counts().find(|counts| counts.id == layer)
    }

    /// Returns `[alive, dropped]`, summed over the emitter or sub-system `id`. `None` if it has no layer.
    pub fn total_counts(&self, id: &str) -> Option<[u64; 2]> {
        let alive = self
            .counts
            .layers
            .iter()
            .filter(|counts| is_layer_within(&counts.id, id))
            .map(|counts| counts.alive);
        let dropped = self
            .layers_with_drops()
            .filter(|counts| is_layer_within(&counts.id, id))
            .map(|counts| counts.dropped);
        Some([alive.reduce(u64::saturating_add)?, dropped.sum()])
    }

    pub fn layers_with_drops(&self) -> impl Iterator<Item = &LayerCounts> {
        self.all_counts().filter(|counts| counts.dropped > 0)
    }

    pub fn layer_hint(&self, id: &str) -> Option<&'static str> {
        self.hints.iter().find(|(layer, _)| layer == id).map(|(_, text)| *text)
    }

    pub fn before_frame(&mut self, player: &mut Player) {
        let state = player.transport.simulation_version().map(|version| (version, player.camera.viewpoint));
        let is_due =
            std::mem::take(&mut self.timings_requested) && self.pending_times.is_none() && self.is_sample_due;
        player.renderer.force_redraw = is_due
            && state.is_some()
            && (!player.transport.is_paused() || self.frame_timings.is_empty())
            && self.timed_state != state;
        if player.renderer.force_redraw {
            self.lacks_timestamps = !player.transport.timeline.playback.runtime.start_timing();
            self.timed_state = state;
        }
    }

    pub fn after_frame(&mut self, ctx: &egui::Context, player: &mut Player) {
        let new_timings = player.transport.timeline.playback.runtime.stop_timing();
        let Some(program) = player.transport.timeline.program().cloned() else { return };
        self.track_program(&program);
        if std::mem::replace(&mut self.last_seconds, player.transport.seconds()) > player.transport.seconds()
        {
            self.reported_event_counts.clear();
        }
        for event in &player.transport.timeline.events {
            if let Event::Reported(occurrence) = event {
                *self.reported_event_counts.entry(occurrence.name.clone()).or_default() += 1;
            }
        }
        self.pending_times = self.pending_times.take().or(new_timings);
        let has_new_results = self.poll_readbacks(&program, player);

        let now = ctx.input(|input| input.time);
        self.is_sample_due = now >= self.next_sample_time || player.transport.is_paused();
        let requested_layer = self.requested_sample_layer.take();
        let mut must_retry = false;
        if let Some(version) = player.transport.simulation_version() {
            let playback = &player.transport.timeline.playback;
            if self.pending_counts.is_none() && self.counted_version.replace(version) != Some(version) {
                self.pending_counts = playback.runtime.counts(playback.effect).ok();
            }
            if self.is_sample_due && self.pending_sample.is_none() {
                must_retry = self.request_sample(player, (version, player.camera.viewpoint), requested_layer);
                self.next_sample_time = now + SAMPLE_INTERVAL;
            }
        }
        let layers = self.observations.iter().enumerate();
        let hints = layers.filter_map(|(index, observations)| {
            Some((
                program.layers[index].id.clone(),
                observations.diagnose(&program, index, self.timing[index], player)?,
            ))
        });
        self.hints = hints.collect();
        let is_pending =
            self.pending_counts.is_some() || self.pending_times.is_some() || self.pending_sample.is_some();
        if has_new_results || must_retry || is_pending {
            ctx.request_repaint_after_secs(0.02);
        }
    }

    fn track_program(&mut self, program: &Arc<Program>) {
        let old = self.program.replace(program.clone());
        if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, program)) {
            return;
        }
        if old.is_none_or(|old| !old.has_same_code(program)) {
            (self.frame_timings, self.samples, self.pending_times) = Default::default();
        }
        (self.pending_counts, self.pending_sample, self.counted_version) = Default::default();
        self.observations = vec![LayerObservations::default(); program.layers.len()];
        self.timing = crate::capacity::compute_layer_timing(program);
    }

    /// Stores the results of completed readbacks. Returns true if there were any.
    fn poll_readbacks(&mut self, program: &Program, player: &Player) -> bool {
        let counts = self.pending_counts.as_ref().and_then(PendingCounts::poll);
        let times = self.pending_times.as_ref().and_then(PendingTimes::poll);
        let sample =
            self.pending_sample.as_ref().and_then(|(layer, pending)| Some((*layer, pending.poll()?)));
        let has_new_results = counts.is_some() || times.is_some() || sample.is_some();
        if let Some(counts) = counts {
            (self.counts, self.pending_counts) = (counts.unwrap_or_default(), None);
            let simulation_time =
                self.counted_version.map_or(0.0, |version| version.time.as_secs_f64()) + program.prewarm();
            let layers =
                (0..program.layers.len()).filter(|&layer| program.layers[layer].subsystem_table().is_none());
            for (layer, counts) in layers.zip(&self.counts.layers) {
                self.observations[layer].record_counts(counts, simulation_time, self.timing[layer]);
            }
        }
        if let Some(scopes) = times {
            let mut times = FrameTimings { layers: vec![[0.0; 2]; program.layers.len()], shared: 0.0 };
            for (work, time) in scopes.unwrap_or_default() {
                let total = match work {
                    Work::Simulating(layer) => {
                        times.layers.get_mut(layer).map(|layer_times| &mut layer_times[0])
                    }
                    Work::Drawing(layer) => {
                        times.layers.get_mut(layer).map(|layer_times| &mut layer_times[1])
                    }
                    Work::Shared => Some(&mut times.shared),
                };
                total.into_iter().for_each(|total| *total += time.as_secs_f64() * 1e3);
            }
            self.frame_timings.drain(..self.frame_timings.len().saturating_sub(TIMING_HISTORY_LENGTH - 1));
            self.frame_timings.push_back(times);
            self.pending_times = None;
        }
        if let Some((layer, particles)) = sample {
            let particles = particles.unwrap_or_default();
            self.observations[layer].record_sample(&particles, program, layer, player);
            self.samples.insert(layer, particles);
            self.pending_sample = None;
        }
        has_new_results
    }

    /// Requests a particle sample of the next layer, in round-robin order, that is `requested_layer` or is
    /// not yet known to be visible. Returns true if the request must be retried.
    fn request_sample(
        &mut self,
        player: &mut Player,
        state: (SimulationVersion, Viewpoint),
        requested_layer: Option<usize>,
    ) -> bool {
        let layer_count = self.observations.len();
        let is_due = |layer: &usize| {
            self.sampled_states.get(layer) != Some(&state)
                && (requested_layer == Some(*layer) || self.observations[*layer].needs_sample(state.1))
        };
        let Some(layer) =
            (1..=layer_count).map(|offset| (self.last_sampled_layer + offset) % layer_count).find(is_due)
        else {
            return false;
        };
        let playback = &mut player.transport.timeline.playback;
        let Some(pending) = playback.runtime.sample(playback.effect, layer) else { return true };
        self.sampled_states.insert(layer, state);
        (self.pending_sample, self.last_sampled_layer) = (Some((layer, pending)), layer);
        false
    }
}
