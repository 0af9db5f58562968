// Runs the spawners of a row's layers, and writes the births that they request.

// The number of particles that the current layer may still add in this row.
var<private> spawn_budget: u32;
// Whether the current layer's scope has restarted since its last step.
var<private> is_restarted: bool;
var<private> spawn_fraction: f32;

fn get_spawn_descriptor(index: u32) -> SpawnDescriptor {
    return unpack_spawn_descriptor(values.spawn_layers[index]);
}

fn get_occupancy_offset(descriptor: SpawnDescriptor) -> u32 {
    return load_layer_directory_entry_occupancy(LAYER_DIRECTORY_ENTRY_LENGTH * descriptor.layer) + current_row;
}

fn get_spawn_requests_offset(descriptor: SpawnDescriptor) -> u32 {
    return load_layer_directory_entry_spawn_requests(LAYER_DIRECTORY_ENTRY_LENGTH * descriptor.layer);
}

// A `max_alive` of 0 means no limit.
fn begin_spawning(descriptor: SpawnDescriptor, max_alive: u32) {
    let live_count = atomicExchange(&atomics[get_occupancy_offset(descriptor)], 0u);
    spawn_budget = select(max_alive - min(live_count, max_alive), 0xffffffffu, max_alive == 0u);
    let offset = get_scope_offset() + descriptor.state_offset;
    let state = load_layer_spawn_state(offset);
    is_restarted = state.epoch != scope_header.epoch;
    store_layer_spawn_state(offset, LayerSpawnState(state.next_id, event_cutoff, scope_header.epoch, select(state.lod_remainder, 0.0, is_restarted)));
    restore_scope_clock();
}

// Scales `births` by `spawn_fraction`. A burst rounds up, so that a single particle is kept.
fn thin_births(births: Births, state_offset: u32) -> Births {
    if spawn_fraction >= 1.0 {
        return births;
    }
    if births.spacing == 0.0 {
        return Births(u32(ceil(f32(births.count) * spawn_fraction - 1e-3)), births.first_age, 0.0);
    }
    let count = load_layer_spawn_state_lod_remainder(state_offset) + f32(births.count) * spawn_fraction;
    store_layer_spawn_state_lod_remainder(state_offset, fract(count));
    return Births(u32(count), births.first_age, births.spacing * f32(births.count) / max(floor(count), 1.0));
}

// Writes the request of one spawner, and assigns its ids. Beyond `spawn_budget` a stream pauses, and the rest
// of a burst counts as dropped.
fn write_spawn_request(descriptor: SpawnDescriptor, spawner: u32, unthinned: Births) {
    let state_offset = get_scope_offset() + descriptor.state_offset;
    let births = thin_births(unthinned, state_offset);
    var requested_count = births.count;
    let cutoff = min(scope_header.spawn_cutoff, scope_header.motion_interval.y);
    if cutoff < 1.0 {
        let age_at_cutoff = births.first_age - (1.0 - cutoff) + 1e-3;
        requested_count = select(0u, min(requested_count, u32(min(age_at_cutoff / max(births.spacing, 1e-12), 2e9)) + 1u), age_at_cutoff >= 0.0);
    }
    let count = min(requested_count, spawn_budget);
    spawn_budget -= count;
    if births.spacing == 0.0 && count < requested_count {
        add_to_counter(descriptor.layer * SPAWN_COUNTERS_LENGTH + SPAWN_COUNTERS_DROPPED_LOW, requested_count - count);
    }
    let index = current_row * descriptor.spawner_count + spawner;
    let counts = get_spawn_requests_offset(descriptor);
    let requests = counts + current_table.row_count * descriptor.spawner_count + 1u;
    let first_id = load_layer_spawn_state_next_id(state_offset);
    store_layer_spawn_state_next_id(state_offset, first_id + count);
    metadata[counts + index] = count;
    store_spawn_request(requests + SPAWN_REQUEST_LENGTH * index, SpawnRequest(first_id, births.first_age, births.spacing));
}

fn write_spawn_requests() {
    var spawner_index = 0u;
    for (var index = 0u; index < SPAWN_LAYER_COUNT; index++) {
        let descriptor = get_spawn_descriptor(index);
        if SCOPE_COUNT > 1u || (SPAWN_LAYER_COUNT > 1u && index > 0u) {
            resume_scope(descriptor.scope_offset);
        }
        spawn_fraction = 1.0;
        begin_spawning(descriptor, prepare_layer(index));
        for (var spawner = 0u; spawner < descriptor.spawner_count; spawner++) {
            let memory_offset = get_scope_offset() + descriptor.state_offset + LAYER_SPAWN_STATE_LENGTH + spawner;
            var memory = select(instances[memory_offset], vec4u(), is_restarted);
            var births: Births;
            if scope_header.state == PLAYING {
                births = run_spawner(spawner_index, &memory);
            }
            instances[memory_offset] = memory;
            write_spawn_request(descriptor, spawner, births);
            spawner_index++;
        }
    }
}

fn clear_spawn_requests() {
    for (var index = 0u; index < SPAWN_LAYER_COUNT; index++) {
        let descriptor = get_spawn_descriptor(index);
        atomicStore(&atomics[get_occupancy_offset(descriptor)], 0u);
        for (var spawner = 0u; spawner < descriptor.spawner_count; spawner++) {
            metadata[get_spawn_requests_offset(descriptor) + current_row * descriptor.spawner_count + spawner] = 0u;
        }
    }
}
