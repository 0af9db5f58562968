//! Sphere
//!
//! A ball.
//!
//! @role shape
//! @outline sphere
//! @search ball round orb

struct Sphere {
    /// The distance from its middle to its surface.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
}

fn sphere_sample(node: Sphere, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let outward = on_sphere(2.0 * random_sample.x - 1.0, random_sample.y);
    return shape_point(outward * depth_in_ball(random_sample.z, on_surface) * node.radius, outward, vec3f(random_sample.y, 1.0 - random_sample.x, 0.0));
}

fn sphere_surface(node: Sphere, point: vec3f) -> Surface {
    return around_core(point, vec3f(), node.radius);
}

fn sphere_form(node: Sphere) -> Form {
    return Form(FORM_BALL, vec3f(node.radius), 0u);
}
