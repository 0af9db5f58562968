// What trails, ribbons and beams share. Each instance is a triangle strip with two vertices for each point.

const IS_STRIP = true;

struct CurvePoint {
    position: vec3f,
    tangent: vec3f,
}

// Evaluates the cubic from `b` to `c` at `t`. Its end tangents are as long as that chord, so it has no loop
// however unevenly the points are spaced.
fn evaluate_spline(a: vec3f, b: vec3f, c: vec3f, d: vec3f, t: f32) -> CurvePoint {
    let chord = c - b;
    let start_tangent = direction_or(c - a, vec3f()) * length(chord);
    let end_tangent = direction_or(d - b, vec3f()) * length(chord);
    let quadratic = 3.0 * chord - 2.0 * start_tangent - end_tangent;
    let cubic = start_tangent + end_tangent - 2.0 * chord;
    return CurvePoint(b + t * (start_tangent + t * (quadratic + t * cubic)), start_tangent + t * (2.0 * quadratic + 3.0 * t * cubic));
}

// `path_length` is the point's coordinate along a repeating texture, in metres.
fn make_strip_vertex(strip: Strip, point: CurvePoint, path_length: f32, vertex_index: u32) -> SurfaceVertex {
    let facing = direction_or(strip.normal, camera_from(point.position));
    let side = direction_or(cross(facing, direction_or(point.tangent, vec3f())), vec3f());
    let pixels_per_metre = pixels_to_a_metre(point.position);
    let width = max(strip.width, renderer_ports.min_pixels / pixels_per_metre);
    let v = f32(vertex_index & 1u);
    let repeats = strip.tile_length > 0.0;
    let uv = vec2f(select(strip_along, path_length / strip.tile_length, repeats), v);
    let tint = attenuate_tint(color * strip.tint, get_widening_attenuation(strip.width * pixels_per_metre));
    return make_surface_vertex(point.position + side * width * (0.5 - v), side, uv, tint, repeats);
}

fn begin_surface_pixel(input: SurfaceVertex) -> bool {
    let radial = 1.0 - 2.0 * input.uv.y;
    pixel.normal = direction_or(input.normal * radial + camera_from(input.position) * sqrt(max(1.0 - radial * radial, 0.0)), UP);
    return true;
}
