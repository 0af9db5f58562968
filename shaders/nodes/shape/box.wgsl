//! Box
//!
//! A box.
//!
//! @role shape
//! @outline box
//! @search cube block wall room area

struct Box {
    /// Its full width, height and depth.
    /// @default Vec3(1, 1, 1)
    /// @unit m
    /// @slider 0 20
    /// @limits 0
    size: vec3f,
}

fn box_sample(node: Box, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    var unit = random_sample - 0.5;
    let areas = node.size.yzx * node.size.zxy;
    let area = areas.x + areas.y + areas.z;
    if on_surface && area > 0.0 {
        // `random_sample.x` selects the side and, weighted by area, the axis. `yz` select the point on the
        // face.
        let side = select(-0.5, 0.5, random_sample.x >= 0.5);
        let area_sample = fract(2.0 * random_sample.x) * area;
        if area_sample < areas.x {
            unit = vec3f(side, unit.y, unit.z);
        } else if area_sample < areas.x + areas.y {
            unit = vec3f(unit.y, side, unit.z);
        } else {
            unit = vec3f(unit.y, unit.z, side);
        }
    }
    return shape_point(unit * node.size, box_surface(node, unit * node.size).normal, random_sample.yzx);
}

fn box_surface(node: Box, point: vec3f) -> Surface {
    return box_about_origin(point, 0.5 * node.size);
}

fn box_form(node: Box) -> Form {
    return Form(FORM_BOX, 0.5 * node.size, 0u);
}
