//! Bounds the number of particles in each layer, and of records in each event queue.

use glam::Vec4;

use super::emission::{AnalysisContext, EmissionWindow};
use super::rate_bound::{RateBound, multiply_counts};
use super::spans::Spans;
use super::value_ranges::evaluate_range;
use crate::program::{EventSource, EventTrigger, Layer, MAX_FRAME_DURATION, Motion, SpawnSource};

/// A longer lifetime, in seconds, gets the capacity for only this duration of births.
pub const MAX_ANALYZED_DURATION: f64 = 600.0;
/// A larger count is treated as unbounded.
const MAX_COUNT: f64 = 1e12;
/// With an unknown birth count and an unlimited lifetime, a layer gets the capacity for this many seconds of
/// estimated births, and at least `MIN_ESTIMATED_CAPACITY`.
const ESTIMATED_BIRTH_DURATION: f64 = 10.0;
const MIN_ESTIMATED_CAPACITY: f64 = 1000.0;
/// The assumed rate of an event that has no bound: per second and particle, and at least per second and layer.
const ESTIMATED_PARTICLE_EVENT_RATE: f64 = 4.0;
const ESTIMATED_LAYER_EVENT_RATE: f64 = 4000.0;

/// The capacities of a layer that has neither a bound nor a `max_alive` limit. See `docs/limits.md`.
struct FallbackCapacity {
    unlimited_lifetime: f64,
    unknown_birth_count: f64,
}

impl FallbackCapacity {
    fn for_layer(layer: &Layer) -> Self {
        let (unlimited_lifetime, unknown_birth_count) = match layer.motion {
            Motion::Free if layer.subsystem_table().is_some() => (1000.0, 10_000.0),
            Motion::Free => (4_000_000.0, 1_000_000.0),
            Motion::Fluid => (100_000.0, 100_000.0),
            Motion::Bodies(_) => (5000.0, 5000.0),
        };
        Self { unlimited_lifetime, unknown_birth_count }
    }
}

/// The slots that one instance needs in one layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerBounds {
    pub max_alive: u64,
    /// Whether its emitter has a `max_alive` limit.
    pub is_limited: bool,
    births: RateBound,
    /// The maximum lifetime minus the minimum age at death.
    lifetime_spread: f64,
}

impl LayerBounds {
    /// Returns true if `max_alive` is heuristic, so that births can be dropped.
    pub(super) fn is_estimate(&self) -> bool {
        self.births.is_estimate
    }
}

/// The records that one instance needs in one event queue.
#[derive(Clone, Copy, Debug, Default)]
pub struct EventQueueBounds {
    pub per_step: u64,
    pub per_frame: u64,
}

/// Computes the bounds of a layer or a queue from those of the layers that precede it.
pub struct CountAnalysis<'a> {
    pub context: &'a AnalysisContext<'a>,
    pub spans: &'a Spans,
    pub preceding_layers: &'a [LayerBounds],
}

