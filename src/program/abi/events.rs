//! Event queues, host events and event readback.

use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;
use super::simulation::SlotMask;

declare_shared! {
    EVENT_DECLARATIONS;
    constants {
        /// The maximum number of occurrences that one [`EventRecord`] stands for.
        MAX_OCCURRENCES: u32 = u32::BITS;
    }

    /// The locations of one event queue's data.
    struct EventQueueLayout in Metadata {
        /// The slots that emitted an event in this step. Their ranks give the events a repeatable order.
        source_mask: SlotMask,
        /// Its [`EventQueueCounters`].
        counters: u32,
        /// Its first record, in `events`.
        records: u32,
        capacity: u32,
        /// In vectors.
        record_length: u32,
        /// Its [`EventQueueSummary`].
        summary: u32,
        /// The index of the table that its records' rows are in.
        table: u32,
        /// In `events`: a record for each slot, written in every step, if sub-system instances are attached
        /// to the particles. Otherwise 0.
        attachment_records: u32,
        /// Its [`ReadbackQueueHeader`], if `readback_capacity` is not 0.
        readback_queue: u32,
        readback_capacity: u32,
    }

    struct EventQueueCounters in Atomics {
        record_count: u32,
        /// The number of children of the events that did not fit.
        lost_child_count: u32,
    }

    /// It is followed by `capacity` record indices in event order, and by the `capacity + 1` prefix sums of
    /// their child counts.
    struct EventQueueSummary in Metadata {
        child_count: u32,
        lost_child_count: u32,
    }

    /// The occurrences of one event along one particle's path in one step, in world space and host seconds.
    /// It is followed by the attributes that children inherit and, in a reported queue, by an
    /// [`EventReportFooter`].
    struct EventRecord in Events {
        /// Of the last occurrence.
        position: vec3f,
        /// The fraction of the step at which the last occurrence happened.
        moment: f32,
        velocity: vec3f,
        /// A hash that identifies the emitting particle and node.
        source_hash: u32,
        row: u32,
        slot: u32,
        child_count: u32,
        /// Bit n is set if the occurrence n before the last one passed the probability test.
        occurrence_mask: u32,
        normal: vec3f,
        speed: f32,
        /// The difference between consecutive occurrences.
        position_stride: vec3f,
        moment_stride: f32,
    }

    /// Identifies the host instance of a reported event.
    struct EventReportFooter in Events {
        host_row: u32,
        generation: u32,
        host_clock: u32,
        _padding: u32,
    }

    /// It is followed by the records that are read back for the host.
    struct ReadbackQueueHeader in Events {
        record_count: u32,
        lost_count: u32,
        _padding: vec2u,
    }

    /// A named event from the host, in world space.
    struct HostEvent in Events {
        row: u32,
        generation: u32,
        /// An index into the program's event names.
        name: u32,
        serial: u32,
        position: vec3f,
        size: f32,
        velocity: vec3f,
        _padding: u32,
        normal: vec3f,
        _padding_2: u32,
        color: vec4f,
    }
}
