use std::time::Duration;

use glam::Vec3;

use super::host_event_history::HostEventHistory;
use super::step_schedule::StepSchedule;
use super::{FrameInputs, FramePlan, FramePlanner, InstanceTable};
use crate::capacity::RequiredCapacity;
use crate::program::abi::{InstanceInput, Record};
use crate::program::test_support::ProgramBuilder;
use crate::program::{ParameterError, Program, Signal};
use crate::runtime::error::SendError;
use crate::runtime::ids::InstanceHandle;
use crate::runtime::memory::{Capacities, InputLayout};
use crate::runtime::types::{Payload, Spawn, Transform};

const STEP: Duration = Duration::from_nanos(16_666_667);

/// Plans frames as the runtime does, and applies their capacities.
struct PlanningHarness {
    table: InstanceTable,
    planner: FramePlanner,
    capacities: Capacities,
}

impl PlanningHarness {
    fn new(program: Program) -> Self {
        Self {
            capacities: Capacities::minimal(&program),
            table: InstanceTable::new(program.into()),
            planner: FramePlanner::default(),
        }
    }

    fn spawn(&mut self) -> InstanceHandle {
        self.table.spawn(Spawn::default(), 0)
    }

    fn plan_frame(&mut self, elapsed: Duration) -> FramePlan {
        let inputs = FrameInputs {
            elapsed,
            eye: None,
            reserved_count: 0,
            capacities: &self.capacities,
            max_buffer_size: 128 << 20,
        };
        let plan = self.planner.plan_frame(&mut self.table, inputs);
        self.capacities = plan.setup.capacities.clone().unwrap_or(self.capacities.clone());
        plan
    }

    fn get_time(&self, handle: InstanceHandle) -> Option<Duration> {
        Some(self.table.get(handle)?.time(&self.table.program))
    }
}

/// Returns a program with the parameter `rate`, a stream of that rate, and bursts on the event `fire`.
fn create_stream_program() -> Program {
    let mut builder = ProgramBuilder::new();
    let rate = builder.add_parameter("rate", 100.0, Some((0.0, 1000.0)));
    builder.add_rate_layer(rate, 1.0);
    let name = builder.add_event_name("fire");
    let queue = builder.add_signal_queue(vec![Signal::Host(name)]);
    builder.add_child_layer(queue, 10.0, 0.5);
    builder.build()
}

fn create_burst_program(lifetime: f32) -> Program {
    let mut builder = ProgramBuilder::new();
    builder.add_burst_layer(10.0, lifetime);
    builder.build()
}

#[test]
fn the_step_count_depends_only_on_the_total_time() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let step_rate = random.u32(1..500);
        let frames: Vec<_> =
            (0..random.usize(1..60)).map(|_| Duration::from_micros(random.u64(0..50_000))).collect();
        let (mut schedule, mut step_count) = (StepSchedule::initial(), 0);
        for &frame in &frames {
            schedule = schedule.advance(frame, step_rate);
            step_count += schedule.step_count();
            assert!((0.0..1.0).contains(&schedule.interpolation_offset()));
        }
        // Step 0, and then enough steps to reach the host's time, within a thousandth of a step.
        let exact_steps = frames.iter().sum::<Duration>().as_secs_f64() * f64::from(step_rate);
        assert_eq!(step_count, 1 + (exact_steps - 1e-3).ceil().max(0.0) as u32);
        assert!((f64::from(step_count - 1) - schedule.interpolation_offset() - exact_steps).abs() <= 1e-3);
    }
}

#[test]
fn rounded_frame_durations_give_one_step_each() {
    for frame in [16_666_666, 16_666_667].map(Duration::from_nanos) {
        let mut schedule = StepSchedule::initial().advance(Duration::ZERO, 60);
        for _ in 0..10_000 {
            schedule = schedule.advance(frame, 60);
            assert_eq!((schedule.step_count(), schedule.interpolation_offset()), (1, 0.0));
        }
    }
}

#[test]
fn a_one_shot_finishes_after_its_lifetime_and_its_row_is_reused() {
    let mut harness = PlanningHarness::new(create_burst_program(0.5));
    let first = harness.spawn();
    let frame_count =
        (1..100).find(|_| harness.plan_frame(STEP).steps.is_some() && !harness.table.finished.is_empty());
    assert_eq!((frame_count, &harness.table.finished[..]), (Some(30), &[first][..]));
    harness.plan_frame(STEP);
    assert_eq!(harness.table.required, RequiredCapacity::zero(&harness.table.program));
    assert!(harness.plan_frame(STEP).steps.is_none());
    let second = harness.spawn();
    assert!(
        second.row == first.row && harness.table.get(first).is_none() && harness.table.get(second).is_some()
    );
}

#[test]
fn each_clock_runs_at_its_own_time_scale() {
    let mut harness = PlanningHarness::new(create_stream_program());
    let time_scales = [0.0, 0.5, 1.0, 100.0];
    let handles = time_scales.map(|time_scale| {
        let handle = harness.spawn();
        harness.table.set_time_scale(handle, time_scale);
        handle
    });
    (0..50).for_each(|_| _ = harness.plan_frame(Duration::from_millis(20)));
    assert_eq!(
        handles.map(|handle| harness.get_time(handle)),
        time_scales.map(|seconds| Some(Duration::from_secs_f32(seconds)))
    );
}

