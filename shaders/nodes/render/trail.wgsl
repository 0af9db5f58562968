//! Trail
//!
//! Draws a strip behind each particle, through the places where it has been.
//!
//! @shows width texture
//! @fresh width_along Curve([(0, 1), (1, 0)])
//! @fresh color_along Gradient([(0, (1, 1, 1, 1)), (1, (1, 1, 1, 0))])
//! @role renderer
//! @search draw render output tail streak tracer history wake strip
//! @follows history

struct Trail {
    /// The particles to draw.
    particles: Live,
    /// How many places it goes through. One is kept for each step, so 30 are half a second.
    /// @default Int(16)
    /// @slider 2 120
    /// @limits 2 1024
    /// @fixed
    points: u32,
    /// How wide it is. Size over Life multiplies this.
    /// @default Float(0.1)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    width: f32,
    /// Multiplies the width, from the particle to the end of its trail.
    /// @default Curve([(0, 1), (1, 1)])
    width_along: Curve,
    /// Multiplies the colour along the same way.
    /// @default Gradient([(0, (1, 1, 1, 1)), (1, (1, 1, 1, 1))])
    color_along: Gradient,
    /// The length after which the texture repeats. At 0 it is stretched over the whole. Its X runs
    /// along the strip.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    tile_length: f32,
    /// What it faces. With none, the camera.
    /// @default Vec3(0, 0, 0)
    /// @slider -1 1
    normal: vec3f,
    /// How many pieces it is drawn in for each place. More are smoother, and fewer faster.
    /// @default Float(1)
    /// @slider 0.25 4
    /// @limits 0.05 16
    /// @fixed
    detail: f32,
}

fn trail(node: Trail) -> Strip {
    let space = effect_in_world();
    let width = node.width * size_factor * sample_curve(node.width_along, strip_along);
    return Strip(position, width, sample_gradient(node.color_along, strip_along), node.tile_length * space.scale, rotate(space.rotation, node.normal));
}
