//! Point
//!
//! A single point.
//!
//! @role shape
//! @outline sphere
//! @search dot position origin

struct Point {
    /// How large it is to collide with or to act in. Births are at its middle.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
}

fn point_sample(node: Point, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    return shape_point(vec3f(), on_sphere(2.0 * random_sample.x - 1.0, random_sample.y), random_sample);
}

fn point_surface(node: Point, point: vec3f) -> Surface {
    return around_core(point, vec3f(), node.radius);
}

fn point_form(node: Point) -> Form {
    return Form(FORM_BALL, vec3f(), 0u);
}
