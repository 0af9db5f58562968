//! Line
//!
//! A straight line along X.
//!
//! @role shape
//! @outline line
//! @search segment edge beam wire

struct Line {
    /// From end to end.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 20
    /// @limits 0
    length: f32,
}

fn line_sample(node: Line, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    return shape_point(vec3f((random_sample.x - 0.5) * node.length, 0.0, 0.0), vec3f(0.0, circle(random_sample.y)), random_sample);
}

fn line_surface(node: Line, point: vec3f) -> Surface {
    return around_core(point, vec3f(clamp(point.x, -0.5 * node.length, 0.5 * node.length), 0.0, 0.0), 0.0);
}

fn line_form(node: Line) -> Form {
    return Form(FORM_CAPSULE, vec3f(0.5 * node.length, 0.0, 0.0), 0u);
}
