//! Event Normal
//!
//! The normal of the event that gave the birth, in the effect's space. It can feed emitters, birth
//! nodes and sub-systems.
//!
//! @role value
//! @search collision surface direction payload

struct EventNormal {
    /// How long it is.
    /// @default Float(1)
    /// @slider 0 10
    length: f32,
}

fn event_normal_value(node: EventNormal) -> vec3f {
    return unrotate(pose.rotation, origin.normal) * node.length;
}
