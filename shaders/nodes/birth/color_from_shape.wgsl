//! Colour from Mesh
//!
//! Multiplies the colour by that of the emitter's mesh, where the particle is born.
//!
//! @role birth
//! @search color texture material vertex dissolve

struct ColorFromShape {
    /// The particles being born.
    particles: Newborn,
    /// How much of the mesh's colour to take.
    /// @default Float(1)
    /// @slider 0 1
    amount: f32,
}

fn color_from_shape(node: ColorFromShape) {
    color *= mix(vec4f(1.0), shape_color, node.amount);
}
