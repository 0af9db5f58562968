use std::ops::Range;

use super::layout::BufferLayout;
use super::limits::compute_max_slots;
use super::{Capacities, CapacityRequest, Cost, ShrinkPolicy, check_device_limits};
use crate::capacity::RequiredCapacity;
use crate::program::abi::*;
use crate::program::test_support::ProgramBuilder;
use crate::program::{EventTrigger, PrimitiveKind, Program, Signal, Sorting, StripKind};
use crate::runtime::error::Error;

const MAX_BUFFER_SIZE: u64 = 128 << 20;

fn create_burst_program(count: f32) -> Program {
    let mut builder = ProgramBuilder::new();
    builder.add_burst_layer(count, 1.0);
    builder.build()
}

fn create_random_program(random: &mut fastrand::Rng) -> Program {
    let mut builder = ProgramBuilder::new();
    for _ in 0..random.usize(1..5) {
        let layer = builder.add_rate_layer(random.u32(1..3000) as f32, 0.1 + random.f32());
        match random.usize(..6) {
            0 => {
                let queue = builder.add_particle_queue(layer, EventTrigger::Death);
                builder.report_events(queue, "died");
                builder.add_child_layer(queue, 3.0, 0.5);
            }
            1 => {
                let name = builder.add_event_name(&format!("event_{layer}"));
                let queue = builder.add_signal_queue(vec![Signal::Host(name)]);
                builder.add_child_layer(queue, 10.0, 0.5);
            }
            2 => _ = builder.add_renderer(layer, PrimitiveKind::Cards, Sorting::ByKey),
            3 => {
                _ = builder.add_renderer(
                    layer,
                    PrimitiveKind::Strips { kind: StripKind::Ribbon, segment_count: 4 },
                    Sorting::ByStrand,
                )
            }
            4 => _ = builder.add_fluid_group(&[layer]),
            _ => builder.program.layers[layer].queries.near = true,
        }
    }
    builder.build()
}

fn create_request(required: &RequiredCapacity, host_rows: u32) -> CapacityRequest<'_> {
    CapacityRequest { required, host_rows, host_events: 0, max_buffer_size: MAX_BUFFER_SIZE, is_empty: false }
}

fn require_particles(program: &Program, max_alive: u64) -> RequiredCapacity {
    let mut required = RequiredCapacity::zero(program);
    required.layers[0].max_alive = max_alive;
    required
}

fn create_capacities(program: &Program, slots: u32) -> Capacities {
    let mut capacities = Capacities::minimal(program);
    capacities.layers[0].slots = slots;
    capacities
}

/// Asserts that no two of `ranges` overlap, and that all lie within `buffer_length`.
fn assert_disjoint(mut ranges: Vec<Range<u32>>, buffer_length: u32) {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start), "{ranges:?}");
    assert!(ranges.last().is_none_or(|last| last.end <= buffer_length), "{ranges:?} exceed {buffer_length}");
}

#[test]
fn a_pool_grows_by_at_least_half_to_a_multiple_of_32() {
    let program = create_burst_program(1.0);
    let resize = |current: u32, max_alive: u64, is_empty: bool| {
        let required = require_particles(&program, max_alive);
        let request = CapacityRequest { is_empty, ..create_request(&required, 1) };
        create_capacities(&program, current)
            .compute_resized(&program, request)
            .map(|resized| resized.layers[0].slots)
    };
    assert_eq!(resize(1024, 1024, false), None);
    assert_eq!(resize(1024, 1025, false), Some(1536));
    assert_eq!(resize(1024, 5000, false), Some(5024));
    assert_eq!(resize(1024, 10, false), None);
    assert_eq!(resize(1024, 10, true), Some(32));
    assert_eq!(resize(1024, 1025, true), Some(1056));
    // Two columns of 16 bytes in 128 MiB.
    assert_eq!(resize(1024, u64::MAX, false), Some(4_194_304));
}

#[test]
fn one_instance_beyond_the_buffer_limit_is_refused() {
    assert_eq!(check_device_limits(&create_burst_program(4_194_304.0), MAX_BUFFER_SIZE), Ok(()));
    assert_eq!(
        check_device_limits(&create_burst_program(4_194_305.0), MAX_BUFFER_SIZE),
        Err(Error::TooManyParticles { layer: "layer_0".into(), needed: 4_194_305, limit: 4_194_304 })
    );
}

#[test]
fn the_cost_of_a_burst_is_its_columns_and_its_instance_index() {
    assert_eq!(
        Cost::of(&create_burst_program(1000.0)),
        Cost { particles: 1000, bytes: 1000 * (32 + 4), draws: 0 }
    );
}

