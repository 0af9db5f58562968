//! Expected values are derived by hand. At 64 steps per second the slot margin is exactly 1/32 s, so a stream
//! needs `1 + rate * (lifetime + 1/32)` slots.

use glam::Vec4;

use crate::capacity::{CapacityBounds, LayerTiming, RequiredCapacity, ValueRanges, compute_layer_timing};
use crate::program::test_support::ProgramBuilder;
use crate::program::{ENDLESS, EventTrigger, Program, Signal, SpawnSource, Spawner};

fn create_builder() -> ProgramBuilder {
    let mut builder = ProgramBuilder::new();
    builder.program.step_rate = 64;
    builder
}

fn add_stream_layer(
    builder: &mut ProgramBuilder,
    rate: f32,
    start: f32,
    duration: f32,
    lifetime: f32,
) -> usize {
    let [rate, start_time, duration] = [rate, start, duration].map(|value| builder.add_range(value));
    let spawner = Spawner { rate, start_time, duration, ..builder.create_spawner() };
    builder.add_layer(vec![SpawnSource::Scheduled(spawner)], lifetime)
}

fn add_repeated_burst_layer(
    builder: &mut ProgramBuilder,
    size: f32,
    count: f32,
    interval: f32,
    lifetime: f32,
) -> usize {
    let [burst_size, burst_count, burst_interval] =
        [size, count, interval].map(|value| builder.add_range(value));
    let spawner = Spawner { burst_size, burst_count, burst_interval, ..builder.create_spawner() };
    builder.add_layer(vec![SpawnSource::Scheduled(spawner)], lifetime)
}

fn create_cue(builder: &mut ProgramBuilder, time: f32, period: f32) -> Signal {
    Signal::Cue { scope: 0, time: builder.add_range(time), period: builder.add_range(period) }
}

fn list_max_alive(bounds: &CapacityBounds) -> Vec<u64> {
    bounds.layers.iter().map(|layer| layer.max_alive).collect()
}

fn compute_max_alive(builder: &ProgramBuilder) -> Vec<u64> {
    list_max_alive(&CapacityBounds::of(&builder.build()))
}

/// Computes the bounds at `clock` of an instance whose only parameter has had each value of `history`.
fn compute_bounds(
    program: &Program,
    history: &[f32],
    host_event_counts: &[u32],
    clock: f64,
) -> CapacityBounds {
    let (mut ranges, mut bounds) = (ValueRanges::default(), CapacityBounds::default());
    history.iter().for_each(|&value| ranges.include(program, &[Vec4::splat(value)]));
    bounds.compute(program, &ranges, &[Vec4::splat(history[history.len() - 1])], host_event_counts, clock);
    bounds
}

#[test]
fn stream_needs_its_rate_times_its_maximum_lifetime() {
    let mut builder = create_builder();
    builder.add_rate_layer(320.0, 2.0);
    builder.add_rate_layer((32.0, 320.0), (0.5, 2.0));
    add_stream_layer(&mut builder, 320.0, 0.0, 0.5, 2.0);
    builder.add_rate_layer(0.0, 2.0);
    assert_eq!(compute_max_alive(&builder), [1 + 640 + 10, 1 + 640 + 10, 1 + 160 + 10, 0]);

    // At double speed, the rate doubles and the lifetime halves. Only the margin changes.
    builder.program.scopes[0].time_scale = 2.0;
    assert_eq!(compute_max_alive(&builder)[0], 1 + 640 + 20);
}

#[test]
fn bursts_need_the_overlapping_part_of_their_total() {
    let mut builder = create_builder();
    builder.add_burst_layer(100.0, 5.0);
    add_repeated_burst_layer(&mut builder, 32.0, 3.0, 0.5, 5.0);
    // Without a count, 32 every 0.5 s is a burst of 32 plus 64 per second.
    add_repeated_burst_layer(&mut builder, 32.0, 0.0, 0.5, 1.0);
    assert_eq!(compute_max_alive(&builder), [100, 3 * 32, 32 + 64 + 2]);
}

