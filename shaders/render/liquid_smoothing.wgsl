// Smooths the distances of the droplets into one surface, in alternating horizontal and vertical passes of
// decreasing radius.

const SMOOTHING_TAP_COUNT = 7;
// In droplet radii: the radius of the first pass, and the largest depth difference within one surface.
const MAX_SMOOTHING_RADIUS = 3.2;
const SURFACE_DEPTH_RANGE = 2.6;

// A texel of `liquid_smoothed`.
struct LiquidSample {
    // 0 where there is no liquid.
    distance: f32,
    // Where there is no liquid, this is the distance of the scene.
    foam: f32,
}

struct LiquidVertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) pass_index: u32,
}

// Triangle n covers the viewport for pass n.
@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32) -> LiquidVertex {
    let corner = vec2f(f32(vertex_index % 3u == 1u), f32(vertex_index % 3u == 2u));
    return LiquidVertex(vec4f(4.0 * corner - 1.0, 0.0, 1.0), vertex_index / 3u);
}

fn clamp_texel(texel: vec2i) -> vec2i {
    return clamp(texel, vec2i(), vec2i(view.size) - 1);
}

fn load_droplet_front(texel: vec2i) -> DropletFront {
    return unpack_droplet_front(textureLoad(liquid_fronts, texel, 0));
}

fn load_smoothed_sample(texel: vec2i) -> LiquidSample {
    let channels = bitcast<vec2f>(textureLoad(liquid_smoothed, clamp_texel(texel), 0).xy);
    return LiquidSample(channels.x, channels.y);
}

fn pack_liquid_sample(liquid: LiquidSample) -> vec2u {
    return bitcast<vec2u>(vec2f(liquid.distance, liquid.foam));
}

fn load_pass_input(texel: vec2i, pass_index: u32) -> LiquidSample {
    if pass_index == 0u {
        let front = load_droplet_front(clamp_texel(texel));
        return LiquidSample(front.distance, unpack_liquid_finish(front.packed_finish).foam);
    }
    return load_smoothed_sample(texel);
}

fn get_metres_per_pixel(view_distance: f32) -> vec2f {
    return mix(1.0, view_distance, view.eye.w) / view.pixels_per_metre;
}

// Taps are taken in opposite pairs, so that a slope does not move. Beyond an edge the surface is assumed to curve
// away, which rounds drops and rims.
@fragment
fn smooth_liquid(input: LiquidVertex) -> @location(0) vec2u {
    let texel = vec2i(input.clip.xy);
    let center = load_pass_input(texel, input.pass_index);
    if center.distance == 0.0 {
        return pack_liquid_sample(LiquidSample(0.0, distance_in_depth(view, scene_depth, input.clip.xy)));
    }
    let radius = load_droplet_front(texel).radius;
    let filter_radius = MAX_SMOOTHING_RADIUS * radius / get_metres_per_pixel(center.distance).y * pow(0.45, f32(input.pass_index / 2u));
    let stride = max(filter_radius / f32(SMOOTHING_TAP_COUNT), 1.0);
    let direction = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), input.pass_index % 2u == 1u);
    var sum = center;
    var weight_sum = 1.0;
    for (var tap = 1; tap <= SMOOTHING_TAP_COUNT && f32(tap - 1) * stride < filter_radius; tap++) {
        let tap_distance = f32(tap) * stride;
        let offset = vec2i(round(direction * tap_distance));
        let ahead = load_pass_input(texel + offset, input.pass_index);
        let behind = load_pass_input(texel - offset, input.pass_index);
        let distances = vec2f(ahead.distance, behind.distance);
        var differences = select(distances - center.distance, vec2f(1e9), distances == vec2f());
        let range = SURFACE_DEPTH_RANGE * radius;
        let is_slope = abs(differences.x + differences.y) < range && abs(differences.x) < 12.0 * range;
        if !is_slope && min(differences.x, differences.y) < -range {
            break;
        }
        let is_beyond_edge = (differences > vec2f(range)) & vec2(!is_slope);
        differences = select(differences, vec2f(0.6 * min(tap_distance * get_metres_per_pixel(center.distance).y, 2.0 * radius)), is_beyond_edge);
        let foam = select(vec2f(ahead.foam, behind.foam), vec2f(center.foam), is_beyond_edge);
        let weight = exp(-2.0 * tap_distance * tap_distance / max(filter_radius * filter_radius, 1.0));
        sum.distance += (2.0 * center.distance + differences.x + differences.y) * weight;
        sum.foam += (foam.x + foam.y) * weight;
        weight_sum += 2.0 * weight;
    }
    // The two widest passes blur the foam only in part, so that it keeps its detail.
    let mean_foam = sum.foam / weight_sum;
    return pack_liquid_sample(LiquidSample(sum.distance / weight_sum, select(mean_foam, mix(center.foam, mean_foam, 0.35), input.pass_index < 2u)));
}