#[test]
fn a_pool_shrinks_only_after_a_whole_lifetime_of_low_usage() {
    let program = create_burst_program(1.0);
    let (capacities, mut policy) = (create_capacities(&program, 65_536), ShrinkPolicy::default());
    let mut update = |max_alive: u64| {
        policy
            .update(&program, &capacities, &require_particles(&program, max_alive), 1, |_| 1.0)
            .map(|smaller| smaller.layers[0].slots)
    };
    assert!((0..50).all(|_| update(100).is_none()));
    // More than a quarter of the pool restarts the period.
    assert_eq!(update(16_385), None);
    assert_eq!(update(1000), None);
    // A lifetime is 60 steps, and a slot stays in use for 4 more.
    assert!((1..64).all(|_| update(100).is_none()));
    assert_eq!(update(100), Some(1024));
}

#[test]
fn capacities_cover_the_requirement_and_never_decrease() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let program = create_random_program(&mut random);
        let mut capacities = Capacities::minimal(&program);
        for _ in 0..5 {
            let instance_count = random.u32(1..40);
            let required = RequiredCapacity::for_instances(&program, instance_count);
            let request = create_request(&required, instance_count);
            let resized = capacities.compute_resized(&program, request).unwrap_or(capacities.clone());
            for (index, (old, new)) in capacities.layers.iter().zip(&resized.layers).enumerate() {
                let limit = compute_max_slots(&program, index, new.history_length, MAX_BUFFER_SIZE);
                assert!(new.slots >= old.slots && new.slots % 32 == 0 && new.slots <= limit);
                assert!(u64::from(new.slots) >= required.layers[index].max_alive.min(limit.into()));
            }
            assert!(resized.host_rows >= instance_count);
            assert_eq!(resized.compute_resized(&program, request), None);
            capacities = resized;
        }
    }
}

#[test]
fn no_two_allocations_of_a_layout_overlap() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let (program, instance_count) = (create_random_program(&mut random), random.u32(1..20));
        let (required, minimal) =
            (RequiredCapacity::for_instances(&program, instance_count), Capacities::minimal(&program));
        let capacities =
            minimal.compute_resized(&program, create_request(&required, instance_count)).unwrap_or(minimal);
        let layout = BufferLayout::new(&program, &capacities);
        let (rows, to_range) = (capacities.host_rows, |start: u32, length: u32| start..start + length);

        let mut atomics = vec![to_range(layout.bounds, rows * InstanceBounds::WORD_COUNT)];
        let mut metadata = vec![
            to_range(0, layout.encode_directories().len() as u32),
            to_range(layout.interpolation_offsets, rows),
        ];
        let mut events = vec![
            to_range(0, rows * layout.input.length),
            to_range(layout.host_events, capacities.host_events * HostEvent::VECTOR_COUNT),
        ];
        let (mut masks, mut draw_lists) = (Vec::new(), Vec::new());
        for layer in &layout.layers {
            masks.push(layer.live_mask);
            atomics.extend([
                to_range(layer.spawn_counters, SpawnCounters::WORD_COUNT),
                to_range(layer.occupancy, rows),
            ]);
            metadata.push(to_range(
                layer.spawn_requests,
                layer.spawn_request_count * (1 + SpawnRequest::WORD_COUNT) + 1,
            ));
            metadata.extend(layer.active_range.map(|start| to_range(start, ActiveRange::WORD_COUNT)));
        }
        for queue in &layout.event_queues {
            masks.push(queue.source_mask);
            atomics.push(to_range(queue.counters, EventQueueCounters::WORD_COUNT));
            metadata.push(to_range(queue.summary, EventQueueSummary::WORD_COUNT + 2 * queue.capacity + 1));
            events.push(to_range(queue.records, queue.capacity * queue.record_length));
            events.extend(
                (queue.readback_capacity > 0).then(|| {
                    to_range(queue.readback_queue, 1 + queue.readback_capacity * queue.record_length)
                }),
            );
        }
        for list in layout.renderers.iter().filter_map(|renderer| renderer.draw_list) {
            draw_lists.push(to_range(list.header, DrawListHeader::WORD_COUNT));
            draw_lists.extend(list.items.map(|start| to_range(start, list.capacity * SortItem::WORD_COUNT)));
            draw_lists.extend(
                (list.records != 0).then(|| to_range(list.records, list.capacity * DRAW_RECORD_LENGTH)),
            );
            draw_lists.extend((list.lengths != 0).then(|| to_range(list.lengths, list.capacity + 1)));
        }
        for mask in masks {
            atomics.push(to_range(mask.bits, mask.word_count));
            metadata.extend([
                to_range(mask.ranks, mask.word_count * RankedWord::WORD_COUNT),
                to_range(mask.group_sums, mask.group_count() + 1),
            ]);
        }
        let near_grids = layout.interaction.layers.iter().map(|layer| layer.near_grid);
        for grid in near_grids.chain(layout.interaction.fluid_groups.iter().map(|group| group.grid)) {
            metadata.push(to_range(grid.buckets, grid.bucket_count * GridBucket::WORD_COUNT));
        }
        assert_disjoint(atomics, layout.atomics.length);
        assert_disjoint(metadata, layout.metadata.length);
        assert_disjoint(events, layout.events.length);
        assert_disjoint(draw_lists, layout.draw_lists.length);
    }
}
