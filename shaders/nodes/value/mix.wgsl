//! Mix
//!
//! Blends from A to B.
//!
//! @role value
//! @search lerp interpolate blend fade
//! @reach between a b

struct Mix {
    /// The value at 0.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    a: vec4f,
    /// The value at 1.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    b: vec4f,
    /// How far from A to B.
    /// @default Float(0.5)
    /// @slider 0 1
    /// @limits 0 1
    amount: f32,
}

fn mix_value(node: Mix) -> vec4f {
    return mix(node.a, node.b, node.amount);
}
