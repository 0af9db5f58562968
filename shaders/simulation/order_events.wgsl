// Puts the events of a step in slot order, sums their children, and copies them to the readback queue.

fn copy_to_readback_queue(queue: EventQueueLayout, record: u32, index: u32) {
    let destination = queue.readback_queue + READBACK_QUEUE_HEADER_LENGTH + queue.record_length * index;
    for (var vector = 0u; vector < queue.record_length && index < queue.readback_capacity; vector++) {
        events[destination + vector] = events[record + vector];
    }
}

// Each job ranks the source mask of the `EventQueueLayout` at `job.result`.
@compute @workgroup_size(WORKGROUP_SIZE)
fn order_events(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = scan_jobs[group.x];
    run_scan_job(job, thread);
    let queue = load_event_queue_layout(job.result);
    let event_count = count_set_bits(queue.source_mask);
    for (var index = thread; index < event_count; index += WORKGROUP_SIZE) {
        let record = get_event_record_offset(queue, index);
        let rank = get_slot_rank(queue.source_mask, load_event_record_slot(record));
        metadata[get_event_order_offset(queue) + rank] = index;
        metadata[get_child_sums_offset(queue) + rank] = load_event_record_child_count(record);
        if queue.readback_capacity != 0u {
            copy_to_readback_queue(queue, record, load_readback_queue_header_record_count(queue.readback_queue) + rank);
        }
    }
    storageBarrier();
    workgroupBarrier();
    scan_in_place(thread, get_child_sums_offset(queue), event_count);
    if thread == 0u {
        let lost_child_count = atomicExchange(&atomics[queue.counters + EVENT_QUEUE_COUNTERS_LOST_CHILD_COUNT], 0u);
        store_event_queue_summary(queue.summary, EventQueueSummary(metadata[get_child_sums_offset(queue) + event_count], lost_child_count));
        let emitted_count = atomicExchange(&atomics[queue.counters + EVENT_QUEUE_COUNTERS_RECORD_COUNT], 0u);
        if queue.readback_capacity != 0u {
            let header = load_readback_queue_header(queue.readback_queue);
            let record_count = min(header.record_count + event_count, queue.readback_capacity);
            let lost_count = header.lost_count + header.record_count + emitted_count - record_count;
            store_readback_queue_header(queue.readback_queue, ReadbackQueueHeader(record_count, lost_count));
        }
    }
}
