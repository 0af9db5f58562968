// Runs after the last sort pass of a list. It copies out the brightest lights, or sums the lengths of a ribbon.

fn get_sorted_record_offset(radix_pass: RadixPass, index: u32) -> u32 {
    return radix_pass.records + DRAW_RECORD_LENGTH * load_sort_item_slot(radix_pass.destination + SORT_ITEM_LENGTH * index);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn finish_lists(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let radix_pass = radix_passes[group.y];
    let item_count = get_item_count(radix_pass, thread);
    if radix_pass.lights != 0u {
        for (var word = thread; word < POINT_LIGHT_LENGTH * MAX_LIGHTS; word += WORKGROUP_SIZE) {
            let index = word / POINT_LIGHT_LENGTH;
            let source = get_sorted_record_offset(radix_pass, index) + word % POINT_LIGHT_LENGTH;
            draw_lists[radix_pass.lights + word] = select(0u, draw_lists[source], index < item_count);
        }
        return;
    }
    for (var index = thread; index < item_count; index += WORKGROUP_SIZE) {
        let start = load_ribbon_point_position(get_sorted_record_offset(radix_pass, index));
        let end = load_ribbon_point_position(get_sorted_record_offset(radix_pass, min(index + 1u, item_count - 1u)));
        draw_lists[radix_pass.lengths + index] = u32(min(distance(start, end), 1e5) * RIBBON_LENGTH_SCALE + 0.5);
    }
    storageBarrier();
    scan_in_place(thread, radix_pass.lengths, item_count);
}
