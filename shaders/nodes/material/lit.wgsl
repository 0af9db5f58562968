//! Lit Smoke
//!
//! Shades the particle by the sun, the sky and Light nodes, as a soft ball.
//!
//! @role material
//! @search lighting shade shadow volume dust cloud normal

struct Lit {
    /// The material nodes before it.
    material: Materials,
    /// How much it takes the light.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0 1
    amount: f32,
    /// How far light gets round to the dark side.
    /// @default Float(0.6)
    /// @slider 0 2
    /// @limits 0
    wrap: f32,
}

fn lit(node: Lit) {
    pixel.tint *= vec4f(mix(vec3f(1.0), light_on_pixel(node.wrap, 0.0), node.amount), 1.0);
}
