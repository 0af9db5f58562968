//! Tint and Size
//!
//! Multiplies each particle's colour and size where it is drawn, by any values. Nothing is stored.
//!
//! @role over_life
//! @search color colour multiply brightness flicker scale

struct Tint {
    /// The particles to act on.
    particles: Live,
    /// Multiplies the colour.
    /// @default Color(1, 1, 1, 1)
    color: vec4f,
    /// Multiplies the size.
    /// @default Float(1)
    /// @slider 0 4
    /// @limits 0
    size: f32,
}

fn tint(node: Tint) {
    color *= node.color;
    size *= node.size;
}
