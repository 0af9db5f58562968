//! Prop
//!
//! Makes one dynamic prop solid.
//!
//! @role collider
//! @part

struct PropCollider {
    /// The same as that of its body.
    /// @salt
    tag: u32,
}

fn prop_collider(node: PropCollider, start: vec3f, path: vec3f, start_moment: f32) -> Contact {
    return contact_with_bodies(start, path, start_moment, 0.0, node.tag);
}
