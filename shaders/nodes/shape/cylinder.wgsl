//! Cylinder
//!
//! An upright cylinder with both ends closed.
//!
//! @role shape
//! @outline cylinder
//! @search tube pipe column pillar can

struct Cylinder {
    /// From its axis to its wall.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
    /// Its full height, along Y.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 10
    /// @limits 0
    height: f32,
}

fn cylinder_sample(node: Cylinder, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    return frustum_sample(node.radius, node.radius, 0.5 * node.height, random_sample, on_surface);
}

fn cylinder_surface(node: Cylinder, point: vec3f) -> Surface {
    return frustum_surface(point, node.radius, node.radius, 0.5 * node.height);
}

fn cylinder_form(node: Cylinder) -> Form {
    return Form(FORM_FRUSTUM, vec3f(node.radius, 0.5 * node.height, node.radius), 0u);
}
