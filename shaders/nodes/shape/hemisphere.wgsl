//! Hemisphere
//!
//! The upper half of a ball. Its surface is the dome.
//!
//! @role shape
//! @outline hemisphere
//! @search dome half sphere bowl

struct Hemisphere {
    /// The distance from its middle to its surface.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
}

fn hemisphere_sample(node: Hemisphere, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let outward = on_sphere(random_sample.x, random_sample.y);
    return shape_point(outward * depth_in_ball(random_sample.z, on_surface) * node.radius, outward, random_sample);
}

fn hemisphere_surface(node: Hemisphere, point: vec3f) -> Surface {
    let profile_point = vec2f(length(point.xz), point.y);
    let dome_point = direction_or(vec3f(profile_point.x, max(profile_point.y, 0.0), 0.0), UP).xy * node.radius;
    let inside = profile_point.y > 0.0 && length(profile_point) < node.radius;
    let outward = select(direction_or(point, UP), -UP, point.y <= 0.0);
    return revolved(point, nearer(profile_point, vec2f(min(profile_point.x, node.radius), 0.0), dome_point), inside, outward);
}

fn hemisphere_form(node: Hemisphere) -> Form {
    return Form(FORM_DOME, vec3f(node.radius), 0u);
}
