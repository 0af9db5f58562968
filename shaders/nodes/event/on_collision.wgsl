//! On Collision
//!
//! Fires where a particle hits a collider, with the normal and the speed into the surface. Of the
//! hits within one step, the hardest counts. Resting and sliding fire nothing.
//!
//! @role event
//! @search event trigger sub-emitter child hit impact bounce splash contact
//! @happens at_impacts

struct OnCollision {
    /// The particles to watch.
    particles: Live,
    /// Slower hits fire nothing.
    /// @default Float(0)
    /// @unit m/s
    /// @slider 0 20
    /// @limits 0
    min_speed: f32,
}

fn on_collision(node: OnCollision) -> u32 {
    event = impact;
    return u32(impact.speed > 0.0 && impact.speed >= node.min_speed * pose.scale);
}