#[test]
fn a_prewarm_steps_only_the_new_instance() {
    let mut harness = PlanningHarness::new(create_stream_program());
    let old = harness.spawn();
    harness.plan_frame(Duration::from_millis(100));
    let new = harness.table.spawn(Spawn { prewarm: Duration::from_secs(2), ..Spawn::default() }, 0);
    let prewarm = harness.plan_frame(Duration::from_millis(100)).prewarm.unwrap();
    assert_eq!([old, new].map(|handle| prewarm.row_schedule(handle.row).step_count()), [0, 120]);
    assert_eq!(
        [old, new].map(|handle| harness.get_time(handle)),
        [200, 2100].map(|time| Some(Duration::from_millis(time)))
    );
    assert!(harness.plan_frame(STEP).prewarm.is_none());
}

#[test]
fn inputs_are_encoded_only_when_they_change() {
    let mut harness = PlanningHarness::new(create_stream_program());
    let handle = harness.spawn();
    harness.plan_frame(STEP);
    assert!(harness.plan_frame(STEP).steps.unwrap().inputs.is_none());

    harness.table.set_transform(handle, Transform::at([1.0, 2.0, 3.0]));
    harness.table.set_parameter(handle, "rate", 5000.0.into()).unwrap();
    let inputs = harness.plan_frame(STEP).steps.unwrap().inputs.unwrap();
    assert_eq!(inputs.len() as u32, InputLayout::new(&harness.table.program).length);
    let input = InstanceInput::read(&inputs);
    assert_eq!((input.previous_pose.origin, input.pose.origin), (Vec3::ZERO, Vec3::new(1.0, 2.0, 3.0)));
    // The parameter follows the header, clamped to its range.
    assert_eq!(inputs[InstanceInput::VECTOR_COUNT as usize], [1000f32.to_bits(); 4]);
}

#[test]
fn an_event_waits_while_its_instance_is_paused() {
    let mut harness = PlanningHarness::new(create_stream_program());
    let handle = harness.spawn();
    harness.plan_frame(STEP);
    harness.table.set_paused(handle, true);
    harness.table.send(handle, "fire", Payload::at([1.0, 0.0, 0.0])).unwrap();
    assert!(harness.plan_frame(STEP).steps.unwrap().host_events.is_empty());
    harness.table.set_paused(handle, false);
    let events = harness.plan_frame(STEP).steps.unwrap().host_events;
    assert_eq!(events.iter().map(|event| (event.serial, event.position)).collect::<Vec<_>>(), [(1, Vec3::X)]);
}

#[test]
fn unknown_names_and_values_that_are_not_finite_are_refused() {
    let mut harness = PlanningHarness::new(create_stream_program());
    let (handle, table) = (harness.spawn(), &mut harness.table);
    assert_eq!(
        table.set_parameter(handle, "speed", 1.0.into()),
        Err(ParameterError::Unknown("speed".into()))
    );
    assert_eq!(
        table.set_parameter(handle, "rate", f32::NAN.into()),
        Err(ParameterError::NotFinite("rate".into()))
    );
    assert_eq!(table.send(handle, "water", Payload::default()), Err(SendError::Unknown("water".into())));
    assert_eq!(table.send(handle, "fire", Payload::at([f32::INFINITY; 3])), Err(SendError::NotFinite));
}

#[test]
fn the_bound_on_concurrent_sends_covers_every_window() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let (mut history, mut send_clocks, window) =
            (HostEventHistory::default(), Vec::new(), random.u64(0..30));
        history.reset(1);
        let (mut clock, mut peak) = (0, 0);
        for _ in 0..200 {
            clock += random.u64(0..4);
            send_clocks.push(clock);
            history.record_send(0, clock, window as f64);
            peak = peak.max(send_clocks.iter().filter(|&&sent| clock - sent <= window).count() as u32);
            assert!((peak..=peak + peak / 4).contains(&history.max_concurrent_sends[0]));
        }
    }
}

#[test]
fn random_operations_keep_the_table_consistent() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (mut harness, mut handles) = (PlanningHarness::new(create_stream_program()), Vec::new());
        for _ in 0..300 {
            let handle = random.choice(handles.iter().copied()).unwrap_or_default();
            match random.usize(..10) {
                0 | 1 => {
                    let spawned = harness.spawn();
                    assert!(!handles.contains(&spawned));
                    handles.push(spawned);
                }
                2 => harness.table.kill(handle),
                3 => harness.table.stop(handle),
                4 => harness.table.set_paused(handle, random.bool()),
                5 => harness.table.set_parameter(handle, "rate", (1000.0 * random.f32()).into()).unwrap(),
                6 => harness.table.send(handle, "fire", Payload::default()).unwrap(),
                _ => {
                    let plan = harness.plan_frame(Duration::from_millis(random.u64(0..250)));
                    for (capacity, required) in harness
                        .capacities
                        .layers
                        .iter()
                        .zip(plan.setup.required.iter().flat_map(|required| &required.layers))
                    {
                        assert!(u64::from(capacity.slots) >= required.max_alive);
                    }
                    let event_count = plan.steps.map_or(0, |steps| steps.host_events.len());
                    assert!(event_count <= harness.capacities.host_events as usize);
                }
            }
            let table = &harness.table;
            let mut expected = RequiredCapacity::zero(&table.program);
            table.rows.iter().for_each(|instance| expected.add(&instance.bounds));
            assert_eq!(table.required, expected);
            assert_eq!(
                table.alive_count() as usize,
                handles.iter().filter(|&&handle| table.get(handle).is_some()).count()
            );
            assert!(table.iter_alive().all(|(handle, _)| !table.free_rows.contains(&handle.row)));
        }
    }
}
