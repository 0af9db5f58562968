//! Ring
//!
//! A flat ring that faces up, whole or an arc. Its surface is its outer rim, and its normal points
//! outwards.
//!
//! @role shape
//! @outline ring
//! @search annulus arc circle halo shockwave

struct Ring {
    /// To its outer edge.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
    /// To its inner edge.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    inner_radius: f32,
    /// How much of a turn it makes, anticlockwise from X as seen from above.
    /// @default Float(360)
    /// @unit °
    /// @slider 0 360
    /// @limits 0 360
    arc: f32,
}

fn ring_sample(node: Ring, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let turns = -random_sample.x * node.arc / 360.0;
    let radial_distance = sqrt(mix(node.inner_radius * node.inner_radius, node.radius * node.radius, select(random_sample.y, 1.0, on_surface)));
    return shape_point(revolve(radial_distance, 0.0, turns), revolve(1.0, 0.0, turns), random_sample);
}

fn ring_surface(node: Ring, point: vec3f) -> Surface {
    let half_arc = node.arc / 720.0;
    let angle_from_center = fract(angle_of(vec2f(point.x, -point.z)) / (2.0 * PI) - half_arc + 0.5) - 0.5;
    let outward = revolve(1.0, 0.0, -half_arc - clamp(angle_from_center, -half_arc, half_arc));
    let radial_distance = clamp(dot(point, outward), min(node.inner_radius, node.radius), max(node.inner_radius, node.radius));
    var surface = sheet(point, outward * radial_distance);
    surface.trust = max(surface.distance, 0.1 * node.radius);
    return surface;
}

fn ring_form(node: Ring) -> Form {
    return Form(FORM_RING, vec3f(node.radius, node.inner_radius, node.arc / 360.0), 0u);
}
