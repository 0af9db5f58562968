//! Gravitation
//!
//! Pulls every particle of a layer towards every other, by their masses. It is exact for up to
//! 8,192 in an instance. Beyond that, a sample of that many stands for them all.
//!
//! @role force
//! @search n-body mutual gravity galaxy stars orbit planets newton

struct Gravitation {
    /// The pull of 1 kg from 1 m away.
    /// @default Float(0.01)
    /// @unit m/s²
    /// @slider 0 1
    strength: f32,
    /// Within about this distance the pull eases off, so that no particle is flung away.
    /// @default Float(0.1)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    softness: f32,
}

fn gravitation(node: Gravitation) -> Force {
    let softness = node.softness * pose.scale;
    var total = vec3f();
    search_everyone();
    while next_neighbour() {
        let inverse_distance = inverseSqrt(dot(neighbour.offset, neighbour.offset) + softness * softness + 1e-8);
        total += neighbour.offset * (neighbour.mass * neighbour.weight * inverse_distance * inverse_distance * inverse_distance);
    }
    return accelerate(total * (node.strength * pose.scale * pose.scale * pose.scale), 0.0);
}
