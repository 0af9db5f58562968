//! Prop
//!
//! Keeps a prop that is not dynamic where its ports say.
//!
//! @role solver
//! @part
//! @tumbles

struct PropMover {
    /// The prop.
    particles: Newborn,
    /// Where it is.
    /// @default Vec3(0, 0, 0)
    center: vec3f,
    /// How it is turned.
    /// @default Vec3(0, 0, 0)
    /// @angles
    rotation: vec4f,
    /// How it is stretched.
    /// @default Vec3(1, 1, 1)
    size: vec3f,
    /// Its colour.
    /// @default Color(1, 1, 1, 1)
    color: vec4f,
}

fn prop_mover(node: PropMover, dt: f32) -> f32 {
    let target_position = point_from(pose, node.center);
    velocity = (target_position - position) / dt;
    drift = velocity;
    position = target_position;
    let delta_rotation = turn_after(node.rotation, undone(quaternion(rotation)));
    let angle = 2.0 * asin(min(length(delta_rotation.xyz), 1.0)) * select(1.0, -1.0, delta_rotation.w < 0.0);
    spin = direction_or(delta_rotation.xyz, UP) * (degrees(angle) / dt);
    rotation = angles_of(node.rotation);
    scale = node.size;
    color = node.color;
    return 1.0;
}
