//! The extremes that a program's value ranges have reached for one instance.

use glam::Vec4;

use crate::program::{Program, RangeId, RangeValue, SpawnInfo, ValueRange};

/// The minimum and maximum that each range has had in an instance's life. Particles born under an earlier
/// value can still be alive, so the current value is not enough.
#[derive(Clone, Debug, Default)]
pub struct ValueRanges(Vec<(f32, f32)>);

/// Returns the minimum and maximum of `range` for the given parameter values.
pub(super) fn evaluate_range(range: &ValueRange, parameters: &[Vec4]) -> (f32, f32) {
    let values = range.iter().map(|&value| match value {
        RangeValue::Constant(value) => value.max(0.0),
        RangeValue::Parameter(index, min, max) => parameters[index].x.min(max).max(min).max(0.0),
    });
    values.fold((f32::INFINITY, 0.0), |(min, max), value| (min.min(value), max.max(value)))
}

impl ValueRanges {
    /// Discards every recorded value.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Extends each range to include its values for `parameters`.
    pub fn include(&mut self, program: &Program, parameters: &[Vec4]) {
        self.0.resize(program.ranges.len(), (f32::INFINITY, 0.0));
        for (extremes, range) in self.0.iter_mut().zip(&program.ranges) {
            let (min, max) = evaluate_range(range, parameters);
            *extremes = (extremes.0.min(min), extremes.1.max(max));
        }
    }

    pub(super) fn min(&self, range: RangeId) -> f64 {
        self.0[range.0].0.into()
    }

    pub(super) fn max(&self, range: RangeId) -> f64 {
        self.0[range.0].1.into()
    }

    /// Returns true if a node can end a life of the layer before its lifetime.
    pub(super) fn can_kill(&self, spawn_info: &SpawnInfo) -> bool {
        spawn_info.kills.iter().chain(&spawn_info.kills_on_impact).any(|&range| self.max(range) > 0.0)
    }
}
