// Draws a strip through each particle's past positions.

fn load_past_point(slot: u32, steps_ago: i32) -> HistoryPoint {
    return load_history_point(get_history_offset(slot, u32(clamp(steps_ago, 0, i32(layer.history_length) - 1))));
}

fn get_past_path_length(slot: u32, steps_ago: f32) -> f32 {
    return mix(load_past_point(slot, i32(steps_ago)).path_length, load_past_point(slot, i32(steps_ago) + 1).path_length, fract(steps_ago));
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> SurfaceVertex {
    let slot = get_drawn_slot(instance_index);
    if !load_render_particle(slot, load_live_word(slot)) {
        return make_culled_vertex();
    }
    let steps_ago = interpolation_offset + f32(draw.trail_steps) * f32(vertex_index / 2u) / f32(draw.segment_count);
    let whole_steps = i32(steps_ago);
    let newer = load_past_point(slot, whole_steps);
    let older = load_past_point(slot, whole_steps + 1);
    let local_point = evaluate_spline(
        load_past_point(slot, whole_steps - 1).position, newer.position, older.position, load_past_point(slot, whole_steps + 2).position,
        fract(steps_ago),
    );
    let point = CurvePoint(select(point_from(layer_space, local_point.position), position, vertex_index < 2u), vector_from(layer_space, local_point.tangent));

    let path_length = mix(newer.path_length, older.path_length, fract(steps_ago));
    let head_length = get_past_path_length(slot, interpolation_offset);
    let tail_length = get_past_path_length(slot, interpolation_offset + f32(draw.trail_steps));
    strip_along = saturate((head_length - path_length) / max(head_length - tail_length, 1e-9));
    return make_strip_vertex(get_primitive(), point, -path_length * layer_space.scale, vertex_index);
}

fn include_primitive(slot: u32) {
    let width = get_primitive().width;
    for (var steps_ago = 0u; steps_ago <= draw.trail_steps; steps_ago += 1u + draw.trail_steps / 32u) {
        include_sphere(point_from(layer_space, load_past_point(slot, i32(steps_ago)).position), width);
    }
}
