//! Points
//!
//! Draws each particle as a dot of so many pixels, however far away it is.
//!
//! @shows pixels
//! @role renderer
//! @search draw render output pixel dot star cloud
//! @default texture Choice("none")

struct Points {
    /// The particles to draw.
    particles: Live,
    /// How wide each is.
    /// @default Float(2)
    /// @unit px
    /// @slider 0.5 16
    /// @limits 0
    pixels: f32,
}

fn points(node: Points) -> Billboard {
    return Billboard(position, vec2f(), vec2f(node.pixels), 0.0, vec3f(), vec2f());
}
