//! Attraction
//!
//! Pulls particles towards those near them or, with a negative strength, keeps them apart.
//!
//! @shows strength radius
//! @role force
//! @search neighbours repel repulsion clump cluster spread cohesion

struct Attraction {
    /// The pull of each neighbour, which fades to nothing at the radius.
    /// @default Float(1)
    /// @unit N
    /// @slider -10 10
    strength: f32,
    /// How far a particle senses others.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 3
    /// @limits 0
    /// @bounds sensing
    radius: f32,
    /// Within this distance they push apart instead, so that a clump keeps its volume.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    personal_space: f32,
}

fn attraction(node: Attraction) -> Force {
    let search_radius = max(node.radius * pose.scale, 1e-9);
    var total = vec3f();
    search_within(search_radius);
    while next_neighbour() {
        let overlap = saturate(1.0 - neighbour.distance / max(node.personal_space * pose.scale, 1e-9)) * f32(node.personal_space > 0.0);
        let magnitude = node.strength * (1.0 - neighbour.distance / search_radius) - 8.0 * abs(node.strength) * overlap;
        total += towards_neighbour() * (magnitude * neighbour.weight);
    }
    return accelerate(total * pose.scale * per_mass(), 0.0);
}
