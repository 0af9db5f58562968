//! The sizes of an effect's pools and queues, and how they grow.

use super::limits::{CAPACITY_ALIGNMENT, compute_max_slots};
use crate::capacity::RequiredCapacity;
use crate::program::{Layer, Program};

/// The maximum number of records of one event queue in one readback.
const MAX_READBACK_RECORDS: u32 = 4096;

/// The number of items that each of an effect's pools and queues can hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Capacities {
    /// The rows of the host's instance table.
    pub host_rows: u32,
    pub host_events: u32,
    pub layers: Vec<LayerCapacity>,
    pub event_queues: Vec<EventQueueCapacity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerCapacity {
    pub slots: u32,
    /// The length of each slot's ring buffer of past positions.
    pub history_length: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EventQueueCapacity {
    pub records: u32,
    /// 0 if the queue is not reported.
    pub readback_records: u32,
}

/// What the next step needs.
#[derive(Clone, Copy)]
pub struct CapacityRequest<'a> {
    pub required: &'a RequiredCapacity,
    pub host_rows: u32,
    pub host_events: u32,
    /// The size of the largest storage buffer binding, in bytes.
    pub max_buffer_size: u64,
    /// Whether the pools hold no particles, so that they can shrink at once.
    pub is_empty: bool,
}

impl CapacityRequest<'_> {
    /// Returns a capacity for `required` items, given the `current` one. Growth is by at least half.
    fn compute_capacity(&self, current: u32, required: u64, limit: u32) -> u32 {
        let capacity = match u64::from(current) {
            current if self.is_empty && (required > current || required < current / 4) => required,
            current if required > current => required.max(current + current / 2),
            current => current,
        };
        capacity.clamp(1, u32::MAX.into()).next_multiple_of(CAPACITY_ALIGNMENT.into()).min(limit.into())
            as u32
    }

    fn compute_history_length(&self, layer: &Layer, current: u32) -> u32 {
        // A ring buffer that grows by an integer factor keeps each position at a valid index.
        if self.is_empty {
            layer.history_length()
        } else {
            layer.history_length().next_multiple_of(current.max(1)).max(current)
        }
    }
}

impl Capacities {
    /// Returns the capacities of a newly loaded effect.
    pub fn minimal(program: &Program) -> Self {
        let layers = program
            .layers
            .iter()
            .map(|layer| LayerCapacity { slots: CAPACITY_ALIGNMENT, history_length: layer.history_length() });
        let event_queues = program.event_queues.iter().map(|queue| EventQueueCapacity {
            records: CAPACITY_ALIGNMENT,
            readback_records: u32::from(queue.is_reported()) * CAPACITY_ALIGNMENT,
        });
        Self {
            host_rows: 1,
            host_events: CAPACITY_ALIGNMENT,
            layers: layers.collect(),
            event_queues: event_queues.collect(),
        }
    }

    /// Returns the number of rows of the instance table with index `table`.
    pub fn row_count(&self, program: &Program, table: usize) -> u32 {
        program.tables[table].layer.map_or(self.host_rows, |layer| self.layers[layer].slots)
    }

    /// Returns true if `layer` stores the row of each particle, which a table of one row does not need.
    pub fn has_instance_indices(&self, program: &Program, layer: usize) -> bool {
        program.layers[layer].subsystem_table().is_none()
            && self.row_count(program, program.table_of(layer)) > 1
    }

    /// Returns the number of threads that dispatch the named events of `table`: one for each host event
    /// and one for each cue of each row.
    pub fn named_event_thread_count(&self, program: &Program, table: usize) -> u32 {
        let cue_count = self.row_count(program, table).saturating_mul(program.tables[table].cue_count);
        cue_count.saturating_add(if table == 0 { self.host_events } else { 0 })
    }

    /// Returns the capacities that satisfy `request`, or `None` if they are equal to `self`.
    pub fn compute_resized(&self, program: &Program, request: CapacityRequest<'_>) -> Option<Self> {
        let CapacityRequest { required, max_buffer_size, .. } = request;
        let layers =
            self.layers.iter().zip(&required.layers).enumerate().map(|(index, (current, required))| {
                let history_length =
                    request.compute_history_length(&program.layers[index], current.history_length);
                let limit = compute_max_slots(program, index, history_length, max_buffer_size);
                LayerCapacity {
                    slots: request.compute_capacity(current.slots, required.max_alive, limit),
                    history_length,
                }
            });
        let queues = program.event_queues.iter().zip(&self.event_queues).zip(&required.event_queues);
        let event_queues = queues.map(|((queue, current), required)| {
            // Each queue has an equal share of `events`, of which its records can take two fifths.
            let share =
                max_buffer_size / 16 / u64::from(queue.record_length()) / program.event_queues.len() as u64;
            let readback_limit = u32::from(queue.is_reported()) * MAX_READBACK_RECORDS;
            EventQueueCapacity {
                records: request.compute_capacity(current.records, required.per_step, (share * 2 / 5) as u32),
                readback_records: request.compute_capacity(
                    current.readback_records,
                    required.per_frame,
                    readback_limit,
                ),
            }
        });
        let host_rows =
            request.host_rows.next_power_of_two().max(if request.is_empty { 1 } else { self.host_rows });
        let host_events = request.host_events.next_power_of_two().max(self.host_events);
        let is_unchanged = (host_rows, host_events) == (self.host_rows, self.host_events)
            && layers.clone().eq(self.layers.iter().copied())
            && event_queues.clone().eq(self.event_queues.iter().copied());
        (!is_unchanged).then(|| Self {
            host_rows,
            host_events,
            layers: layers.collect(),
            event_queues: event_queues.collect(),
        })
    }
}
