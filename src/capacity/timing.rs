//! The times at which each layer has particles, for display on a timeline.

use super::emission::AnalysisContext;
use super::spans::Spans;
use super::value_ranges::ValueRanges;
use crate::program::{EventSource, EventTrigger, Program, SpawnSource};

/// The time bounds of one layer, in host seconds from the start of the prewarm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerTiming {
    /// Infinite if the layer has no births.
    pub first_birth: f64,
    pub last_birth: f64,
    pub max_lifetime: f64,
    /// Whether a node can kill a particle before the end of its lifetime.
    pub can_be_killed: bool,
}

impl LayerTiming {
    /// Includes births that are `min_delay` to `max_delay` seconds after those of `origin`, or after time 0.
    fn include_births(&mut self, origin: Option<&LayerTiming>, min_delay: f64, max_delay: f64) {
        self.first_birth = self.first_birth.min(origin.map_or(0.0, |origin| origin.first_birth) + min_delay);
        self.last_birth = self.last_birth.max(origin.map_or(0.0, |origin| origin.last_birth) + max_delay);
    }
}

/// Returns the timing of each layer of one instance with its parameters at their defaults.
pub fn compute_layer_timing(program: &Program) -> Vec<LayerTiming> {
    let (mut ranges, mut spans, mut timings) = (ValueRanges::default(), Spans::default(), Vec::new());
    ranges.include(program, &program.default_parameters());
    let context = AnalysisContext { program, ranges: &ranges, host_event_counts: &[] };
    spans.compute(&context);
    for layer in 0..program.layers.len() {
        timings.push(compute_timing(&context, &spans, &timings, layer));
    }
    timings
}

/// `preceding` has the timings of the layers before the one at `index`.
fn compute_timing(
    context: &AnalysisContext<'_>,
    spans: &Spans,
    preceding: &[LayerTiming],
    index: usize,
) -> LayerTiming {
    let AnalysisContext { program, ranges, .. } = context;
    let layer = &program.layers[index];
    // The timing of the sub-system instances that contain a scope. `None` for the host's table.
    let get_row_timing =
        |scope: usize| program.tables[program.scopes[scope].table].layer.map(|layer| &preceding[layer]);
    let row_lifetime = get_row_timing(layer.scope).map_or(f64::INFINITY, |rows| rows.max_lifetime);
    let mut timing = LayerTiming {
        first_birth: f64::INFINITY,
        last_birth: 0.0,
        max_lifetime: spans.max_lifetime(index).min(row_lifetime),
        can_be_killed: ranges.can_kill(&layer.spawn_info),
    };
    for source in &layer.spawn_info.sources {
        let queue = match *source {
            SpawnSource::Scheduled(spawner) => {
                let window = spans.compute_spawner_window(context, index, spawner);
                let last_time = window.last_time.min(spans.tables[program.table_of(index)].spawn_duration);
                timing.include_births(get_row_timing(layer.scope), window.first_time, last_time);
                continue;
            }
            SpawnSource::Events { queue, .. } => &program.event_queues[queue],
        };
        for &signal in queue.signals() {
            let window = spans.compute_signal_window(context, signal);
            timing.include_births(get_row_timing(queue.scope), window.first_time, window.last_time);
        }
        if let EventSource::Particles { layer: parent_index, trigger } = queue.source {
            let (parent, time_scale) =
                (&preceding[parent_index], f64::from(program.scopes[queue.scope].time_scale));
            let (min_age, max_age) = match trigger {
                EventTrigger::Birth | EventTrigger::Attachment => (0.0, 0.0),
                EventTrigger::AtAge(age) => (ranges.min(age) / time_scale, ranges.max(age) / time_scale),
                EventTrigger::Death if !parent.can_be_killed => (
                    ranges.min(program.layers[parent_index].spawn_info.lifetime) / time_scale,
                    parent.max_lifetime,
                ),
                _ => (0.0, parent.max_lifetime),
            };
            timing.include_births(Some(parent), min_age, max_age);
        }
    }
    timing
}
