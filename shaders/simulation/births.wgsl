// Assigns births to the free slots of `layer`: the scheduled births first, and then those of each event input.

// For a birth from an event: the index of the event input, and the slot that emitted the event.
var<private> birth_input: u32;
var<private> parent_slot: u32;

fn count_scheduled_births() -> u32 {
    return metadata[layer.spawn_requests + layer.table.row_count * layer.spawner_count];
}

// Returns the number of births that this step requests, and of those that full event queues have lost.
fn count_requested_births() -> EventQueueSummary {
    var total = EventQueueSummary(count_scheduled_births(), 0u);
    for (var input = 0u; input < EVENT_INPUT_COUNT; input++) {
        let summary = load_event_queue_summary(load_event_queue(get_input_queue(input)).summary);
        total.child_count += summary.child_count;
        total.lost_child_count += summary.lost_child_count;
    }
    return total;
}

fn count_admitted_births() -> u32 {
    return min(count_requested_births().child_count, layer.max_alive - min(layer.max_alive, count_set_bits(layer.live_mask)));
}

fn update_spawn_counters() {
    let requested = count_requested_births();
    let admitted_count = count_admitted_births();
    add_to_counter(layer.spawn_counters + SPAWN_COUNTERS_BORN_LOW, admitted_count);
    add_to_counter(layer.spawn_counters + SPAWN_COUNTERS_DROPPED_LOW, requested.child_count + requested.lost_child_count - admitted_count);
}

fn begin_scheduled_birth(birth: u32) {
    let request_count = layer.table.row_count * layer.spawner_count;
    let request_index = search_prefix_sums(layer.spawn_requests, request_count, 1u, birth);
    let first_birth = metadata[layer.spawn_requests + request_index];
    let index = birth - first_birth;
    let request = load_spawn_request(layer.spawn_requests + request_count + 1u + SPAWN_REQUEST_LENGTH * request_index);
    enter_instance(request_index / layer.spawner_count);
    set_particle_id(request.first_id + index);
    seek_to_moment(1.0 - saturate(request.first_age - f32(index) * request.spacing));

    let displacement = pose.origin - previous_pose.origin;
    let instance_velocity = displacement * step_rate / max(moves_between.y - moves_between.x, 1e-3);
    let burst_size = select(0u, metadata[layer.spawn_requests + request_index + 1u] - first_birth, request.spacing == 0.0);
    origin = Origin(
        pose.origin - displacement * way_to_go(), instance_velocity, rotate(pose.rotation, UP), length(instance_velocity),
        false, index, burst_size,
    );
}

// Sets `origin`, the moment and the inherited attributes from the event record at `offset`. `occurrence`
// counts back from its last occurrence.
fn load_event_origin(offset: u32, occurrence: u32) {
    let record = load_event_record(offset);
    seek_to_moment(saturate(record.moment - f32(occurrence) * record.moment_stride));
    origin.position = point_into(layer_space, record.position - f32(occurrence) * record.position_stride);
    origin.velocity = vector_into(layer_space, record.velocity) / time_scale;
    origin.normal = unrotate(layer_space.rotation, record.normal);
    origin.speed = record.speed / time_scale;
    origin.is_event = true;
    inherit_attributes(birth_input, offset);
}

fn begin_event_birth(queue: EventQueueLayout, birth: u32) {
    let rank = search_prefix_sums(get_child_sums_offset(queue), count_set_bits(queue.source_mask), 1u, birth);
    let child = birth - metadata[get_child_sums_offset(queue) + rank];
    let offset = get_event_record_offset(queue, metadata[get_event_order_offset(queue) + rank]);
    let record = load_event_record(offset);
    current_table = load_table(queue.table);
    current_row = record.row;
    while current_table.first != layer.table.first {
        select_parent_row();
    }
    enter_instance(current_row);

    let children_per_occurrence = record.child_count / countOneBits(record.occurrence_mask);
    var occurrence_mask = record.occurrence_mask;
    for (var skipped = 0u; skipped < child / children_per_occurrence; skipped++) {
        occurrence_mask &= occurrence_mask - 1u;
    }
    set_particle_id(hash(record.source_hash + get_host_clock()) + child);
    parent_mark = vec2f(vec2u(record.source_hash >> 16u, record.source_hash & 0xffffu));
    load_event_origin(offset, firstTrailingBit(occurrence_mask));
    origin.nth = child % children_per_occurrence;
    origin.together = children_per_occurrence;
    parent_slot = record.slot;
}

// Returns true if the free `slot` takes a birth. It then enters the birth's instance, and sets the id, the key,
// `origin` and the moment.
fn begin_birth(slot: u32) -> bool {
    let birth = slot - get_slot_rank(layer.live_mask, slot);
    if birth >= count_admitted_births() {
        return false;
    }
    if EVENT_INPUT_COUNT == 0u || birth < count_scheduled_births() {
        begin_scheduled_birth(birth);
        return true;
    }
    var remaining = birth - count_scheduled_births();
    var queue = load_event_queue(get_input_queue(0u));
    while birth_input + 1u < EVENT_INPUT_COUNT && remaining >= load_event_queue_summary_child_count(queue.summary) {
        remaining -= load_event_queue_summary_child_count(queue.summary);
        birth_input++;
        queue = load_event_queue(get_input_queue(birth_input));
    }
    begin_event_birth(queue, remaining);
    let is_after_cutoff = moment > load_layer_spawn_state_event_cutoff(get_scope_offset() + layer.state_offset);
    if is_after_cutoff {
        decrement_counter(layer.spawn_counters + SPAWN_COUNTERS_BORN_LOW);
    }
    return !is_after_cutoff;
}
