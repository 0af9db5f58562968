//! Ribbon
//!
//! Draws a strip through a layer's particles in order of birth, as wide as each and of its colour.
//! Each instance and each copy has its own, and so have the children of each parent.
//!
//! @shows texture
//! @role renderer
//! @search draw render output strip swipe slash connect rope trail
//! @follows births

struct Ribbon {
    /// The particles to draw.
    particles: Live,
    /// Whether the children of each parent make a ribbon of their own.
    /// @choices by_parent all
    /// @picks
    join: u32,
    /// Multiplies the width, from the newest particle to the oldest.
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
    /// How many pieces it is drawn in from one particle to the next.
    /// @default Float(4)
    /// @slider 1 16
    /// @limits 1 64
    /// @fixed
    detail: f32,
}

fn ribbon_all(node: Ribbon) -> Strip {
    let space = effect_in_world();
    let width = size * sample_curve(node.width_along, strip_along);
    return Strip(position, width, sample_gradient(node.color_along, strip_along), node.tile_length * space.scale, rotate(space.rotation, node.normal));
}

// Reading `strand` makes the compiler store that attribute.
fn ribbon_by_parent(node: Ribbon) -> Strip {
    let strand_id = strand;
    return ribbon_all(node);
}
