//! Tangent Velocity
//!
//! Adds a velocity around an axis through the middle of the emitter's shape.
//!
//! @role birth
//! @search tangential orbit swirl around spiral

struct TangentVelocity {
    /// The particles being born.
    particles: Newborn,
    /// How fast, anticlockwise as seen from the tip of the axis.
    /// @default Float(1)
    /// @unit m/s
    /// @slider 0 20
    speed: f32,
    /// What to circle.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    axis: vec3f,
}

fn tangent_velocity(node: TangentVelocity) {
    velocity += direction_or(cross(rotate(pose.rotation, node.axis), position - origin.position), vec3f()) * node.speed * pose.scale;
}
