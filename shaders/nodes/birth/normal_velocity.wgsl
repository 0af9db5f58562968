//! Normal Velocity
//!
//! Adds a velocity straight out from the emitter's shape.
//!
//! @role birth
//! @search surface outward perpendicular

struct NormalVelocity {
    /// The particles being born.
    particles: Newborn,
    /// How fast.
    /// @default Float(1)
    /// @unit m/s
    /// @slider 0 20
    speed: f32,
}

fn normal_velocity(node: NormalVelocity) {
    velocity += shape_normal * node.speed * pose.scale;
}
