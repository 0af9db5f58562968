// Distance and sampling functions that shapes are built from. A `random_sample` is uniform from 0 to 1.

fn shape_point(point: vec3f, normal: vec3f, random_sample: vec3f) -> ShapePoint {
    return ShapePoint(point, normal, random_sample.xy, vec4f(1.0));
}

// Returns the surface at `radius` from a convex core, whose nearest point to `point` is `nearest`.
fn around_core(point: vec3f, nearest: vec3f, radius: f32) -> Surface {
    return Surface(distance(point, nearest) - radius, direction_or(point - nearest, UP), ENDLESS);
}

// Returns the surface of a flat shape that faces up. A point on it counts as in front, despite rounding.
fn sheet(point: vec3f, nearest: vec3f) -> Surface {
    return Surface(distance(point, nearest), direction_or(point - nearest + UP * (0.1 * SKIN), UP), ENDLESS);
}

// Returns the point at `radius` from the Y axis, `height` along it and `turns` around it.
fn revolve(radius: f32, height: f32, turns: f32) -> vec3f {
    let radial = circle(turns) * radius;
    return vec3f(radial.x, height, radial.y);
}

fn nearest_on_segment(point: vec2f, a: vec2f, b: vec2f) -> vec2f {
    return mix(a, b, saturate(dot(point - a, b - a) / max(dot(b - a, b - a), 1e-20)));
}

// Returns a surface of revolution. `nearest` is the radius and the height of the nearest point of its profile.
fn revolved(point: vec3f, nearest: vec2f, inside: bool, fallback: vec3f) -> Surface {
    let outward = direction_or(vec3f(point.x, 0.0, point.z), vec3f(1.0, 0.0, 0.0));
    let offset = point - (outward * nearest.x + UP * nearest.y);
    let side = select(1.0, -1.0, inside);
    return Surface(side * length(offset), direction_or(side * offset, fallback), ENDLESS);
}

fn nearer(point: vec2f, a: vec2f, b: vec2f) -> vec2f {
    return select(b, a, distance(point, a) <= distance(point, b));
}

// Returns the surface of a truncated cone, with radius `base` at `-half_height` and `top` at `half_height`.
fn frustum_surface(point: vec3f, base: f32, top: f32, half_height: f32) -> Surface {
    let profile_point = vec2f(length(point.xz), point.y);
    let caps = nearer(profile_point, vec2f(min(profile_point.x, base), -half_height), vec2f(min(profile_point.x, top), half_height));
    let side = nearest_on_segment(profile_point, vec2f(base, -half_height), vec2f(top, half_height));
    let inside = abs(profile_point.y) < half_height && profile_point.x < mix(base, top, 0.5 + 0.5 * profile_point.y / max(half_height, 1e-9));
    return revolved(point, nearer(profile_point, caps, side), inside, direction_or(point, UP));
}

// Samples a fraction of the way from `a` to `b`, with a density proportional to their mix raised to `power - 1`.
fn along_taper(a: f32, b: f32, power: f32, random_sample: f32) -> f32 {
    if abs(a - b) <= 1e-3 * max(a, b) {
        return random_sample;
    }
    let ends = pow(max(vec2f(a, b), vec2f(1e-9)), vec2f(power));
    return saturate((pow(mix(ends.x, ends.y, random_sample), 1.0 / power) - a) / (b - a));
}

fn frustum_sample(base: f32, top: f32, half_height: f32, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let slope = direction_or(revolve(2.0 * half_height, base - top, random_sample.y), UP);
    var fraction = along_taper(base, top, 3.0, random_sample.x);
    var radial_fraction = sqrt(random_sample.z);
    var normal = slope;
    if on_surface {
        let areas = vec3f(base * base, (base + top) * length(vec2f(base - top, 2.0 * half_height)), top * top);
        let area_sample = random_sample.x * (areas.x + areas.y + areas.z);
        if area_sample < areas.x {
            fraction = 0.0;
            radial_fraction = sqrt(area_sample / areas.x);
            normal = -UP;
        } else if area_sample <= areas.x + areas.y {
            fraction = along_taper(base, top, 2.0, (area_sample - areas.x) / max(areas.y, 1e-20));
            radial_fraction = 1.0;
        } else {
            fraction = 1.0;
            radial_fraction = sqrt((area_sample - areas.x - areas.y) / areas.z);
            normal = UP;
        }
    }
    return shape_point(revolve(radial_fraction * mix(base, top, fraction), mix(-half_height, half_height, fraction), random_sample.y), normal, random_sample);
}

// Returns the factor of the radius that distributes points uniformly in a ball.
fn depth_in_ball(random_sample: f32, on_surface: bool) -> f32 {
    return select(pow(max(random_sample, 1e-12), 1.0 / 3.0), 1.0, on_surface);
}

fn box_about_origin(point: vec3f, half_extents: vec3f) -> Surface {
    let side = select(vec3f(-1.0), vec3f(1.0), point >= vec3f());
    let distances = abs(point) - half_extents;
    let nearest = max(distances.x, max(distances.y, distances.z));
    let face = select(select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), distances.x == nearest), UP, distances.y == nearest);
    let outside = max(distances, vec3f());
    return Surface(length(outside) + min(nearest, 0.0), side * direction_or(outside, face), ENDLESS);
}

// Returns the fraction of `path` that is free of a convex surface: 0 at a contact, and `MISS` if it never reaches
// it. This is one step of Newton's method, which approaches the crossing without passing it.
fn way_to_convex(surface: Surface, path: vec3f) -> f32 {
    let approach = -dot(path, surface.normal);
    let is_approaching = approach > 1e-4 * length(path);
    if surface.distance < -SKIN || (surface.distance <= 2.0 * SKIN && is_approaching) {
        return 0.0;
    }
    return select(MISS, (surface.distance - SKIN) / max(approach, 1e-20), is_approaching);
}
