// Advances the scopes of one row by a step. It loops over the scopes, and then over their layers, because a
// driver's compile time can be quadratic in the number of unrolled copies of this code.

const LOCAL_SPACE = false;

// The working copy of a `ScopeState`. A nested scope starts from its parent's.
struct ScopeHeader {
    seed: u32,
    state: u32,
    loop_steps: u32,
    time_scale: f32,
    epoch: u32,
    // Its clock started `lag` steps after the host's clock read `start_clock`.
    start_clock: u32,
    lag: f32,
    host_clock: u32,
    spawn_cutoff: f32,
    motion_interval: vec2f,
    tint: vec4f,
    pose: Pose,
    previous_pose: Pose,
}

var<private> scope_header: ScopeHeader;
var<private> next_parameters: array<vec4f, MAX_PARAMETER_COUNT>;
var<private> is_new_row: bool;
var<private> is_teleported: bool;

fn get_row_thread_index(thread: vec3u, groups: vec3u) -> u32 {
    return thread.x + thread.y * groups.x * ROW_WORKGROUP_SIZE;
}

// Returns the offset in `events` of the `InstanceInput` of the current row's host instance.
fn get_instance_input_offset() -> u32 {
    return get_host_row() * effect.input_length;
}

fn update_parameter(index: u32, value: vec4f) {
    let offset = get_parameter_offset(index);
    store_scope_parameter(offset, ScopeParameter(value, select(load_scope_parameter_value(offset), value, is_new_row)));
}

fn clear_row(offset: u32, length: u32) {
    for (var index = 0u; index < length; index++) {
        instances[offset + index] = vec4u();
    }
}

// Enters a scope that this step has already written. Time-dependent values are sampled in the middle of the step.
fn resume_scope(offset: u32) {
    moment = 0.5;
    enter_particle_scope(offset);
    key = instance_seed;
    start_moment = NEVER;
    stop_moment = NEVER;
    event_cutoff = 1.0;
    let scope = load_scope_state(get_scope_offset());
    scope_header = ScopeHeader(
        instance_seed, instance_state, loop_steps, clock_scale, scope.epoch, scope.start_clock, clock_lag, scope.host_clock,
        scope.spawn_cutoff, moves_between, scope.tint, pose, previous_pose,
    );
}

fn get_scope_clock() -> u32 {
    return scope_header.host_clock - min(scope_header.start_clock, scope_header.host_clock);
}

fn restore_scope_clock() {
    set_clock(get_scope_clock(), scope_header.lag);
}

// Writes `scope_header` to the scope at `offset`, and enters it.
fn write_scope(offset: u32) {
    current_scope = offset;
    let header = scope_header;
    let is_delayed = header.host_clock < header.start_clock && header.state == PLAYING;
    store_scope_state(get_scope_offset(), ScopeState(
        get_scope_clock(), header.seed, select(header.state, STOPPED, is_delayed), header.loop_steps,
        header.lag, header.time_scale, header.motion_interval,
        header.pose, header.previous_pose, header.tint,
        header.epoch, header.start_clock, header.host_clock, header.spawn_cutoff,
    ));
    resume_scope(offset);
}

fn delay_start(steps: f32) {
    let delay = min(scope_header.lag + steps, 1e9);
    scope_header.start_clock += u32(delay);
    scope_header.lag = fract(delay);
}

// Starts the clock of `scope_header` at `fraction` of this step.
fn start_clock_at(fraction: f32) {
    scope_header.start_clock = max(scope_header.host_clock, 1u) - 1u;
    scope_header.lag = 0.0;
    delay_start(select(fraction, 0.0, scope_header.host_clock == 0u));
}

// Turns `scope_header` into the header of a sub-system that it contains.
fn derive_child_header(descriptor: ScopeDescriptor, placing: Placing) {
    delay_start(placing.delay);
    let seed = scope_header.seed;
    scope_header.seed = select(hash(seed ^ hash(descriptor.salt + placing.seed_offset)), seed + placing.seed_offset, placing.same_seed);
    scope_header.time_scale = descriptor.time_scale;
    scope_header.tint *= placing.tint;
    scope_header.pose = within_pose(scope_header.pose, placing.pose);
    scope_header.previous_pose = within_pose(scope_header.previous_pose, placing.pose);
    if !is_new_row && !is_teleported {
        scope_header.previous_pose = load_scope_state_pose(get_row_offset() + descriptor.offset);
    }
}

fn get_scope_descriptor(index: u32) -> ScopeDescriptor {
    let offset = SCOPE_DESCRIPTOR_LENGTH * index;
    return unpack_scope_descriptor(values.scopes[offset], values.scopes[offset + 1u]);
}

fn advance_row(row: u32) {
    for (var index = 0u; index < SCOPE_COUNT; index++) {
        let descriptor = get_scope_descriptor(index);
        // The constant condition lets a driver remove the code for nested scopes, which most effects lack.
        let is_nested = SCOPE_COUNT > 1u && index > 0u;
        if is_nested {
            resume_scope(descriptor.parent_offset);
        }
        let placing = place_scope(index, row);
        if is_nested || IS_SUBSYSTEM_TABLE {
            derive_child_header(descriptor, placing);
        }
        scope_header.loop_steps = descriptor.loop_steps;
        write_scope(descriptor.offset);
        ramp_parameters(index);
        for (var parameter = 0u; parameter < descriptor.parameter_count; parameter++) {
            update_parameter(parameter, next_parameters[parameter]);
        }
    }
    write_spawn_requests();
}

// Gives `state` to every scope of a row that does not take this step.
fn skip_row(state: u32) {
    for (var index = 0u; index < SCOPE_COUNT; index++) {
        store_scope_state_state(get_row_offset() + get_scope_descriptor(index).offset, state);
    }
    clear_spawn_requests();
}
