//! Cone
//!
//! An upright cone, which may have its tip cut off.
//!
//! @role shape
//! @outline cone
//! @search funnel spike frustum taper

struct Cone {
    /// Of its base.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
    /// Of its top.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    top_radius: f32,
    /// Its full height, along Y.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 10
    /// @limits 0
    height: f32,
}

fn cone_sample(node: Cone, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    return frustum_sample(node.radius, node.top_radius, 0.5 * node.height, random_sample, on_surface);
}

fn cone_surface(node: Cone, point: vec3f) -> Surface {
    return frustum_surface(point, node.radius, node.top_radius, 0.5 * node.height);
}

fn cone_form(node: Cone) -> Form {
    return Form(FORM_FRUSTUM, vec3f(node.radius, 0.5 * node.height, node.top_radius), 0u);
}
