// Draws strips through a layer's particles. They are sorted by strand and then by age, oldest first, and each
// draws the segment from itself to the next.

@compute @workgroup_size(WORKGROUP_SIZE)
fn list_particles(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    let is_visible = load_render_particle(slot, load_live_word(slot));
    if is_visible {
        store_ribbon_point(get_draw_record_offset(slot), RibbonPoint(position, size, color));
        draw_lists[draw.strands + slot] = current_row ^ hash((u32(strand.x) << 16u) | u32(strand.y));
    }
    write_unsorted_item(slot, is_visible, make_descending_key(age_in_steps));
}

fn load_sorted_point(index: u32) -> RibbonPoint {
    return load_read_only_ribbon_point(get_draw_record_offset(load_read_only_sort_item_slot(get_sorted_item_offset(index))));
}

// Returns the number of sorted points whose strand key is less than `strand_key` or, if `inclusive`, equal to it.
fn count_points_before(strand_key: u32, inclusive: bool) -> u32 {
    var low = 0u;
    var high = load_read_only_draw_list_header_item_count(draw.header);
    while low < high {
        let middle = (low + high) / 2u;
        let middle_key = load_read_only_sort_item_key(get_sorted_item_offset(middle));
        if middle_key < strand_key || (inclusive && middle_key == strand_key) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

// Returns the length of the ribbon between two sorted points, in metres.
fn get_ribbon_length(first: u32, last: u32) -> f32 {
    return f32(read_only_draw_lists[draw.lengths + last] - read_only_draw_lists[draw.lengths + first]) / RIBBON_LENGTH_SCALE;
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) index: u32) -> SurfaceVertex {
    let strand_key = load_read_only_sort_item_key(get_sorted_item_offset(index));
    let first = count_points_before(strand_key, false);
    let last = count_points_before(strand_key, true) - 1u;
    let t = f32(vertex_index / 2u) / f32(draw.segment_count);
    // The end of a segment uses the same particle as the start of the next, so that the two meet exactly.
    let slot = get_drawn_slot(index + u32(t > 0.5));
    if index >= last || !load_render_particle(slot, load_live_word(slot)) {
        return make_culled_vertex();
    }
    let older = load_sorted_point(index);
    let newer = load_sorted_point(index + 1u);
    let before = load_sorted_point(max(index, first + 1u) - 1u).position;
    var point = evaluate_spline(before, older.position, newer.position, load_sorted_point(min(index + 2u, last)).position, t);
    point.tangent = -point.tangent;
    size = mix(older.size, newer.size, t);
    color = mix(older.color, newer.color, t);
    let path_length = mix(get_ribbon_length(index, last), get_ribbon_length(index + 1u, last), t);
    strip_along = path_length / max(get_ribbon_length(first, last), 1e-9);
    return make_strip_vertex(get_primitive(), point, path_length, vertex_index);
}

fn include_primitive(slot: u32) {
    include_sphere(position, get_primitive().width);
}
