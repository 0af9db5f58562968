//! Event Speed
//!
//! The speed of the event that gave the birth: for a collision, into the surface. It can feed
//! emitters, birth nodes and sub-systems.
//!
//! @role value
//! @search collision impact force strength payload

struct EventSpeed {
    /// Multiplies it.
    /// @default Float(1)
    /// @slider 0 2
    times: f32,
}

fn event_speed_value(node: EventSpeed) -> f32 {
    return origin.speed * node.times / max(pose.scale, 1e-9);
}
