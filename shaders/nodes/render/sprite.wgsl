//! Sprite
//!
//! Draws each particle as a picture, as wide as its size and rolled by its rotation about Z.
//!
//! @shows blend texture
//! @role renderer
//! @search draw render output billboard quad texture flipbook stretched decal card

struct Sprite {
    /// The particles to draw.
    particles: Live,
    /// Whether it faces the camera, is stretched along its velocity, turns only about the axis,
    /// lies flat across the axis, lies on the normal that it was born with, or is turned by its own
    /// rotation.
    /// @choices camera velocity around_axis across_axis normal free
    /// @picks
    facing: u32,
    /// Facing velocity, it is longer by the way that it goes in this time.
    /// @default Float(0.03)
    /// @unit s
    /// @slider 0 0.3
    /// @limits 0
    stretch: f32,
    /// The axis that it turns about, or lies across.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    axis: vec3f,
    /// The point that is at the particle, in widths and heights from the middle. At (0, −0.5) it
    /// stands on its foot.
    /// @default Vec2(0, 0)
    /// @slider -0.5 0.5
    pivot: vec2f,
}

fn sprite_camera(node: Sprite) -> Billboard {
    return Billboard(position, size * scale.xy, vec2f(), rotation.z, vec3f(), node.pivot);
}

fn sprite_velocity(node: Sprite) -> Billboard {
    // The minimum length keeps the sprite aligned to its velocity when `stretch` is 0.
    let stretch_vector = direction_or(drift, vec3f()) * max(length(drift) * node.stretch, 0.01 * size);
    return Billboard(position, size * scale.xy, vec2f(), 0.0, stretch_vector, node.pivot);
}

fn sprite_get_world_axis(node: Sprite) -> vec3f {
    return rotate(effect_in_world().rotation, direction_or(node.axis, UP));
}

fn sprite_around_axis(node: Sprite) -> Card {
    let up = sprite_get_world_axis(node);
    let normal = direction_or(towards_camera - up * dot(towards_camera, up), axes_around(up)[2]);
    return make_card(position, up, normal, size * scale.xy, rotation.z, node.pivot);
}

fn sprite_across_axis(node: Sprite) -> Card {
    let axis = direction_or(node.axis, UP);
    let up = rotate(effect_in_world().rotation, direction_or(UP - axis * axis.y, vec3f(0.0, 0.0, -1.0)));
    return make_card(position, up, sprite_get_world_axis(node), size * scale.xy, rotation.z, node.pivot);
}

fn sprite_normal(node: Sprite) -> Card {
    let normal = direction_or(shape_normal, UP);
    let up = direction_or(UP - normal * normal.y, vec3f(0.0, 0.0, -1.0));
    return make_card(position, up, normal, size * scale.xy, rotation.z, node.pivot);
}

fn sprite_free(node: Sprite) -> Card {
    let orientation = turn_after(effect_in_world().rotation, quaternion(rotation));
    return make_card(position, rotate(orientation, UP), rotate(orientation, vec3f(0.0, 0.0, 1.0)), size * scale.xy, 0.0, node.pivot);
}
