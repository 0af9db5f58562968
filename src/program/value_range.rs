//! The port values that bound a layer's capacity.

use serde::{Deserialize, Serialize};

/// One value that a port can have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeValue {
    Constant(f32),
    /// The parameter with this index, clamped to the minimum and maximum that follow.
    Parameter(usize, f32, f32),
}

/// A number that lies between the smallest and the largest of these values.
pub type ValueRange = Vec<RangeValue>;

/// An index into [`Program::ranges`](super::Program::ranges).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RangeId(pub usize);