#[test]
fn loop_repeats_a_burst_without_end() {
    let mut builder = create_builder();
    builder.add_burst_layer(64.0, 1.0);
    builder.program.scopes[0].loop_steps = 128;
    let bounds = CapacityBounds::of(&builder.build());
    // Two bursts can be adjacent at the end of a loop, and 64 every 2 s is 32 per second.
    assert_eq!(list_max_alive(&bounds), [2 * 64 + 32 + 1]);
    assert_eq!((bounds.instance_span().last_birth, bounds.end_time()), (f64::INFINITY, None));
}

#[test]
fn children_multiply_the_events_of_their_parents() {
    let mut builder = create_builder();
    let parent = builder.add_rate_layer(32.0, (1.0, 3.0));
    let [age, interval, zero] = [(0.5, 1.0), (0.25, 0.25), (0.0, 0.0)].map(|range| builder.add_range(range));
    for trigger in [
        EventTrigger::Birth,
        EventTrigger::Death,
        EventTrigger::AtAge(age),
        EventTrigger::Periodic { interval, rate: zero },
    ] {
        let queue = builder.add_particle_queue(parent, trigger);
        builder.add_child_layer(queue, 5.0, 1.0);
    }
    let parent_count = 1 + 96 + 1;
    let expected = [
        parent_count,
        5 * (1 + 32 + 1),
        // Lifetimes differ by 2 s and ages by 0.5 s, so that many seconds of births can coincide.
        5 * (1 + 64 + 32 + 1),
        5 * (1 + 16 + 32 + 1),
        // Each parent emits 4 times per second: 5 * 98 * (1 + 4 * 33 / 32), rounded up.
        2512,
    ];
    assert_eq!(compute_max_alive(&builder), expected);
}

#[test]
fn event_queue_holds_the_events_of_a_step_and_of_the_longest_frame() {
    let mut builder = create_builder();
    for layer in [builder.add_rate_layer(320.0, 1.0), builder.add_burst_layer(50.0, 1.0)] {
        builder.add_particle_queue(layer, EventTrigger::Birth);
    }
    let bounds = CapacityBounds::of(&builder.build());
    let counts: Vec<_> = bounds.event_queues.iter().map(|queue| (queue.per_step, queue.per_frame)).collect();
    // A frame is at most 0.25 s, plus two margins.
    assert_eq!(counts, [(1 + 10, 1 + 80 + 20), (50, 50)]);
}

#[test]
fn max_alive_limits_each_row() {
    let mut builder = create_builder();
    for limit in [100.0, 1000.0] {
        let layer = builder.add_rate_layer(320.0, 2.0);
        builder.set_max_alive(layer, limit);
    }
    let subsystem = builder.add_burst_layer(7.0, 0.0);
    builder.set_max_alive(subsystem, 3.0);
    builder.scope = builder.convert_to_subsystem(subsystem);
    let inner = builder.add_burst_layer(50.0, 1.0);
    builder.set_max_alive(inner, 20.0);
    let bounds = CapacityBounds::of(&builder.build());
    assert_eq!(list_max_alive(&bounds), [100, 651, 3, 3 * 20]);
    assert_eq!(
        bounds.layers.iter().map(|layer| layer.is_limited).collect::<Vec<_>>(),
        [true, true, false, true]
    );
}

#[test]
fn unbounded_layers_get_the_documented_fallback_capacities() {
    let mut builder = create_builder();
    builder.add_rate_layer(10.0, ENDLESS);
    builder.add_rate_layer(1e5, ENDLESS);
    builder.add_rate_layer(ENDLESS, 1.0);
    let fluid = builder.add_rate_layer(1e5, ENDLESS);
    builder.add_fluid_group(&[fluid]);
    assert_eq!(compute_max_alive(&builder), [1 + 10 * 600, 4_000_000, 1_000_000, 100_000]);
}

#[test]
fn parameter_counts_with_its_largest_value_so_far_within_its_range() {
    let mut builder = create_builder();
    let rate = builder.add_parameter("rate", 32.0, Some((0.0, 640.0)));
    builder.add_rate_layer(rate, 1.0);
    let program = builder.build();
    for (history, rate) in [(&[32.0][..], 32), (&[320.0, 32.0], 320), (&[1e6], 640)] {
        assert_eq!(list_max_alive(&compute_bounds(&program, history, &[], 0.0)), [1 + rate * 33 / 32]);
    }
}

