//! Level of Detail
//!
//! Makes the whole effect cheaper as the camera draws away: its rates and bursts bear that share of
//! their particles, and nodes go off below their `least_detail`. It gives the detail, from 1 down.
//! It needs no wire, and only the first in an effect sets the distances.
//!
//! @shows near far least
//! @role value
//! @lod
//! @search lod distance far cheap thin optimise performance quality

struct LevelOfDetail {
    /// Within this distance the detail is 1.
    /// @default Float(10)
    /// @unit m
    /// @slider 0 100
    /// @limits 0
    /// @fixed
    near: f32,
    /// At this distance it has fallen to the least.
    /// @default Float(60)
    /// @unit m
    /// @slider 0 500
    /// @limits 0
    /// @fixed
    far: f32,
    /// The detail from there on.
    /// @default Float(0.2)
    /// @slider 0 1
    /// @limits 0 1
    /// @fixed
    least: f32,
}

fn level_of_detail_value(node: LevelOfDetail) -> f32 {
    return instance_detail();
}
