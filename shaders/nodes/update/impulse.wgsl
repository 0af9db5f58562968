//! Impulse
//!
//! Kicks each particle once, at an age.
//!
//! @role update
//! @search kick blast shove jump instant

struct Impulse {
    /// The particles to act on.
    particles: Live,
    /// The kick.
    /// @default Vec3(0, 1, 0)
    /// @unit N·s
    /// @slider -20 20
    impulse: vec3f,
    /// A further kick, away from the centre.
    /// @default Float(0)
    /// @unit N·s
    /// @slider -20 20
    radial: f32,
    /// What the radial kick is away from.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// The age at which a particle is kicked.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    age: f32,
}

fn impulse(node: Impulse) {
    if reached_age(node.age) <= 1.0 {
        let outward = direction_or(local_position() - node.center, UP);
        velocity += push(node.impulse + outward * node.radial).acceleration;
    }
}
