//! The capacity bounds of one instance, and the times that tools derive from them.

use glam::Vec4;

use super::counts::{CountAnalysis, EventQueueBounds, LayerBounds, MAX_ANALYZED_DURATION};
use super::emission::AnalysisContext;
use super::spans::{Spans, TableSpan};
use super::value_ranges::ValueRanges;
use crate::program::{Program, SpawnSource};

/// The capacity that one instance needs, and how long it lasts.
#[derive(Clone, Debug, Default)]
pub struct CapacityBounds {
    pub layers: Vec<LayerBounds>,
    pub event_queues: Vec<EventQueueBounds>,
    pub spans: Spans,
    /// The next time on the instance's clock at which the bounds can decrease.
    valid_until: Option<f64>,
}

impl CapacityBounds {
    /// Computes the bounds of one instance with its parameters at their defaults.
    pub fn of(program: &Program) -> Self {
        let (parameters, mut ranges, mut bounds) =
            (program.default_parameters(), ValueRanges::default(), Self::default());
        ranges.include(program, &parameters);
        bounds.compute(program, &ranges, &parameters, &[], 0.0);
        bounds
    }

    /// Returns the span of the instance's own row.
    pub fn instance_span(&self) -> TableSpan {
        self.spans.tables[0]
    }

    /// Returns the maximum lifetime in `layer`, in seconds.
    pub(crate) fn max_lifetime(&self, layer: usize) -> f64 {
        self.spans.max_lifetime(layer)
    }

    /// Returns true if recomputing at `clock` seconds can give smaller bounds.
    pub(crate) fn is_outdated(&self, clock: f64) -> bool {
        self.valid_until.is_some_and(|time| clock > time)
    }

    /// Returns the number of seconds for which a host event can occupy slots.
    pub fn host_event_window(&self) -> f64 {
        (0..self.spans.layer_count())
            .map(|layer| self.max_lifetime(layer))
            .fold(self.instance_span().tail, f64::max)
    }

    /// Returns the start and the duration of an interval of at most 10 seconds that has visible particles.
    pub fn active_interval(&self) -> (f64, f64) {
        let TableSpan { first_birth, last_birth, tail, .. } = self.instance_span();
        let start = if first_birth <= MAX_ANALYZED_DURATION { first_birth } else { 0.0 };
        let spawn_duration = if last_birth.is_finite() { (last_birth - start).max(0.0) } else { 1.0 };
        (start, (spawn_duration + tail).min(10.0))
    }

    /// Returns the time by which all particles are dead, if that is at most 60 seconds.
    pub fn end_time(&self) -> Option<f64> {
        Some(self.instance_span().last_birth + self.instance_span().tail).filter(|&end| end <= 60.0)
    }

    /// Returns a time for a thumbnail: early in a one-shot effect, and near the steady state otherwise.
    pub fn representative_time(&self) -> f64 {
        let (start, duration) = self.active_interval();
        start + duration.min(self.instance_span().tail) * if self.end_time().is_some() { 0.15 } else { 0.95 }
    }

    /// Recomputes the bounds at `clock` seconds, and reuses the allocations. `host_event_counts` has, for each
    /// event name, the maximum that the host has sent within any [`host_event_window`](Self::host_event_window).
    pub(crate) fn compute(
        &mut self,
        program: &Program,
        ranges: &ValueRanges,
        parameters: &[Vec4],
        host_event_counts: &[u32],
        clock: f64,
    ) {
        let context = AnalysisContext { program, ranges, host_event_counts };
        self.spans.compute(&context);
        self.compute_counts(&context, parameters, f64::NEG_INFINITY);
        self.valid_until = None;

        // An instance that never ends releases the capacity of spawners whose particles have all died. An
        // estimated capacity can overflow, so it must not depend on the frame in which this is called.
        if self.instance_span().last_birth.is_infinite() && !self.layers.iter().any(LayerBounds::is_estimate)
        {
            let drain_time = self.instance_span().tail + 2.0 * context.slot_margin();
            let end_times = || {
                list_last_births(&context, &self.spans)
                    .filter(|time| time.is_finite())
                    .map(|time| time + drain_time)
            };
            self.valid_until = end_times().filter(|&time| time >= clock).reduce(f64::min);
            if end_times().any(|time| time < clock) {
                self.compute_counts(&context, parameters, clock - drain_time);
            }
        }
    }

    /// Ignores the spawners whose last birth precedes `expiry_time`.
    fn compute_counts(&mut self, context: &AnalysisContext<'_>, parameters: &[Vec4], expiry_time: f64) {
        let (program, spans) = (context.program, &self.spans);
        self.layers.clear();
        for layer in 0..program.layers.len() {
            let analysis = CountAnalysis { context, spans, preceding_layers: &self.layers };
            self.layers.push(analysis.compute_layer_bounds(layer, parameters, expiry_time));
        }
        let analysis = CountAnalysis { context, spans, preceding_layers: &self.layers };
        self.event_queues.clear();
        self.event_queues
            .extend((0..program.event_queues.len()).map(|queue| analysis.compute_queue_bounds(queue)));
    }
}

/// Returns the time of the last birth of each spawner of the host's table.
fn list_last_births(context: &AnalysisContext<'_>, spans: &Spans) -> impl Iterator<Item = f64> {
    let program = context.program;
    let host_layers = (0..program.layers.len()).filter(|&layer| program.table_of(layer) == 0);
    host_layers.flat_map(move |layer| {
        program.layers[layer].spawn_info.sources.iter().filter_map(move |source| match *source {
            SpawnSource::Scheduled(spawner) => {
                Some(spans.compute_spawner_window(context, layer, spawner).last_time)
            }
            SpawnSource::Events { .. } => None,
        })
    })
}
