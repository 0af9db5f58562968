//! Capsule
//!
//! An upright cylinder with round ends.
//!
//! @role shape
//! @outline capsule
//! @search pill character limb rod

struct Capsule {
    /// From its axis to its wall.
    /// @default Float(0.25)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: f32,
    /// Its full height, ends included.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 10
    /// @limits 0
    height: f32,
}

fn capsule_sample(node: Capsule, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let half_height = max(0.5 * node.height - node.radius, 0.0);
    // The cylinder's fraction of the total area or volume; the two caps are the remainder.
    let cylinder_fraction = half_height / max(half_height + node.radius * select(2.0 / 3.0, 1.0, on_surface), 1e-9);
    let axial_sample = 2.0 * random_sample.x - 1.0;
    if abs(axial_sample) < cylinder_fraction {
        let radial_distance = node.radius * select(sqrt(random_sample.z), 1.0, on_surface);
        return shape_point(revolve(radial_distance, half_height * axial_sample / cylinder_fraction, random_sample.y), revolve(1.0, 0.0, random_sample.y), random_sample);
    }
    let outward = on_sphere(sign(axial_sample) * (abs(axial_sample) - cylinder_fraction) / max(1.0 - cylinder_fraction, 1e-9), random_sample.y);
    return shape_point(UP * sign(axial_sample) * half_height + outward * depth_in_ball(random_sample.z, on_surface) * node.radius, outward, random_sample);
}

fn capsule_surface(node: Capsule, point: vec3f) -> Surface {
    let half_height = max(0.5 * node.height - node.radius, 0.0);
    return around_core(point, UP * clamp(point.y, -half_height, half_height), node.radius);
}

fn capsule_form(node: Capsule) -> Form {
    return Form(FORM_CAPSULE, vec3f(0.0, max(0.5 * node.height - node.radius, 0.0), node.radius), 0u);
}
