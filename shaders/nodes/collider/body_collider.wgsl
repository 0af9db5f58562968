//! Body Collider
//!
//! Makes the effect's rigid bodies and dynamic props solid to free particles, which do not move
//! them. Fluids and other bodies need no such node.
//!
//! @shows restitution friction
//! @fresh restitution Float(0.4)
//! @role collider
//! @search collision bounce rigid bodies debris props

struct BodyCollider {
    /// How far from the surface particles stop. At 0 they collide as points.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    radius: f32,
}

fn body_collider(node: BodyCollider, start: vec3f, path: vec3f, start_moment: f32) -> Contact {
    return contact_with_bodies(start, path, start_moment, node.radius * pose.scale, ANY_BODY);
}
