// Reads the instance tables. The first table has a row for each host instance, and each spawned sub-system
// has a table with a row for each of its instances. A row is a header and then its scopes: the effect's own,
// and one for each sub-system that the effect contains without spawning it.

// The offset of the first scope in a host instance's row.
const HOST_SCOPE_OFFSET = HOST_ROW_HEADER_LENGTH;

var<private> current_table: TableLayout;
var<private> current_row: u32;
// The offset of the current scope within the row.
var<private> current_scope: u32;
var<private> instance_seed: u32;
var<private> instance_state: u32;

fn load_table(index: u32) -> TableLayout {
    return load_table_layout(effect.tables + TABLE_LAYOUT_LENGTH * index);
}

fn get_table_row_offset(table: TableLayout, row: u32) -> u32 {
    return table.first + row * table.row_length;
}

fn get_row_offset() -> u32 {
    return get_table_row_offset(current_table, current_row);
}

fn get_scope_offset() -> u32 {
    return get_row_offset() + current_scope;
}

fn get_host_row() -> u32 {
    return select(load_subsystem_row_header_host_row(get_row_offset()), current_row, current_table.first == 0u);
}

fn get_host_row_offset() -> u32 {
    return get_host_row() * load_table(0u).row_length;
}

fn instance_detail() -> f32 {
    return 1.0 - load_host_row_header_lod_reduction(get_host_row_offset());
}

fn get_host_clock() -> u32 {
    return load_scope_state_host_clock(get_scope_offset());
}

fn get_parameter_offset(index: u32) -> u32 {
    return get_scope_offset() + SCOPE_STATE_LENGTH + SCOPE_PARAMETER_LENGTH * index;
}

fn get_parameter(index: u32) -> vec4f {
    return load_scope_parameter_value(get_parameter_offset(index));
}

fn get_interpolated_parameter(index: u32) -> vec4f {
    let parameter = load_scope_parameter(get_parameter_offset(index));
    return parameter.value + (parameter.previous_value - parameter.value) * (1.0 - moment);
}

// Sets the moment, and moves a local layer's space to that moment.
fn seek_to_moment(fraction: f32) {
    set_moment(fraction);
    if LOCAL_SPACE {
        layer_space = blend_poses(load_scope_state_pose(get_scope_offset()), load_scope_state_previous_pose(get_scope_offset()), way_to_go());
    }
}

fn enter_scope(offset: u32) {
    current_scope = offset;
    let scope = load_scope_state(get_scope_offset());
    instance_seed = scope.seed;
    instance_state = scope.state;
    loop_steps = scope.loop_steps;
    host_rate = effect.step_rate;
    clock_scale = scope.time_scale;
    moves_between = scope.motion_interval;
    set_clock(scope.clock, scope.lag);
    set_moment(moment);
    pose = scope.pose;
    previous_pose = scope.previous_pose;
}

// Enters the scope at `offset`, and gives the particle its space and its time scale.
fn enter_particle_scope(offset: u32) {
    enter_scope(offset);
    time_scale = clock_scale;
    step_rate = f32(host_rate) / time_scale;
    if LOCAL_SPACE {
        pose = IDENTITY;
        previous_pose = IDENTITY;
    }
}

// Enters the layer's scope in `row` of the layer's table, at the end of the step.
fn enter_instance(row: u32) {
    current_table = layer.table;
    current_row = row;
    moment = 1.0;
    enter_particle_scope(layer.scope_offset);
    layer_space = IDENTITY;
    if LOCAL_SPACE {
        layer_space = load_scope_state_pose(get_scope_offset());
    }
}

fn set_particle_id(particle_id: u32) {
    id = particle_id;
    key = hash(hash(id) ^ instance_seed ^ layer.salt);
}

// Moves from a sub-system instance's row to the row that spawned it.
fn select_parent_row() {
    current_row = load_subsystem_row_header_parent_row(get_row_offset());
    current_table = load_table(current_table.parent);
}

struct SavedScope {
    table: TableLayout,
    row: u32,
    offset: u32,
}

fn push_scope(level_count: u32, offset: u32) -> SavedScope {
    let saved = SavedScope(current_table, current_row, current_scope);
    let saved_pose = load_scope_state_pose(get_scope_offset());
    let saved_previous_pose = load_scope_state_previous_pose(get_scope_offset());
    for (var level = 0u; level < level_count; level++) {
        select_parent_row();
    }
    enter_scope(offset);
    if LOCAL_SPACE {
        pose = pose_into(saved_pose, pose);
        previous_pose = pose_into(saved_previous_pose, previous_pose);
    }
    return saved;
}

fn pop_scope(saved: SavedScope) {
    current_table = saved.table;
    current_row = saved.row;
    enter_scope(saved.offset);
    if LOCAL_SPACE {
        pose = IDENTITY;
        previous_pose = IDENTITY;
    }
}
