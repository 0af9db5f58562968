//! The three phases of a frame, and the compile queue.

use std::time::Duration;

use faisca::runtime::{CompileQueue, EffectId, Event, Runtime, Spawn, Status, View};

use crate::support::*;

/// Runs one frame through the host's own encoder, and blocks until the GPU has finished it.
fn run_phased_frame(runtime: &mut Runtime, elapsed: Duration) {
    runtime.advance(elapsed);
    submit_prepared_steps(runtime);
}

fn submit_prepared_steps(runtime: &mut Runtime) {
    runtime.prepare();
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    runtime.record(&mut encoder);
    GPU.queue.submit([encoder.finish()]);
    GPU.wait();
}

fn load_scene(scene: &Scene) -> (Runtime, EffectId) {
    let mut runtime = create_runtime();
    let effect = runtime.load(scene.compile());
    runtime.wait(effect).unwrap();
    (runtime, effect)
}

fn create_falling_bodies() -> Scene {
    Scene::burst(3, "lifetime: Float(9), radial_speed: Float(2)")
        .with_solver("rigid_bodies", "")
        .with_force("gravity", "")
}

#[test]
fn the_runtime_and_its_handles_are_send_and_sync() {
    fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Runtime, View, CompileQueue, faisca::runtime::Checkpoint)>();

    let (mut runtime, effect) = load_scene(&Scene::burst(5, "lifetime: Float(9)"));
    runtime.spawn(effect, Spawn::default());
    runtime.advance(STEP_DURATION);
    runtime.prepare();
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    std::thread::scope(|scope| _ = scope.spawn(|| runtime.record(&mut encoder)));
    GPU.queue.submit([encoder.finish()]);
    assert_eq!(runtime.particles(effect).unwrap()[0].len(), 5);
}

#[test]
fn the_phases_give_the_same_particles_as_update() {
    let scene = Scene::from_ron(FOUNTAIN_PRESET);
    let [with_update, with_phases] = [Runtime::update, run_phased_frame].map(|run_frame| {
        let ((mut runtime, effect), mut random) = (load_scene(&scene), fastrand::Rng::with_seed(3));
        for frame in 0..12 {
            // Each spawn grows the buffers and prewarms in the same submission as the frame's steps.
            if frame % 4 == 0 {
                runtime.spawn(
                    effect,
                    Spawn { prewarm: Duration::from_millis(300), ..Spawn::at([frame as f32, 0.0, 0.0]) },
                );
            }
            run_frame(&mut runtime, Duration::from_millis(random.u64(0..50)));
        }
        runtime.particles(effect).unwrap()
    });
    assert!(with_update[0].len() > 450);
    assert!(with_update == with_phases);
}

#[test]
fn nothing_is_simulated_until_the_encoder_is_submitted_and_a_frame_is_recorded_once() {
    let (mut runtime, effect) = load_scene(&Scene::burst(4, "lifetime: Float(9)"));
    runtime.spawn(effect, Spawn::default());
    runtime.advance(STEP_DURATION);
    runtime.prepare();
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    runtime.record(&mut encoder);
    runtime.record(&mut encoder);
    assert_eq!(runtime.particles(effect).unwrap()[0].len(), 0);
    GPU.queue.submit([encoder.finish()]);
    let ages: Vec<_> = runtime.particles(effect).unwrap()[0].iter().map(|particle| particle.age).collect();
    assert_eq!(ages.len(), 4);
    ages.iter().for_each(|&age| assert_near(age, 1.0 / 60.0, 1e-6));
}

#[test]
fn a_change_after_advance_belongs_to_the_next_frame() {
    let (mut runtime, effect) = load_scene(&Scene::burst(1, "lifetime: Float(9)"));
    runtime.spawn(effect, Spawn::default());
    runtime.advance(STEP_DURATION);
    runtime.spawn(effect, Spawn::default());
    submit_prepared_steps(&mut runtime);
    assert_eq!(runtime.particles(effect).unwrap()[0].len(), 1);
    run_phased_frame(&mut runtime, STEP_DURATION);
    assert_eq!(runtime.particles(effect).unwrap()[0].len(), 2);
}

