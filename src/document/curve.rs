//! Curve keys and cubic Hermite interpolation between them.

use serde::{Deserialize, Serialize};

type SerializedKey = (f32, f32, Option<f32>, Option<f32>);

/// A control point of a curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "SerializedKey", into = "SerializedKey")]
pub struct CurveKey {
    pub time: f32,
    pub value: f32,
    /// The incoming and the outgoing slope. `None` is the slope of the line to the adjacent key.
    pub slopes: [Option<f32>; 2],
}

impl From<SerializedKey> for CurveKey {
    fn from((at, value, incoming, outgoing): SerializedKey) -> Self {
        Self { time: at, value, slopes: [incoming, outgoing] }
    }
}

impl From<CurveKey> for SerializedKey {
    fn from(CurveKey { time: at, value, slopes }: CurveKey) -> Self {
        (at, value, slopes[0], slopes[1])
    }
}

impl CurveKey {
    /// Returns `[a, b]` such that the segment to `next` deviates from a straight line by `s(1-s)(a(1-s) +
    /// bs)` at the fraction `s`.
    pub fn hermite_offsets(&self, next: &Self) -> [f32; 2] {
        let (length, rise) = (next.time - self.time, next.value - self.value);
        [
            self.slopes[1].map_or(0.0, |slope| slope * length - rise),
            next.slopes[0].map_or(0.0, |slope| rise - slope * length),
        ]
    }

    /// Evaluates the segment to `next` at `fraction`, from 0 to 1.
    pub fn interpolate(&self, next: &Self, fraction: f32) -> f32 {
        let ([a, b], complement) = (self.hermite_offsets(next), 1.0 - fraction);
        self.value * complement
            + next.value * fraction
            + fraction * complement * (a * complement + b * fraction)
    }
}
