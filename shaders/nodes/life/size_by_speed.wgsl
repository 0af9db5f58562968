//! Size by Speed
//!
//! Multiplies each particle's size by a curve, from slow on the left to fast on the right.
//!
//! @role over_life
//! @search velocity scale

struct SizeBySpeed {
    /// The particles to act on.
    particles: Live,
    /// The size at each speed.
    /// @default Curve([(0, 1), (1, 1)])
    curve: Curve,
    /// The speed at the left end.
    /// @default Float(0)
    /// @unit m/s
    /// @slider 0 20
    slowest: f32,
    /// The speed at the right end.
    /// @default Float(10)
    /// @unit m/s
    /// @slider 0 50
    fastest: f32,
}

fn size_by_speed(node: SizeBySpeed) {
    size *= sample_curve(node.curve, (length(velocity) / max(pose.scale, 1e-9) - node.slowest) / select(node.fastest - node.slowest, 1e-9, node.fastest == node.slowest));
}
