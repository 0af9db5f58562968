// Emits the named events of a table: one thread for each host event, and then one for each cue of each row.

// Copies a payload to the particle's attributes, for children to inherit. Vectors are in world space.
fn set_event_payload(new_position: vec3f, new_size: f32, new_velocity: vec3f, normal: vec3f, new_color: vec4f, fraction: f32) {
    position = new_position;
    size = new_size;
    velocity = new_velocity;
    color = new_color;
    event = Event(position, velocity, fraction, direction_or(normal, UP), length(velocity), vec3f(), 0.0);
    layer_space = IDENTITY;
    time_scale = 1.0;
}

fn set_cue_payload(position_and_size: vec4f, cue_velocity: vec4f, normal: vec4f, cue_color: vec4f, fraction: f32) {
    set_moment(fraction);
    let space = blend_poses(pose, previous_pose, way_to_go());
    set_event_payload(
        point_from(space, position_and_size.xyz), position_and_size.w, vector_from(space, cue_velocity.xyz) * clock_scale,
        rotate(space.rotation, normal.xyz), cue_color, fraction,
    );
}

@compute @workgroup_size(ROW_WORKGROUP_SIZE)
fn dispatch_named_events(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_row_thread_index(thread, groups);
    current_table = layer.scheduled_table;
    let first_cue_slot = select(0u, effect.host_event_capacity, current_table.first == 0u);
    if slot >= first_cue_slot {
        current_row = (slot - first_cue_slot) / max(CUE_COUNT, 1u);
        if CUE_COUNT != 0u && current_row < current_table.row_count {
            handle_cue((slot - first_cue_slot) % max(CUE_COUNT, 1u), slot);
        }
        return;
    }
    let received = load_host_event(effect.host_events + HOST_EVENT_LENGTH * slot);
    current_row = received.row;
    if slot >= effect.host_event_count {
        return;
    }
    // Host events arrive at the start of the first step of a frame.
    let header = load_host_row_header(get_row_offset());
    if header.step_count == 1u && header.generation == received.generation {
        enter_scope(HOST_SCOPE_OFFSET);
        key = hash(instance_seed ^ hash(received.serial));
        set_event_payload(received.position, received.size, received.velocity, received.normal, received.color, f32(clock == 0u));
        handle_host_event(received.name, slot);
    }
}
