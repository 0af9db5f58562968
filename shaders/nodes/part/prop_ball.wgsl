//! Prop
//!
//! The shape of a prop that is a sphere.
//!
//! @role shape
//! @part

struct PropBall {
    /// Its width.
    /// @default Vec3(1, 1, 1)
    size: vec3f,
}

fn prop_ball_sample(node: PropBall, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let outward = on_sphere(2.0 * random_sample.x - 1.0, random_sample.y);
    return shape_point(outward * depth_in_ball(random_sample.z, on_surface) * 0.5 * node.size, outward, random_sample);
}

fn prop_ball_surface(node: PropBall, point: vec3f) -> Surface {
    return around_core(point, vec3f(), 0.5 * node.size.x);
}

fn prop_ball_form(node: PropBall) -> Form {
    return Form(FORM_BALL, 0.5 * node.size, 0u);
}
