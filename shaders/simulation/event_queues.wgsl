// Addresses event queues. A queue carries the events of one event node to its children within a step.

fn load_event_queue(index: u32) -> EventQueueLayout {
    return load_event_queue_layout(effect.event_queues + EVENT_QUEUE_LAYOUT_LENGTH * index);
}

fn get_event_record_offset(queue: EventQueueLayout, index: u32) -> u32 {
    return queue.records + queue.record_length * index;
}

fn get_attachment_record_offset(queue: EventQueueLayout, slot: u32) -> u32 {
    return queue.attachment_records + queue.record_length * slot;
}

// Returns the offset in `metadata` of the record indices in event order.
fn get_event_order_offset(queue: EventQueueLayout) -> u32 {
    return queue.summary + EVENT_QUEUE_SUMMARY_LENGTH;
}

// Returns the offset in `metadata` of the prefix sums of the events' child counts.
fn get_child_sums_offset(queue: EventQueueLayout) -> u32 {
    return get_event_order_offset(queue) + queue.capacity;
}

fn load_event_attribute(record: u32, index: u32) -> vec4f {
    return bitcast<vec4f>(events[record + EVENT_RECORD_LENGTH + index]);
}

fn store_event_attribute(record: u32, index: u32, value: vec4f) {
    events[record + EVENT_RECORD_LENGTH + index] = bitcast<vec4u>(value);
}
