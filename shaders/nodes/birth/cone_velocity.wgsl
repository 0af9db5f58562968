//! Cone Velocity
//!
//! Adds a velocity in any direction within a cone.
//!
//! @shows speed angle
//! @fresh speed Random(Float(2), Float(5))
//! @role birth
//! @search spray spread jet angle aim launch

struct ConeVelocity {
    /// The particles being born.
    particles: Newborn,
    /// How fast.
    /// @default Float(1)
    /// @unit m/s
    /// @slider 0 20
    speed: f32,
    /// From the axis to the side of the cone. At 180 it is every direction.
    /// @default Float(20)
    /// @unit °
    /// @slider 0 180
    /// @limits 0 180
    angle: f32,
    /// The axis of the cone.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    direction: vec3f,
    /// @salt
    salt: u32,
}

fn cone_velocity(node: ConeVelocity) {
    let random_sample = random2(node.salt);
    let local_direction = on_sphere(mix(1.0, circle(node.angle / 360.0).x, random_sample.x), random_sample.y);
    velocity += vector_from(pose, axes_around(direction_or(node.direction, UP)) * local_direction * node.speed);
}
