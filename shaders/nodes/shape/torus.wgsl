//! Torus
//!
//! A tube bent into a level circle.
//!
//! @role shape
//! @outline torus
//! @search donut doughnut tyre hoop portal

struct Torus {
    /// From its middle to the middle of the tube.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
    /// Of the tube.
    /// @default Float(0.25)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    tube_radius: f32,
}

fn torus_sample(node: Torus, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let tube_distance = node.tube_radius * select(sqrt(random_sample.z), 1.0, on_surface);
    // The outer side of the tube has more area. Invert the angle's distribution by Newton's method.
    let radius_ratio = min(tube_distance / max(node.radius, 1e-9), 0.99);
    var turns = random_sample.y - 0.5;
    for (var iteration = 0; iteration < 6; iteration++) {
        let cos_sin = circle(turns);
        turns -= (turns + radius_ratio * cos_sin.y / (2.0 * PI) - (random_sample.y - 0.5)) / (1.0 + radius_ratio * cos_sin.x);
    }
    let cos_sin = circle(turns);
    let normal = revolve(cos_sin.x, cos_sin.y, random_sample.x);
    return shape_point(revolve(node.radius, 0.0, random_sample.x) + normal * tube_distance, normal, random_sample);
}

fn torus_surface(node: Torus, point: vec3f) -> Surface {
    var surface = around_core(point, direction_or(vec3f(point.x, 0.0, point.z), vec3f(1.0, 0.0, 0.0)) * node.radius, node.tube_radius);
    surface.trust = max(abs(surface.distance), 0.5 * node.tube_radius);
    return surface;
}

fn torus_form(node: Torus) -> Form {
    return Form(FORM_TORUS, vec3f(node.radius, node.tube_radius, 0.0), 0u);
}
