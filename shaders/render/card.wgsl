// Draws rectangles that are oriented in world space.

const IS_STRIP = false;

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> SurfaceVertex {
    let slot = get_drawn_slot(get_quad_index(vertex_index, instance_index));
    if !load_render_particle(slot, load_live_word(slot)) {
        return make_culled_vertex();
    }
    towards_camera = camera_from(position);
    let card = get_primitive();
    let pixel_size = vec2f(length(card.across), length(card.up)) * pixels_to_a_metre(card.center);
    let widening = max(renderer_ports.min_pixels / max(pixel_size, vec2f(1e-6)), vec2f(1.0));
    let uv = vec2f(f32(vertex_index & 1u), f32((vertex_index >> 1u) & 1u));
    let point = card.center + card.across * (uv.x - 0.5) * widening.x + card.up * (0.5 - uv.y) * widening.y;
    let tint = attenuate_tint(color, get_widening_attenuation(pixel_size.x) * get_widening_attenuation(pixel_size.y));
    return make_surface_vertex(point, direction_or(cross(card.across, card.up), UP), uv, tint, false);
}

fn begin_surface_pixel(input: SurfaceVertex) -> bool {
    pixel.normal = faceForward(input.normal, input.normal, -camera_from(input.position));
    return true;
}

fn include_primitive(slot: u32) {
    let card = get_primitive();
    include_sphere(card.center, length(card.across) + length(card.up));
}