impl CountAnalysis<'_> {
    /// Returns the maximum number of rows that one instance has in `table`.
    fn count_rows(&self, table: usize) -> f64 {
        self.context.program.tables[table]
            .layer
            .map_or(1.0, |layer| self.preceding_layers[layer].max_alive as f64)
    }

    /// Returns the bound of `window`, which applies to each row of `table`, over all its rows.
    fn sum_over_rows(&self, table: usize, window: EmissionWindow) -> RateBound {
        let EmissionWindow { mut bound, first_time, last_time } = window;
        let Some(layer) = self.context.program.tables[table].layer else { return bound };
        let (row_count, slot_margin) = (self.count_rows(table), self.context.slot_margin());
        let spawn_duration = self.spans.tables[table].spawn_duration;
        // The row count limits the starts even if their bound is an estimate.
        let mut starts = self.preceding_layers[layer].births;
        (starts.burst, starts.rate) = (starts.burst.min(row_count), starts.rate.min(row_count / slot_margin));
        bound.total = bound.count_within(spawn_duration + slot_margin);
        let max_concurrent =
            starts.count_within((last_time.min(spawn_duration) - first_time).max(0.0) + slot_margin);
        bound.repeat_per_start(starts, max_concurrent.min(row_count))
    }

    fn compute_births(&self, layer: usize, expiry_time: f64) -> RateBound {
        let (program, mut births) = (self.context.program, RateBound::default());
        let table = program.table_of(layer);
        for source in &program.layers[layer].spawn_info.sources {
            match *source {
                SpawnSource::Scheduled(spawner) => {
                    let window = self.spans.compute_spawner_window(self.context, layer, spawner);
                    if table != 0 || window.last_time >= expiry_time {
                        births.add_scaled(self.sum_over_rows(table, window), 1.0);
                    }
                }
                SpawnSource::Events { queue, births_per_event } => {
                    births.add_scaled(
                        self.compute_events(queue),
                        self.context.ranges.max(births_per_event).round(),
                    );
                }
            }
        }
        births
    }

    /// Ignores the spawners of the host's table whose last birth precedes `expiry_time`.
    pub fn compute_layer_bounds(&self, index: usize, parameters: &[Vec4], expiry_time: f64) -> LayerBounds {
        let program = self.context.program;
        let (layer, max_lifetime) = (&program.layers[index], self.spans.max_lifetime(index));
        let is_subsystem = layer.subsystem_table().is_some();
        // The limit follows the current parameters, not their history. For particles it applies per row.
        let (_, limit) = evaluate_range(&program.ranges[layer.spawn_info.max_alive.0], parameters);
        let limit = f64::from(limit).round()
            * if is_subsystem { 1.0 } else { self.count_rows(program.table_of(index)) };
        let has_limit = limit >= 1.0;

        let mut births = self.compute_births(index, expiry_time);
        births.is_estimate |= births.burst.max(births.rate) > MAX_COUNT;
        if births.is_estimate && has_limit {
            births.burst = births.burst.max(limit);
        }
        let (fallback, is_long_lived) =
            (FallbackCapacity::for_layer(layer), max_lifetime > MAX_ANALYZED_DURATION);
        let max_alive = match births.count_within(max_lifetime + self.context.slot_margin()) {
            count if has_limit => count.min(limit),
            count if births.is_estimate && is_long_lived => {
                let estimate = births.count_within(ESTIMATED_BIRTH_DURATION).max(MIN_ESTIMATED_CAPACITY);
                count.min(estimate.min(fallback.unknown_birth_count))
            }
            count if births.is_estimate => count.min(fallback.unknown_birth_count),
            _ if is_long_lived && births.total.is_infinite() => {
                births.count_within(MAX_ANALYZED_DURATION).min(fallback.unlimited_lifetime.max(births.burst))
            }
            count => count,
        };
        LayerBounds {
            max_alive: max_alive.min(MAX_COUNT) as u64,
            is_limited: has_limit && !is_subsystem,
            births,
            lifetime_spread: self.compute_lifetime_spread(index),
        }
    }

    fn compute_lifetime_spread(&self, index: usize) -> f64 {
        let AnalysisContext { program, ranges, .. } = self.context;
        let (layer, table) = (&program.layers[index], program.table_of(index));
        let min_lifetime =
            ranges.min(layer.spawn_info.lifetime) / f64::from(program.scopes[layer.scope].time_scale);
        match self.spans.max_lifetime(index) {
            max_lifetime if ranges.can_kill(&layer.spawn_info) => max_lifetime,
            // Particles with an unlimited lifetime die only when their sub-system instance is detached.
            f64::INFINITY if min_lifetime > MAX_ANALYZED_DURATION => self.spans.tables[table]
                .spawn_duration
                .min(if table == 0 { 0.0 } else { MAX_ANALYZED_DURATION }),
            max_lifetime => (max_lifetime - min_lifetime).max(0.0),
        }
    }

    fn compute_events(&self, queue: usize) -> RateBound {
        let program = self.context.program;
        let queue = &program.event_queues[queue];
        match queue.source {
            EventSource::Particles { layer, trigger } => self.compute_particle_events(layer, trigger),
            EventSource::Signals(ref signals) => {
                let mut events = RateBound::default();
                for &signal in signals {
                    let window = self.spans.compute_signal_window(self.context, signal);
                    events.add_scaled(self.sum_over_rows(program.scopes[queue.scope].table, window), 1.0);
                }
                events
            }
        }
    }

    fn compute_particle_events(&self, index: usize, trigger: EventTrigger) -> RateBound {
        let AnalysisContext { program, ranges, .. } = self.context;
        let (layer, max_lifetime) = (&program.layers[index], self.spans.max_lifetime(index));
        let LayerBounds { births, lifetime_spread, max_alive, .. } = self.preceding_layers[index];
        let (time_scale, particle_count) =
            (f64::from(program.scopes[layer.scope].time_scale), max_alive as f64);
        // One event per particle, at an age that varies by `age_spread`.
        let once_per_particle = |age_spread: f64| RateBound {
            is_estimate: births.is_estimate || age_spread > MAX_ANALYZED_DURATION,
            ..births.with_jitter(age_spread.min(MAX_ANALYZED_DURATION))
        };
        let impacts_always_kill =
            || layer.spawn_info.kills_on_impact.iter().all(|&kills| ranges.min(kills) > 0.0);
        match trigger {
            EventTrigger::Birth | EventTrigger::Attachment => births,
            EventTrigger::AtAge(age) => once_per_particle((ranges.max(age) - ranges.min(age)) / time_scale),
            EventTrigger::Death => once_per_particle(lifetime_spread),
            EventTrigger::Impact if impacts_always_kill() => once_per_particle(max_lifetime),
            EventTrigger::Periodic { interval, rate } => {
                let has_interval = ranges.max(interval) > 0.0;
                let rate = time_scale
                    * if has_interval { 1.0 / ranges.min(interval).max(1e-3) } else { ranges.max(rate) };
                let total = multiply_counts(births.total, multiply_counts(max_lifetime, rate) + 1.0);
                RateBound { burst: particle_count, rate: particle_count * rate, total, ..births }
            }
            EventTrigger::Impact | EventTrigger::Unknown => {
                let estimated_rate = (ESTIMATED_PARTICLE_EVENT_RATE * particle_count)
                    .max(ESTIMATED_LAYER_EVENT_RATE)
                    .min(particle_count / self.context.step_duration());
                RateBound {
                    burst: particle_count,
                    rate: estimated_rate + births.rate,
                    total: multiply_counts(births.total, f64::INFINITY),
                    is_estimate: true,
                }
            }
        }
    }

    pub fn compute_queue_bounds(&self, queue: usize) -> EventQueueBounds {
        let (events, slot_margin) = (self.compute_events(queue), self.context.slot_margin());
        // A particle writes at most one record per step.
        let max_records_per_step = match self.context.program.event_queues[queue].source {
            EventSource::Particles { layer, .. } => self.preceding_layers[layer].max_alive as f64,
            EventSource::Signals(_) => f64::INFINITY,
        };
        let count_records = |duration: f64| {
            let step_count = (duration / slot_margin * 2.0 - 1.0).ceil().max(1.0);
            events
                .count_within(duration)
                .min(multiply_counts(max_records_per_step, step_count))
                .min(MAX_COUNT) as u64
        };
        EventQueueBounds {
            per_step: count_records(slot_margin),
            per_frame: count_records(MAX_FRAME_DURATION.as_secs_f64() + 2.0 * slot_margin),
        }
    }
}
