// Lists the particles of a light node by brightness.

@compute @workgroup_size(WORKGROUP_SIZE)
fn list_lights(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    var brightness = 0.0;
    if load_render_particle(slot, load_live_word(slot)) {
        let light = get_primitive();
        store_point_light(get_draw_record_offset(slot), PointLight(light.position, light.range, light.color, light.radius));
        brightness = light.color.r + light.color.g + light.color.b;
    }
    write_unsorted_item(slot, brightness > 0.0, make_descending_key(brightness));
}
