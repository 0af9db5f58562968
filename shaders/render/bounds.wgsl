// Expands each host instance's `InstanceBounds` by what a renderer draws. The file of each primitive defines
// `include_primitive`.

var<private> bounds_min: vec3f;
var<private> bounds_max: vec3f;

// Returns an integer that has the same order as `value`.
fn encode_ordered_float(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    return select(~bits, bits | 0x80000000u, bits < 0x80000000u);
}

fn include_sphere(center: vec3f, radius: f32) {
    bounds_min = min(bounds_min, center - radius);
    bounds_max = max(bounds_max, center + radius);
}

fn store_component_maxima(offset: u32, corner: vec3f) {
    for (var axis = 0u; axis < 3u; axis++) {
        let encoded = encode_ordered_float(corner[axis]);
        if encoded > atomicLoad(&atomics[offset + axis]) {
            atomicMax(&atomics[offset + axis], encoded);
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn measure_bounds(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    if slot >= layer.capacity || !load_render_particle(slot, load_atomic_live_word(slot)) {
        return;
    }
    bounds_min = position;
    bounds_max = position;
    include_primitive(slot);
    let displacement = drift * (time_scale * BOUNDS_LOOKAHEAD);
    let offset = effect.bounds + INSTANCE_BOUNDS_LENGTH * get_host_row();
    store_component_maxima(offset + INSTANCE_BOUNDS_NEGATED_MIN, -min(bounds_min, bounds_min + displacement));
    store_component_maxima(offset + INSTANCE_BOUNDS_MAX, max(bounds_max, bounds_max + displacement));
}
