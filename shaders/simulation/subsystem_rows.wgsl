// The schedule of a sub-system's table, with one thread for each row. Rows are allocated as a layer's slots
// are: a live row advances, and the free row of rank k takes birth k.

const IS_SUBSYSTEM_TABLE = true;

// `origin.position` at the start of the step.
var<private> previous_origin_position: vec3f;
// The pose of the parent scope when `origin` was last set.
var<private> parent_pose: Pose;

fn load_row_attribute(row_offset: u32, index: u32) -> vec4f {
    return bitcast<vec4f>(instances[row_offset + SUBSYSTEM_ROW_HEADER_LENGTH + index]);
}

fn store_row_attribute(row_offset: u32, index: u32, value: vec4f) {
    instances[row_offset + SUBSYSTEM_ROW_HEADER_LENGTH + index] = bitcast<vec4u>(value);
}

fn place_at_origin(row: u32, placing: Placing) {
    let parent = scope_header;
    scope_header.pose = Pose(origin.position, parent_pose.scale, turn_after(aimed(parent_pose.rotation, placing.aim), placing.turn));
    scope_header.previous_pose = Pose(previous_origin_position, scope_header.pose.scale, scope_header.pose.rotation);
    if placing.follows {
        let relative_pose = pose_into(parent_pose, scope_header.pose);
        scope_header.pose = within_pose(parent.pose, relative_pose);
        if !is_new_row {
            scope_header.previous_pose = within_pose(parent.previous_pose, relative_pose);
        }
    }
    current_table = layer.scheduled_table;
    current_row = row;
}

// Starts, continues or ends the instance in `row`. Returns `PLAYING`, with `scope_header` prepared, if it takes
// this step. Otherwise returns its state.
fn update_subsystem_instance(row: u32) -> u32 {
    let offset = get_table_row_offset(layer.scheduled_table, row);
    var header = load_subsystem_row_header(offset);
    var is_detached = false;
    var motion_interval = vec2f(0.0, 1.0);
    is_new_row = !contains_slot(layer.live_mask, row);
    if is_new_row {
        if !begin_birth(row) {
            return INACTIVE;
        }
        let is_attached = origin.is_event && load_event_queue(get_input_queue(birth_input)).attachment_records != 0u;
        header.parent_row = current_row;
        header.host_row = get_host_row();
        header.seed = hash(key);
        header.attachment_input = select(0u, birth_input + 1u, is_attached);
        parent_pose = blend_poses(pose, previous_pose, way_to_go());
        motion_interval.x = moment;
        resume_scope(layer.scope_offset);
        start_clock_at(motion_interval.x);
        header.start_clock = scope_header.start_clock;
        header.start_lag = scope_header.lag;
        header.stop_step = UNLIMITED_STEPS;
        header.attachment_slot = parent_slot;
        clear_row(offset, layer.scheduled_table.row_length);
        atomicOr(&atomics[get_mask_word_offset(layer.live_mask, row)], get_slot_bit(row));
    } else {
        enter_instance(header.parent_row);
        resume_scope(layer.scope_offset);
        origin = Origin(header.origin_position, header.origin_velocity, header.origin_normal, header.origin_speed, header.is_from_event != 0u, 0u, 0u);
        parent_pose = header.parent_pose;
        load_inherited_attributes(offset);
        is_detached = header.is_detached != 0u;
    }
    if scope_header.state == PAUSED {
        return PAUSED;
    }
    let limits = load_subsystem_limits(get_instance_input_offset() + layer.input_subsystem_limits);
    let elapsed = scope_header.host_clock - header.start_clock;
    let spawn_steps = min(limits.spawn_steps, header.stop_step);
    if scope_header.state == INACTIVE || (max(spawn_steps, limits.tail_steps) < UNLIMITED_STEPS && elapsed > spawn_steps + limits.tail_steps) {
        atomicAnd(&atomics[get_mask_word_offset(layer.live_mask, row)], ~get_slot_bit(row));
        return INACTIVE;
    }

    let is_deactivated = load_layer_spawn_state_event_cutoff(get_scope_offset() + layer.state_offset) < 0.0;
    if !is_new_row && (is_deactivated || (scope_header.state != PLAYING && limits.spawns_until_stopped != 0u)) {
        header.stop_step = min(header.stop_step, elapsed);
    }
    scope_header.state = select(select(STOPPED, PLAYING, header.stop_step == UNLIMITED_STEPS), DETACHED, is_detached);
    previous_origin_position = origin.position;
    if header.attachment_input != 0u && !is_detached {
        birth_input = header.attachment_input - 1u;
        let record = get_attachment_record_offset(load_event_queue(get_input_queue(birth_input)), header.attachment_slot);
        load_event_origin(record, 0u);
        parent_pose = pose;
        motion_interval.y = moment;
        is_detached = load_event_record_occurrence_mask(record) == 0u;
        header.stop_step = min(header.stop_step, select(UNLIMITED_STEPS, elapsed, is_detached));
    }
    if elapsed < min(spawn_steps, header.stop_step) {
        atomicStore(&atomics[SPAWN_COUNTERS_SUBSYSTEMS_ARE_SPAWNING], 1u);
    }
    header.origin_position = origin.position;
    header.origin_speed = origin.speed;
    header.origin_velocity = origin.velocity;
    header.is_detached = u32(is_detached);
    header.origin_normal = origin.normal;
    header.is_from_event = u32(origin.is_event);
    header.parent_pose = parent_pose;
    store_subsystem_row_header(offset, header);
    store_inherited_attributes(offset);

    is_teleported = load_host_row_header_teleported(get_host_row_offset()) != 0u;
    key = header.seed;
    scope_header.seed = header.seed;
    scope_header.epoch = 1u;
    scope_header.start_clock = header.start_clock;
    scope_header.lag = header.start_lag;
    scope_header.spawn_cutoff = 1.0;
    scope_header.motion_interval = motion_interval;
    return PLAYING;
}

@compute @workgroup_size(ROW_WORKGROUP_SIZE)
fn schedule_rows(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let row = get_row_thread_index(thread, groups);
    if row >= layer.capacity {
        return;
    }
    if row == 0u {
        update_spawn_counters();
    }
    let state = update_subsystem_instance(row);
    if state == PLAYING {
        advance_row(row);
        return;
    }
    current_table = layer.scheduled_table;
    current_row = row;
    skip_row(state);
}
