// Lists a renderer's slots with the key that its `sort` port selects.

// Choices of `RendererPorts.sort`.
const SORT_BY_DEPTH = 0u;
const SORT_OLDEST_IN_FRONT = 2u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn list_particles(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    let is_visible = load_render_particle(slot, load_live_word(slot));
    let sort_mode = get_renderer_ports().sort;
    let sort_key = make_descending_key(select(age_in_steps, distance_in_view(position), sort_mode == SORT_BY_DEPTH));
    write_unsorted_item(slot, is_visible, select(sort_key, ~sort_key, sort_mode == SORT_OLDEST_IN_FRONT));
}
