//! Disc
//!
//! A flat disc or ellipse that faces up. Its surface is its rim.
//!
//! @role shape
//! @outline disc
//! @search circle ellipse oval round flat

struct Disc {
    /// Its radius along X and along Z.
    /// @default Vec2(0.5, 0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    radius: vec2f,
}

fn disc_sample(node: Disc, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    var planar_point = circle(random_sample.y) * sqrt(random_sample.x) * node.radius;
    if on_surface {
        // Uniform angles oversample the ends of an ellipse, so invert the cumulative arc length instead.
        const SEGMENT_COUNT = 32;
        var arc_lengths: array<f32, SEGMENT_COUNT + 1>;
        for (var segment = 0; segment < SEGMENT_COUNT; segment++) {
            arc_lengths[segment + 1] = arc_lengths[segment] + max(length(circle((f32(segment) + 0.5) / SEGMENT_COUNT).yx * node.radius), 1e-9);
        }
        var turns = 0.0;
        for (var segment = 0; segment < SEGMENT_COUNT; segment++) {
            turns += saturate((random_sample.x * arc_lengths[SEGMENT_COUNT] - arc_lengths[segment]) / (arc_lengths[segment + 1] - arc_lengths[segment])) / SEGMENT_COUNT;
        }
        planar_point = circle(turns) * node.radius;
    }
    return shape_point(vec3f(planar_point.x, 0.0, planar_point.y), UP, random_sample);
}

fn disc_surface(node: Disc, point: vec3f) -> Surface {
    let nearest = point.xz / max(length(point.xz / max(node.radius, vec2f(1e-9))), 1.0);
    return sheet(point, vec3f(nearest.x, 0.0, nearest.y));
}

fn disc_form(node: Disc) -> Form {
    return Form(FORM_DISC, vec3f(node.radius.x, 0.0, node.radius.y), 0u);
}
