//! Soft Edges
//!
//! Fades the particle as it nears what is behind it, so that it does not cut into the scene. In the
//! preview that is the ground.
//!
//! @role material
//! @search depth fade intersection soft particles z feather

struct SoftEdges {
    /// The material nodes before it.
    material: Materials,
    /// The gap over which it fades.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 3
    /// @limits 0.0001
    distance: f32,
}

fn soft_edges(node: SoftEdges) {
    pixel.opacity *= smoothstep(0.0, node.distance, scene_distance() - distance_in_view(pixel.position));
}