#[test]
fn a_long_prewarm_is_spread_over_frames_and_the_effect_catches_up() {
    let (mut runtime, effect) = load_scene(&Scene::burst(1, "lifetime: Float(60)"));
    runtime.spawn(effect, Spawn { prewarm: Duration::from_secs(10), ..Spawn::default() });
    run_phased_frame(&mut runtime, STEP_DURATION);
    assert!(runtime.has_pending_steps());
    (0..5).for_each(|_| run_phased_frame(&mut runtime, STEP_DURATION));
    assert!(!runtime.has_pending_steps());
    assert_near(runtime.particles(effect).unwrap()[0][0].age, 10.0 + 6.0 / 60.0, 1e-4);
}

#[test]
fn rigid_bodies_take_one_step_for_each_prepare_and_match_update() {
    let expected = create_falling_bodies().simulate_to(0.1).read_layers();
    let (mut runtime, effect) = load_scene(&create_falling_bodies());
    runtime.spawn(effect, Spawn::default().with_seed(0));
    runtime.advance(Duration::from_millis(100));
    let mut submission_count = 0;
    while runtime.has_pending_steps() {
        submit_prepared_steps(&mut runtime);
        submission_count += 1;
    }
    // Step 0, and six steps of 1/60 s. On a shared device, a report can arrive one `prepare` late.
    assert!(submission_count >= 7);
    assert_eq!(runtime.particles(effect).unwrap(), expected);
}

#[test]
fn prepare_holds_rigid_bodies_instead_of_waiting_for_their_report() {
    let (mut runtime, effect) = load_scene(&create_falling_bodies());
    runtime.spawn(effect, Spawn::default());
    runtime.advance(Duration::ZERO);
    runtime.prepare();
    let mut unsubmitted = GPU.device.create_command_encoder(&Default::default());
    runtime.record(&mut unsubmitted);
    // The report cannot arrive, so a wait for it would never end.
    runtime.advance(STEP_DURATION);
    runtime.prepare();
    assert!(runtime.has_pending_steps());
    GPU.queue.submit([unsubmitted.finish()]);
    runtime.submit_steps();
    assert!(!runtime.has_pending_steps());
}

#[test]
fn a_host_can_drain_the_compile_queue_one_task_at_a_time() {
    let mut runtime = create_runtime();
    runtime.set_compile_threads(0);
    let (effect, queue) =
        (runtime.load(Scene::burst(2, "lifetime: Float(9)").compile()), runtime.compile_queue());
    runtime.spawn(effect, Spawn::default());
    runtime.update(STEP_DURATION);
    assert_eq!((runtime.status(effect), runtime.objects_made()), (Status::Compiling, 0));
    let mut task_count = 0;
    while queue.run_next() {
        task_count += 1;
        assert!(runtime.objects_made() <= task_count);
    }
    runtime.update(STEP_DURATION);
    assert_eq!((runtime.status(effect), runtime.particles(effect).unwrap()[0].len()), (Status::Ready, 2));
}

#[test]
fn unload_cancels_a_compile_and_reloads_replace_one_another() {
    let mut runtime = create_runtime();
    runtime.set_compile_threads(0);
    let queue = runtime.compile_queue();
    let cancelled = runtime.load(Scene::from_ron(FOUNTAIN_PRESET).compile());
    runtime.unload(cancelled);
    assert!(!queue.run_next());

    let program = Scene::burst(1, "").compile();
    let effect = runtime.load(program.clone());
    runtime.wait(effect).unwrap();
    let objects_per_load = runtime.objects_made();
    runtime.unload(effect);
    let effect = runtime.load(program.clone());
    for _ in 0..20 {
        queue.run_next();
        runtime.reload(effect, program.clone());
    }
    runtime.wait(effect).unwrap();
    assert_eq!(runtime.objects_made(), 2 * objects_per_load);
}

#[test]
fn no_report_is_lost_at_a_high_time_scale() {
    let scene = Scene::layer("rate", "per_second: Float(600)", "lifetime: Float(0.1)")
        .add_downstream("move", "on_birth", "")
        .node("report", "report", "name: Text(\"born\")")
        .wire("on_birth", "report.spawn");
    let (mut runtime, effect) = load_scene(&scene);
    let instance = runtime.spawn(effect, Spawn::default());
    runtime.set_time_scale(instance, 100.0);
    runtime.update(Duration::from_millis(20));
    let events = runtime.wait_for_events();
    assert!(events.iter().all(|event| matches!(event, Event::Reported(_))), "{events:?}");
    assert_eq!(events.len(), 1200);
}
