//! Colour by Speed
//!
//! Multiplies each particle's colour by a gradient, from slow on the left to fast on the right.
//!
//! @role over_life
//! @search color velocity heat tint

struct ColorBySpeed {
    /// The particles to act on.
    particles: Live,
    /// The colour at each speed.
    /// @default Gradient([(0, (1, 1, 1, 1)), (1, (1, 1, 1, 1))])
    gradient: Gradient,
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

fn color_by_speed(node: ColorBySpeed) {
    color *= sample_gradient(node.gradient, (length(velocity) / max(pose.scale, 1e-9) - node.slowest) / select(node.fastest - node.slowest, 1e-9, node.fastest == node.slowest));
}
