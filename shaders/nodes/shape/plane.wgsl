//! Plane
//!
//! A flat patch to be born on. As a collider or a region it is endless, and solid behind.
//!
//! @role shape
//! @outline plane
//! @search floor ground wall flat

struct Plane {
    /// The direction that it faces.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    normal: vec3f,
    /// The width and depth of the patch.
    /// @default Vec2(1, 1)
    /// @unit m
    /// @slider 0 20
    /// @limits 0
    size: vec2f,
}

fn plane_sample(node: Plane, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let axes = axes_around(direction_or(node.normal, UP));
    let offset = (random_sample.xy - 0.5) * node.size;
    return shape_point(axes * vec3f(offset.x, 0.0, offset.y), axes[1], random_sample);
}

fn plane_surface(node: Plane, point: vec3f) -> Surface {
    let normal = direction_or(node.normal, UP);
    return Surface(dot(point, normal), normal, ENDLESS);
}

fn plane_form(node: Plane) -> Form {
    return Form(FORM_HALF_SPACE, direction_or(node.normal, UP), 0u);
}
