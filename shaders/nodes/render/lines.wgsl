//! Lines
//!
//! Draws a line back from each particle along its velocity, so many pixels wide.
//!
//! @shows pixels
//! @role renderer
//! @search draw render output streak tracer wire rain hair
//! @default texture Choice("none")

struct Lines {
    /// The particles to draw.
    particles: Live,
    /// How wide each is.
    /// @default Float(1.5)
    /// @unit px
    /// @slider 0.5 8
    /// @limits 0
    pixels: f32,
    /// Each is as long as the way that its particle goes in this time.
    /// @default Float(0.05)
    /// @unit s
    /// @slider 0 0.3
    /// @limits 0
    stretch: f32,
    /// A length that is added to that.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 2
    /// @limits 0
    length: f32,
}

fn lines(node: Lines) -> Billboard {
    let stretch_vector = drift * node.stretch + direction_or(drift, UP) * node.length * size_factor;
    return Billboard(position, vec2f(), vec2f(node.pixels, 0.0), 0.0, stretch_vector, vec2f(0.0, 0.5));
}
