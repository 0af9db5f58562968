//! Rectangle
//!
//! A flat rectangle that faces up. Its surface is its outline.
//!
//! @role shape
//! @outline box
//! @search quad square panel flat

struct Rectangle {
    /// Its width and depth.
    /// @default Vec2(1, 1)
    /// @unit m
    /// @slider 0 20
    /// @limits 0
    size: vec2f,
}

fn rectangle_sample(node: Rectangle, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    var planar_point = (random_sample.xy - 0.5) * node.size;
    if on_surface {
        let perimeter_distance = fract(2.0 * random_sample.x) * (node.size.x + node.size.y);
        planar_point = (vec2f(min(perimeter_distance, node.size.x), max(perimeter_distance - node.size.x, 0.0)) - 0.5 * node.size) * select(1.0, -1.0, random_sample.x >= 0.5);
    }
    return shape_point(vec3f(planar_point.x, 0.0, planar_point.y), UP, random_sample);
}

fn rectangle_surface(node: Rectangle, point: vec3f) -> Surface {
    let nearest = clamp(point.xz, -0.5 * node.size, 0.5 * node.size);
    return sheet(point, vec3f(nearest.x, 0.0, nearest.y));
}

fn rectangle_form(node: Rectangle) -> Form {
    return Form(FORM_BOX, 0.5 * vec3f(node.size.x, 0.0, node.size.y), 0u);
}
