// The first kernel of a step. One thread for each host instance applies its `InstanceInput`.

const IS_SUBSYSTEM_TABLE = false;

fn get_host_parameter(index: u32) -> vec4f {
    return bitcast<vec4f>(events[get_instance_input_offset() + INSTANCE_INPUT_LENGTH + index]);
}

@compute @workgroup_size(ROW_WORKGROUP_SIZE)
fn schedule_rows(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    current_table = layer.scheduled_table;
    current_row = get_row_thread_index(thread, groups);
    if current_row >= current_table.row_count {
        return;
    }
    if current_row == 0u {
        atomicStore(&atomics[SPAWN_COUNTERS_SUBSYSTEMS_ARE_SPAWNING], 0u);
    }
    let input = load_instance_input(get_instance_input_offset());
    let previous = load_host_row_header(get_row_offset());
    let step_index = select(0u, previous.step_count, previous.frame == effect.frame);
    var schedule = effect.schedule;
    if input.has_own_schedule != 0u {
        schedule = input.schedule;
    }
    if input.state == INACTIVE || step_index >= schedule.step_count {
        skip_row(select(PAUSED, INACTIVE, input.state == INACTIVE));
        return;
    }
    is_new_row = previous.generation != input.generation;
    is_teleported = input.teleport_count != previous.teleport_count;
    if is_new_row {
        clear_row(get_row_offset(), current_table.row_length);
    }
    let header = HostRowHeader(effect.frame, step_index + 1u, input.teleport_count, input.generation, u32(is_teleported), input.lod_reduction);
    store_host_row_header(get_row_offset(), header);

    current_scope = HOST_SCOPE_OFFSET;
    scope_header = ScopeHeader();
    scope_header.seed = hash(input.seed);
    scope_header.state = input.state;
    scope_header.time_scale = 1.0;
    scope_header.epoch = input.generation;
    scope_header.host_clock = select(load_scope_state_clock(get_scope_offset()) + 1u, input.start_clock, is_new_row);
    scope_header.spawn_cutoff = 1.0;
    scope_header.motion_interval = vec2f(0.0, 1.0);
    scope_header.tint = vec4f(1.0, 1.0, 1.0, input.opacity);
    scope_header.pose = blend_poses(input.previous_pose, input.pose, schedule.first_step_end + f32(step_index) * schedule.step_duration);
    scope_header.previous_pose = input.previous_pose;
    if !is_new_row && !is_teleported {
        scope_header.previous_pose = load_scope_state_pose(get_scope_offset());
    }
    advance_row(current_row);
}