#[test]
fn host_events_and_cues_spawn_and_stop_layers() {
    let mut builder = create_builder();
    let signals = vec![Signal::Host(builder.add_event_name("hit")), create_cue(&mut builder, 1.0, 0.0)];
    let queue = builder.add_signal_queue(signals);
    builder.add_child_layer(queue, 10.0, 3.0);
    let (stopped, stop) = (builder.add_rate_layer(320.0, 2.0), create_cue(&mut builder, 0.5, 0.0));
    builder.program.layers[stopped].spawn_info.activation.stops.push(stop);
    let bounds = compute_bounds(&builder.build(), &[0.0], &[4], 0.0);
    assert_eq!(list_max_alive(&bounds), [10 * (4 + 1), 1 + 160 + 10]);
    assert_eq!(bounds.host_event_window(), 3.0);
}

#[test]
fn unending_instance_releases_the_capacity_of_a_finished_burst() {
    let mut builder = create_builder();
    builder.add_rate_layer(32.0, 1.0);
    builder.add_burst_layer(1000.0, 2.0);
    let program = builder.build();
    // The burst is gone after the tail of 2 s and two margins.
    let (initial, later) = (CapacityBounds::of(&program), compute_bounds(&program, &[0.0], &[], 2.07));
    assert!(!initial.is_outdated(2.0625) && initial.is_outdated(2.07) && !later.is_outdated(1e9));
    assert_eq!([&initial, &later].map(list_max_alive), [[34, 1000], [34, 0]]);
}

#[test]
fn spans_add_the_lifetimes_of_successive_generations() {
    let mut builder = create_builder();
    let parent = add_stream_layer(&mut builder, 10.0, 1.0, 2.0, 1.5);
    for (trigger, lifetime) in [(EventTrigger::Death, 0.5), (EventTrigger::Birth, 1.75)] {
        let queue = builder.add_particle_queue(parent, trigger);
        builder.add_child_layer(queue, 1.0, lifetime);
    }
    let program = builder.build();
    let bounds = CapacityBounds::of(&program);
    let span = bounds.instance_span();
    assert_eq!((span.first_birth, span.last_birth, span.tail), (1.0, 3.0, 1.5 + 0.5));
    assert_eq!((bounds.end_time(), bounds.active_interval()), (Some(5.0), (1.0, 4.0)));
    assert_eq!(bounds.representative_time(), 1.0 + 0.15 * 2.0);
    let expected = [(1.0, 3.0, 1.5), (2.5, 4.5, 0.5), (1.0, 3.0, 1.75)].map(
        |(first_birth, last_birth, max_lifetime)| LayerTiming {
            first_birth,
            last_birth,
            max_lifetime,
            can_be_killed: false,
        },
    );
    assert_eq!(compute_layer_timing(&program), expected);
}

#[test]
fn attached_subsystem_spawns_for_the_lifetime_of_its_particle() {
    let mut builder = create_builder();
    let parent = builder.add_burst_layer(4.0, 2.0);
    let queue = builder.add_particle_queue(parent, EventTrigger::Attachment);
    let subsystem = builder.add_child_layer(queue, 1.0, 0.0);
    builder.scope = builder.convert_to_subsystem(subsystem);
    builder.add_rate_layer(32.0, 0.5);
    let bounds = CapacityBounds::of(&builder.build());
    assert_eq!(list_max_alive(&bounds), [4, 4, 4 * (1 + 16 + 1)]);
    assert_eq!((bounds.spans.tables[1].spawn_duration, bounds.spans.tables[1].tail), (2.0, 0.5));
    assert_eq!(bounds.end_time(), Some(2.0 + 0.5 + 2.0 / 32.0));
}

#[test]
fn required_capacity_scales_with_the_instance_count() {
    let mut builder = create_builder();
    let layer = builder.add_burst_layer(50.0, 1.0);
    builder.set_max_alive(layer, 20.0);
    builder.add_particle_queue(layer, EventTrigger::Death);
    let program = builder.build();
    let [three, five] = [3, 5].map(|count| RequiredCapacity::for_instances(&program, count));
    assert_eq!(
        (three.layers[0].max_alive, three.layers[0].limited_count, three.event_queues[0].per_step),
        (60, 3, 60)
    );
    let larger = three.max(&five);
    assert_eq!(
        (larger.layers[0].max_alive, larger.layers[0].limited_count, larger.event_queues[0].per_step),
        (100, 3, 100)
    );
}
