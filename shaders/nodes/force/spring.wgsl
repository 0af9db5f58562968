//! Spring
//!
//! Ties each particle to a point.
//!
//! @role force
//! @outline sphere rest_length
//! @search elastic tether hooke oscillate anchor

struct Spring {
    /// The pull for each metre of stretch.
    /// @default Float(10)
    /// @unit N/m
    /// @slider 0 100
    /// @limits 0
    stiffness: f32,
    /// How quickly motion dies down.
    /// @default Float(1)
    /// @unit kg/s
    /// @slider 0 20
    /// @limits 0
    damping: f32,
    /// Where it is tied.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    anchor: vec3f,
    /// The length at which it does not pull.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    rest_length: f32,
}

fn spring(node: Spring) -> Force {
    let offset = local_position() - node.anchor;
    let extension = offset - direction_or(offset, vec3f()) * node.rest_length;
    return add_forces(push(-node.stiffness * extension), sweep_along(vec3f(), node.damping));
}
