//! Attractor
//!
//! Pulls particles towards a point or, with a negative strength, pushes them away.
//!
//! @role force
//! @outline sphere range
//! @search repeller repel magnet gravity well black hole planet

struct Attractor {
    /// The pull at 1 m.
    /// @default Float(5)
    /// @unit N
    /// @slider -20 20
    strength: f32,
    /// Where it acts from.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// How the pull changes with distance: as the inverse square, down in a straight line to
    /// nothing at the range, or not at all.
    /// @choices inverse_square linear constant
    law: u32,
    /// Where a linear pull ends.
    /// @default Float(5)
    /// @unit m
    /// @slider 0 20
    /// @limits 0.001
    range: f32,
    /// Within about this distance the pull eases off, so that no particle is flung away.
    /// @default Float(0.1)
    /// @unit m
    /// @slider 0 2
    /// @limits 0
    softness: f32,
}

fn attractor(node: Attractor) -> Force {
    let offset = node.center - local_position();
    let softened_distance = sqrt(dot(offset, offset) + node.softness * node.softness + 1e-8);
    let falloffs = vec3f(1.0 / (softened_distance * softened_distance), max(1.0 - length(offset) / node.range, 0.0), 1.0);
    return push(offset / softened_distance * node.strength * falloffs[node.law]);
}
