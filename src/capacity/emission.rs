//! Bounds the births of a spawner, and the occurrences of a signal, within one row of an instance table.

use super::rate_bound::RateBound;
use super::value_ranges::ValueRanges;
use crate::program::{ActivationTriggers, Program, Scope, Signal, Spawner};

/// A rate bound with the times of its first and last occurrence, measured from the start of the row.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmissionWindow {
    pub bound: RateBound,
    pub first_time: f64,
    pub last_time: f64,
}

/// When the clock of a scope or a layer is started and stopped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activation {
    starts: EmissionWindow,
    /// The time by which it has stopped permanently. Infinite if it may never stop.
    end_time: f64,
}

impl Activation {
    /// Returns the activation of a clock that starts with its row and never stops.
    fn with_row() -> Self {
        let starts = EmissionWindow { bound: RateBound::from_burst(1.0), first_time: 0.0, last_time: 0.0 };
        Self { starts, end_time: f64::INFINITY }
    }

    /// Returns `window`, which is measured on this clock, repeated from each start until the end.
    fn apply_to(self, window: EmissionWindow, slot_margin: f64) -> EmissionWindow {
        let mut bound = window.bound.repeat_per_start(self.starts.bound, 1.0);
        bound.total = bound.count_within(self.end_time + slot_margin);
        EmissionWindow {
            bound,
            first_time: self.starts.first_time + window.first_time,
            last_time: (self.starts.last_time + window.last_time).min(self.end_time),
        }
    }
}

/// The inputs of the analysis of one instance.
pub struct AnalysisContext<'a> {
    pub program: &'a Program,
    pub ranges: &'a ValueRanges,
    /// For each event name, the maximum number of host events whose particles can be alive together.
    pub host_event_counts: &'a [u32],
}

impl AnalysisContext<'_> {
    pub fn step_duration(&self) -> f64 {
        1.0 / f64::from(self.program.step_rate)
    }

    /// Returns the time for which a slot is occupied beyond the lifetime of its particle: from the start of
    /// the step of its birth to the end of the step of its death.
    pub fn slot_margin(&self) -> f64 {
        2.0 * self.step_duration()
    }

    /// `scope_activations` must contain the activations of all scopes that precede `scope`.
    pub fn compute_scope_activation(&self, scope: &Scope, scope_activations: &[Activation]) -> Activation {
        let Some(parent_index) = scope.parent else { return Activation::with_row() };
        let parent = &self.program.scopes[parent_index];
        let inherited = if parent.table == scope.table {
            scope_activations[parent_index]
        } else {
            Activation::with_row()
        };
        let mut activation = self.apply_triggers(inherited, &scope.activation, scope_activations);
        activation.starts.first_time += self.ranges.min(scope.delay) / f64::from(parent.time_scale);
        activation.starts.last_time += self.ranges.max(scope.delay) / f64::from(parent.time_scale);
        activation
    }

    /// Adds the starts and stops of `triggers` to `activation`.
    pub fn apply_triggers(
        &self,
        mut activation: Activation,
        triggers: &ActivationTriggers,
        scope_activations: &[Activation],
    ) -> Activation {
        for &signal in &triggers.starts {
            let start = self.compute_signal_window(signal, scope_activations);
            activation.starts.bound.add_scaled(start.bound, 1.0);
            activation.starts.last_time = activation.starts.last_time.max(start.last_time);
        }
        // The host may never send its stop, and a stop is permanent only if no start can follow it.
        for &signal in triggers.stops.iter().filter(|signal| matches!(signal, Signal::Cue { .. })) {
            let stop = self.compute_signal_window(signal, scope_activations);
            if stop.first_time >= activation.starts.last_time {
                activation.end_time = activation.end_time.min(stop.last_time);
            }
        }
        activation
    }

    pub fn compute_signal_window(&self, signal: Signal, scope_activations: &[Activation]) -> EmissionWindow {
        let (scope_index, time, period) = match signal {
            Signal::Host(name) => {
                let bound =
                    RateBound::from_burst(self.host_event_counts.get(name).copied().unwrap_or(0).into());
                return EmissionWindow { bound, first_time: 0.0, last_time: f64::INFINITY };
            }
            Signal::Cue { scope, time, period } => (scope, time, period),
        };
        let (scope, ranges, step) = (&self.program.scopes[scope_index], self.ranges, self.step_duration());
        let time_scale = f64::from(scope.time_scale);
        let mut window = EmissionWindow {
            bound: RateBound::from_burst(1.0),
            first_time: ranges.min(time) / time_scale,
            last_time: ranges.max(time) / time_scale,
        };
        if ranges.max(period) > 0.0 || scope.loop_steps > 0 {
            let min_period = if ranges.min(period) > 0.0 {
                // A sequence rounds its period to whole steps.
                ranges.min(period) / time_scale - step / 2.0
            } else {
                f64::from(scope.loop_steps) * step
            };
            (window.bound.rate, window.bound.total) = (1.0 / min_period.max(step), f64::INFINITY);
            window.last_time = f64::INFINITY;
        }
        scope_activations[scope_index].apply_to(window, self.slot_margin())
    }

    /// `activation` is that of the spawner's layer.
    pub fn compute_spawner_window(
        &self,
        spawner: Spawner,
        scope: &Scope,
        activation: Activation,
    ) -> EmissionWindow {
        let (ranges, step, time_scale) = (self.ranges, self.step_duration(), f64::from(scope.time_scale));
        // A duration or a burst count that can be 0 is unlimited.
        let max_or_infinity = |range, zero_threshold| {
            if ranges.min(range) <= zero_threshold { f64::INFINITY } else { ranges.max(range) }
        };
        let (rate, burst_size) =
            (ranges.max(spawner.rate) * time_scale, ranges.max(spawner.burst_size).round());
        let stream_duration =
            if rate > 0.0 { max_or_infinity(spawner.duration, 0.0) / time_scale } else { 0.0 };
        let repeat_count =
            if burst_size > 0.0 { max_or_infinity(spawner.burst_count, 0.5).ceil() - 1.0 } else { 0.0 };

        // A stream can have a birth at both ends of a window.
        let burst = burst_size + rate.min(1.0).ceil();
        let total = burst + rate * (stream_duration + self.slot_margin());
        let mut bound = RateBound { burst, rate, total, is_estimate: false };
        if repeat_count > 0.0 {
            bound.rate += burst_size / (ranges.min(spawner.burst_interval) / time_scale).max(step);
            bound.total += burst_size * repeat_count;
        }
        let mut last_time = ranges.max(spawner.start_time) / time_scale
            + stream_duration
            + repeat_count * (ranges.max(spawner.burst_interval) / time_scale).max(step);
        if scope.loop_steps > 0 && burst > 0.0 {
            bound.rate += burst_size / (f64::from(scope.loop_steps) * step);
            // The last burst of one loop can immediately precede the first of the next.
            (bound.burst, bound.total, last_time) = (burst + burst_size, f64::INFINITY, f64::INFINITY);
        }
        let first_time = ranges.min(spawner.start_time) / time_scale;
        activation.apply_to(EmissionWindow { bound, first_time, last_time }, self.slot_margin())
    }
}
