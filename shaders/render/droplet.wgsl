// Draws the particles of a liquid twice, into viewport-sized textures: as spheres, keeping the nearest, and as
// soft dots at half resolution, summing their thickness.

// The width of a dot relative to its sphere, at which the dots sum to a smooth thickness.
const THICKNESS_DOT_SCALE = 1.7;

struct DropletVertex {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the quad.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) distance_radius_thickness: vec3f,
    @location(2) @interpolate(flat, either) absorption: vec3f,
    // As in `DropletFront`.
    @location(3) @interpolate(flat, either) color_and_finish: vec2u,
}

fn make_droplet_vertex(vertex_index: u32, instance_index: u32, width_scale: f32) -> DropletVertex {
    var output: DropletVertex;
    output.clip = CULLED_POSITION;
    let slot = get_quad_index(vertex_index, instance_index);
    if !load_render_particle(slot, load_live_word(slot)) {
        return output;
    }
    let droplet = get_primitive();
    let half_width = droplet.radius * width_scale;
    let to_camera = camera_from(droplet.center);
    let streak = droplet.streak - to_camera * dot(droplet.streak, to_camera);
    let axis = direction_or(streak, direction_or(cross(view.up.xyz, to_camera), view.right.xyz));
    let half_length = half_width + min(length(streak), 2.5 * droplet.radius);
    if half_width > 0.0 && distance_in_view(droplet.center) > half_width {
        output.offset = vec2f(f32(vertex_index & 1u), f32((vertex_index >> 1u) & 1u)) * 2.0 - 1.0;
        let point = droplet.center + axis * (output.offset.x * half_length) + cross(to_camera, axis) * (output.offset.y * half_width);
        output.clip = view.world_to_clip * vec4f(point, 1.0);
        let thickness = min(3.0 * droplet.volume / (PI * half_width * half_length), droplet.radius);
        output.distance_radius_thickness = vec3f(distance_in_view(droplet.center), droplet.radius, thickness);
        output.absorption = -log(clamp(droplet.color, vec3f(1e-3), vec3f(1.0))) / max(droplet.depth, 1e-4);
        let brightness = max(max(droplet.color.r, max(droplet.color.g, droplet.color.b)), 1.0);
        output.color_and_finish = vec2u(
            pack4x8unorm(vec4f(sqrt(max(droplet.color, vec3f()) / brightness), droplet.murk)),
            pack_liquid_finish(LiquidFinish(droplet.foam, droplet.refraction, droplet.reflection, log2(brightness) / 8.0)),
        );
    }
    return output;
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> DropletVertex {
    return make_droplet_vertex(vertex_index, instance_index, 1.0);
}

@vertex
fn vertex_thickness(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> DropletVertex {
    return make_droplet_vertex(vertex_index, instance_index, THICKNESS_DOT_SCALE);
}

struct DropletFrontOutput {
    @builtin(frag_depth) depth: f32,
    @location(0) front: vec4u,
}

@fragment
fn write_droplet_front(input: DropletVertex) -> DropletFrontOutput {
    let center_distance = input.distance_radius_thickness.x;
    let radius = input.distance_radius_thickness.y;
    let squared_height = 1.0 - dot(input.offset, input.offset);
    if squared_height <= 0.0 {
        discard;
    }
    let front_distance = center_distance - radius * sqrt(squared_height);
    let front = DropletFront(front_distance, radius, input.color_and_finish.x, input.color_and_finish.y);
    return DropletFrontOutput(front_distance / (front_distance + 10.0), pack_droplet_front(front));
}

// Returns the optical depth of each channel, and the thickness in decimetres, which half floats sum accurately.
@fragment
fn write_droplet_thickness(input: DropletVertex) -> @location(0) vec4f {
    let center_distance = input.distance_radius_thickness.x;
    let radius = input.distance_radius_thickness.y;
    let thickness = input.distance_radius_thickness.z;
    pixel.screen = min(2.0 * input.clip.xy, vec2f(view.size) - 0.5);
    let squared_height = max(1.0 - dot(input.offset, input.offset), 0.0);
    let visibility = saturate((scene_distance() - center_distance) / (2.0 * radius) + 0.5);
    return vec4f(input.absorption, 10.0) * (thickness * squared_height * squared_height * visibility);
}

fn include_primitive(slot: u32) {
    let droplet = get_primitive();
    include_sphere(droplet.center, droplet.radius + length(droplet.streak));
}
