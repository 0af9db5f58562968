//! Remap
//!
//! Takes a value from one range to another, and no further than its ends.
//!
//! @role value
//! @search map range fit clamp scale smoothstep
//! @reach between to_low to_high

struct Remap {
    /// What to remap.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    value: vec4f,
    /// The value that gives the low end.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    from_low: vec4f,
    /// The value that gives the high end.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    from_high: vec4f,
    /// The low end.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    to_low: vec4f,
    /// The high end.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    to_high: vec4f,
    /// Starts and ends gently.
    /// @default Bool(false)
    ease: bool,
}

fn remap_value(node: Remap) -> vec4f {
    let span = node.from_high - node.from_low;
    let fraction = saturate((node.value - node.from_low) / select(span, vec4f(1e-20), span == vec4f()));
    return mix(node.to_low, node.to_high, select(fraction, fraction * fraction * (3.0 - 2.0 * fraction), node.ease));
}
