// Writes events to their queues.

const NO_RECORD = 0xffffffffu;

fn begin_event() {
    event = Event(position, velocity, moment, rotate(pose.rotation, UP), length(velocity), vec3f(), 0.0);
}

// Stores `event` at `record`, converted to world space and host seconds.
fn write_event_record(record: u32, source_hash: u32, row: u32, slot: u32, child_count: u32, occurrence_mask: u32) {
    store_event_record(record, EventRecord(
        point_from(layer_space, event.position),
        event.moment,
        vector_from(layer_space, event.velocity) * time_scale,
        source_hash,
        row,
        slot,
        child_count,
        occurrence_mask,
        rotate(layer_space.rotation, event.normal),
        event.speed * layer_space.scale * time_scale,
        vector_from(layer_space, event.stride),
        event.interval,
    ));
}

fn emit_event(queue_index: u32, salt: u32, occurrence_count: u32, ports: EventPorts, slot: u32) -> u32 {
    if occurrence_count == 0u {
        return NO_RECORD;
    }
    let queue = load_event_queue(queue_index);
    let source_hash = hash(key ^ salt);
    let seed = hash(~source_hash + get_host_clock());
    var occurrence_mask = 0u;
    for (var occurrence = 0u; occurrence < min(occurrence_count, MAX_OCCURRENCES); occurrence++) {
        occurrence_mask |= u32(f32(hash(seed + occurrence) >> 8u) / 16777216.0 < ports.probability) << occurrence;
    }
    let lost_counter = queue.counters + EVENT_QUEUE_COUNTERS_LOST_CHILD_COUNT;
    if occurrence_count > MAX_OCCURRENCES {
        atomicAdd(&atomics[lost_counter], u32(f32(occurrence_count - MAX_OCCURRENCES) * ports.probability) * ports.count);
    }
    let child_count = countOneBits(occurrence_mask) * ports.count;
    if occurrence_mask == 0u || (child_count == 0u && queue.readback_capacity == 0u) {
        return NO_RECORD;
    }
    let index = atomicAdd(&atomics[queue.counters + EVENT_QUEUE_COUNTERS_RECORD_COUNT], 1u);
    if index >= queue.capacity {
        atomicAdd(&atomics[lost_counter], child_count);
        return NO_RECORD;
    }
    atomicOr(&atomics[get_mask_word_offset(queue.source_mask, slot)], get_slot_bit(slot));
    let record = get_event_record_offset(queue, index);
    write_event_record(record, source_hash, current_row, slot, child_count, occurrence_mask);
    if queue.readback_capacity != 0u {
        let footer = EventReportFooter(get_host_row(), load_host_row_header_generation(get_host_row_offset()), get_host_clock());
        store_event_report_footer(record + queue.record_length - EVENT_REPORT_FOOTER_LENGTH, footer);
    }
    return record;
}

fn write_attachment_record(queue_index: u32, slot: u32) -> u32 {
    let record = get_attachment_record_offset(load_event_queue(queue_index), slot);
    write_event_record(record, 0u, 0u, 0u, 0u, u32(alive));
    return record;
}
