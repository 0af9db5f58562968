// Draws a strip for each particle, along the path that its node gives.

fn get_beam_point(fraction: f32) -> vec3f {
    strip_along = saturate(fraction);
    return get_primitive().position;
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> SurfaceVertex {
    let slot = get_drawn_slot(instance_index);
    if !load_render_particle(slot, load_live_word(slot)) {
        return make_culled_vertex();
    }
    let fraction = f32(vertex_index / 2u) / f32(draw.segment_count);
    let beam_length = distance(get_beam_point(0.0), get_beam_point(1.0));
    strip_along = fraction;
    let strip = get_primitive();
    // The tangent spans at least the strip's width, or a wide strip would fold over at each corner.
    let tangent_span = max(1.0 / f32(draw.segment_count), strip.width / max(beam_length, 1e-6));
    let tangent = get_beam_point(fraction + tangent_span) - get_beam_point(fraction - tangent_span);
    strip_along = fraction;
    return make_strip_vertex(strip, CurvePoint(strip.position, tangent), fraction * beam_length, vertex_index);
}

fn include_primitive(slot: u32) {
    for (var index = 0; index <= 8; index++) {
        strip_along = f32(index) / 8.0;
        let strip = get_primitive();
        include_sphere(strip.position, strip.width);
    }
}
