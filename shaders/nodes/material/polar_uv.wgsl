//! Polar UV
//!
//! Wraps textures round the middle: their X goes round, and their Y outwards. Nothing is drawn
//! beyond the circle.
//!
//! @role uv
//! @search radial circle swirl twirl vortex spiral portal

struct PolarUv {
    /// The material nodes before it.
    material: Materials,
    /// How many turns it spirals through, from the middle to the rim.
    /// @default Float(0)
    /// @slider -2 2
    twist: f32,
}

fn polar_uv(node: PolarUv) {
    let centered_uv = 2.0 * pixel.uv - 1.0;
    let radius = max(length(centered_uv), 1e-4);
    let span = max(pixel.footprint.x, pixel.footprint.y);
    pixel.uv = vec2f(angle_of(vec2f(-centered_uv.y, centered_uv.x)) / (2.0 * PI) + node.twist * radius, radius);
    pixel.footprint = vec2f(span / (PI * radius), 2.0 * span);
    pixel.opacity *= saturate((1.0 - radius) / (2.0 * span));
    pixel.repeats = true;
}
