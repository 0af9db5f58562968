// Projects billboards to screen-space quads, and draws those with the rasterizer. `splat.wgsl` draws small
// additive ones from the same `project_billboard` and `shade_quad`. Both cover a pixel if its centre is in the quad.
//
// The linker generates `VertexOutput`, `pack_varyings` and `unpack_varyings` for the renderer's materials.

const IS_STRIP = false;

struct Quad {
    is_visible: bool,
    depth: f32,
    // Left, top, right and bottom, in pixels.
    bounds: vec4f,
    tint: vec4f,
    // The cosine and sine of its roll.
    roll: vec2f,
    // Its width and height before the roll, in pixels.
    size: vec2f,
    frames: FlipbookFrames,
    // In world space.
    center: vec3f,
    metres_per_pixel: f32,
}

fn clamp_to_viewport(bounds: vec4f) -> vec4f {
    return clamp(bounds, vec4f(0.0), vec4f(view.size.xyxy));
}

// Converts `offset` from a billboard's right and up axes to the screen's right and down axes.
fn roll_offset(roll: vec2f, offset: vec2f) -> vec2f {
    return vec2f(roll.x * offset.x - roll.y * offset.y, -roll.y * offset.x - roll.x * offset.y);
}

// Returns the pixel at the world-space `offset` from `clip`. The offset is shortened to stay in front of the camera.
fn project_offset(clip: vec4f, offset: vec3f) -> vec2f {
    let clip_offset = view.world_to_clip * vec4f(offset, 0.0);
    return convert_clip_to_pixel(clip + clip_offset * min(0.9 * clip.w / max(-clip_offset.w, 1e-9), 1.0));
}

// Returns the quad of `slot` at the time that is drawn. `live_word` is as in `load_render_particle`.
fn project_billboard(slot: u32, live_word: u32) -> Quad {
    if !load_render_particle(slot, live_word) {
        return Quad();
    }
    let billboard = get_primitive();
    let clip = view.world_to_clip * vec4f(billboard.center, 1.0);
    let is_transparent = color.a <= 0.0 && renderer_ports.blend != BLEND_PREMULTIPLIED && renderer_ports.blend != BLEND_OPAQUE;
    if clip.w <= 0.0 || clip.z < 0.0 || clip.z > clip.w || is_transparent {
        return Quad();
    }
    var center = convert_clip_to_pixel(clip);
    var quad_size = max(billboard.extent, vec2f()) / clip.w * view.pixels_per_metre + billboard.pixels;
    var roll = vec2f(1.0, 0.0);
    if billboard.roll != 0.0 {
        roll = circle(billboard.roll / 360.0);
    }
    let pivot = billboard.pivot * quad_size;
    if any(billboard.stretch != vec3f()) {
        let tail = project_offset(clip, -billboard.stretch * (0.5 + billboard.pivot.y));
        let head = project_offset(clip, billboard.stretch * (0.5 - billboard.pivot.y));
        let direction = direction_or(vec3f(head - tail, 0.0), -UP);
        roll = -direction.yx;
        center = 0.5 * (head + tail);
        quad_size.y += distance(head, tail);
    }
    center -= roll_offset(roll, pivot);
    let attenuation = get_widening_attenuation(quad_size.x) * get_widening_attenuation(quad_size.y);
    if min(quad_size.x, quad_size.y) <= 0.0 {
        return Quad();
    }
    quad_size = max(quad_size, vec2f(renderer_ports.min_pixels));

    let half_extent = 0.5 * (abs(roll.x) * quad_size + abs(roll.y) * quad_size.yx);
    // Every rasterizer has at least 4 bits of sub-pixel precision, so snapping to 1/16 decides the coverage here.
    let bounds = round(vec4f(center - half_extent, center + half_extent) * 16.0) / 16.0;
    let covered = ceil(clamp_to_viewport(bounds) - 0.5);
    if any(covered.zw <= covered.xy) {
        return Quad();
    }
    let metres_per_pixel = clip.w / view.pixels_per_metre.y;
    let displacement = (center - convert_clip_to_pixel(clip)) * metres_per_pixel;
    let world_center = billboard.center + view.right.xyz * displacement.x - view.up.xyz * displacement.y;
    return Quad(true, clip.z / clip.w, bounds, attenuate_tint(color, attenuation), roll, quad_size, get_flipbook_frames(), world_center, metres_per_pixel);
}

// `screen` is in pixels from the top left of the viewport.
fn shade_quad(quad: Quad, screen: vec2f) -> vec4f {
    let offset = screen - 0.5 * (quad.bounds.xy + quad.bounds.zw);
    let uv = vec2f(dot(offset, quad.roll * vec2f(1.0, -1.0)), dot(offset, quad.roll.yx)) / quad.size + 0.5;
    // The bounds of a rolled sprite have empty corners.
    if quad.roll.y != 0.0 && any(abs(uv - 0.5) > vec2f(0.5)) {
        return vec4f();
    }
    pixel = Pixel();
    pixel.uv = uv;
    pixel.footprint = 1.0 / quad.size;
    pixel.tint = quad.tint;
    pixel.screen = screen;
    pixel.position = quad.center + (view.right.xyz * offset.x - view.up.xyz * offset.y) * quad.metres_per_pixel;
    let radial = roll_offset(quad.roll, (2.0 * uv - 1.0) * vec2f(1.0, -1.0));
    let height = sqrt(max(1.0 - dot(radial, radial), 0.0));
    pixel.normal = direction_or(view.right.xyz * radial.x - view.up.xyz * radial.y + camera_from(quad.center) * height, UP);
    return shade_pixel(quad.frames);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> VertexOutput {
    let slot = get_drawn_slot(get_quad_index(vertex_index, instance_index));
    let quad = project_billboard(slot, load_live_word(slot));
    if !quad.is_visible {
        return pack_varyings(CULLED_POSITION, quad);
    }
    let corner = get_quad_corner(vertex_index);
    let edges = clamp_to_viewport(quad.bounds);
    var point = select(edges.xy, edges.zw, corner);
    // A rolled quad is slightly enlarged, because `shade_quad` decides its edges.
    if quad.roll.y != 0.0 {
        point = 0.5 * (quad.bounds.xy + quad.bounds.zw) + roll_offset(quad.roll, (vec2f(corner) - 0.5) * (quad.size + 0.25));
    }
    return pack_varyings(vec4f(convert_pixel_to_ndc(point), quad.depth, 1.0), quad);
}

@fragment
fn fragment_main(input: VertexOutput) -> @location(0) vec4f {
    let shaded = shade_quad(unpack_varyings(input), get_viewport_pixel(input.clip));
    if get_renderer_ports().blend >= BLEND_OPAQUE && shaded.a == 0.0 {
        discard;
    }
    return shaded;
}

fn include_primitive(slot: u32) {
    let billboard = get_primitive();
    include_sphere(billboard.center, (length(billboard.extent) + length(billboard.stretch)) * (0.5 + length(billboard.pivot)));
}
