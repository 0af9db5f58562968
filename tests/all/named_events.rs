//! Named events from and to the host, and sequences.

use faisca::document::{DiagnosticKind, Suggestion, UnknownName, Value};
use faisca::glam::{Vec3, Vec4};
use faisca::preview::{Gpu, Playback};
use faisca::runtime::{Event, Payload, Runtime, SendError, Spawn};

use crate::compiler::collect_diagnostics;
use crate::support::*;

fn create_listener(count: u32, values: &str) -> Scene {
    Scene::layer("on_event", &format!("name: Text(\"boom\"), count: Int({count})"), values)
}

#[test]
fn many_sends_share_one_step_and_deliver_their_payloads() {
    let scene = create_listener(2, "inherit_velocity: Float(1)").with_birth_node("inherit", "");
    let mut playback = scene.start();
    playback.runtime.update(STEP_DURATION);
    let dispatches = playback.runtime.dispatches();
    for index in 0..700 {
        let payload = Payload {
            velocity: Vec3::Y * 60.0,
            color: Vec4::splat(index as f32),
            ..Payload::at([index as f32, 0.0, 0.0])
        };
        playback.runtime.send(playback.instance, "boom", payload).unwrap();
    }
    playback.runtime.update(STEP_DURATION);
    assert_eq!(playback.runtime.dispatches(), dispatches);
    playback.runtime.update(2 * STEP_DURATION);
    let particles = playback.read_particles();
    assert_eq!(particles.len(), 1400);
    assert_near(compute_mean(&particles, |particle| particle.position.x), 349.5, 1e-3);
    particles
        .iter()
        .for_each(|particle| assert_vec3_near(particle.position, [particle.color.x, 3.0, 0.0], 1e-3));

    let send = |playback: &mut faisca::preview::Playback, name, payload| {
        playback.runtime.send(playback.instance, name, payload)
    };
    assert_eq!(send(&mut playback, "bom", Payload::default()), Err(SendError::Unknown("bom".into())));
    assert_eq!(send(&mut playback, "boom", Payload::at(Vec3::NAN)), Err(SendError::NotFinite));
}

#[test]
fn continuous_sends_cause_no_drops_or_memory_growth() {
    let mut playback = create_listener(5, "lifetime: Float(0.3)").start();
    let mut bytes = Vec::new();
    for _ in 0..120 {
        (0..9).for_each(|_| playback.runtime.send(playback.instance, "boom", Payload::default()).unwrap());
        playback.runtime.update(STEP_DURATION);
        bytes.push(playback.runtime.gpu_bytes(playback.effect));
    }
    assert_eq!(
        (playback.read_layer_counts("dots").born, playback.read_layer_counts("dots").dropped, bytes[40]),
        (5400, 0, bytes[119])
    );
}

#[test]
fn restarted_burst_adds_to_live_particles() {
    let mut playback = Scene::burst(100, "starts_on: Text(\"go\")").simulate_to(0.5);
    let other = playback.runtime.spawn(playback.effect, Spawn::default());
    assert_eq!(playback.read_layer_counts("dots").born, 0);
    for time in [0.75, 1.0] {
        playback.runtime.send(playback.instance, "go", Payload::default()).unwrap();
        playback.run_to(time);
    }
    let particles = playback.read_particles();
    assert!(
        particles.len() == 200
            && particles.iter().all(|particle| particle.instance == 0)
            && playback.runtime.is_alive(other)
    );
    assert_near(compute_mean(&particles, |particle| particle.age), 0.375, 1e-5);
}

#[test]
fn named_events_start_and_stop_a_rate_in_send_order() {
    let values = "lifetime: Float(9), starts_on: Text(\"on\"), stops_on: Text(\"off\"), waits: Bool(false)";
    let mut playback = Scene::layer("rate", "per_second: Float(100)", values).simulate_to(1.0);
    for (names, end_time, born) in
        [(&["on", "off"][..], 2.0, 100), (&["off", "on"], 3.0, 200), (&["off"], 4.0, 200)]
    {
        names
            .iter()
            .for_each(|name| playback.runtime.send(playback.instance, name, Payload::default()).unwrap());
        assert_eq!(playback.run_to(end_time).read_layer_counts("dots").born, born);
    }
}

#[test]
fn instance_finishes_once_when_its_last_child_dies() {
    let scene = Scene::burst(1, "").add_downstream("move", "on_death", "").with_layer(
        "on_death",
        "children",
        "fly",
        "lifetime: Float(2)",
    );
    let mut playback = scene.start();
    let finish_frames = (1..=240).filter(|_| {
        playback.runtime.update(STEP_DURATION);
        playback.runtime.events() == [Event::Finished(playback.instance)]
    });
    assert_eq!(finish_frames.collect::<Vec<_>>(), [180]);
    assert_eq!(playback.read_layer_counts("children").died, 1);
}

fn create_reporting_scene(count: u32) -> Scene {
    let particles = Scene::burst(count, "position: Vec3(0, 1, 0), velocity: Vec3(3, -7, 0)").with_collider(
        "plane",
        "",
        "kill: Bool(true)",
    );
    particles
        .add_downstream("move", "on_collision", "count: Int(0)")
        .node("report", "report", "name: Text(\"hit\")")
        .wire("on_collision", "report.spawn")
}

#[test]
fn reported_collision_arrives_in_the_update_after_gpu_completion() {
    // On the shared device, another test's poll can take the map callback and run it after `wait` returns.
    let gpu = Gpu::headless_with(|_| Default::default()).unwrap();
    let program = Scene::default()
        .node("at", "burst", "time: Float(0.1)")
        .with_subsystem("drop", &create_reporting_scene(1), "")
        .wire("at", "drop.spawn")
        .compile();
    let mut playback = Playback::start(&gpu, Runtime::new(&gpu.device, &gpu.queue), program, 0).unwrap();
    let second = playback.runtime.spawn(playback.effect, Spawn::at([5.0, 0.0, 0.0]));
    let mut hits = Vec::new();
    for frame in 1..30 {
        playback.runtime.update(STEP_DURATION);
        gpu.wait();
        hits.extend(playback.runtime.events().iter().map(|event| (frame, event.clone())));
    }
    let time = 0.1 + 1.0 / 7.0f32;
    assert_eq!(hits.len(), 2);
    for ((frame, event), (instance, x)) in hits.into_iter().zip([(playback.instance, 0.0), (second, 5.0)]) {
        let Event::Reported(hit) = event else { panic!("{event:?}") };
        assert_eq!((frame, hit.instance, &*hit.name), ((time * 60.0).ceil() as u32 + 1, instance, "hit"));
        assert_near(hit.time.as_secs_f32(), time, 1e-4);
        assert_near(hit.speed, 7.0, 1e-4);
        assert_vec3_near(hit.position, [x + 3.0 / 7.0, 0.0, 0.0], 1e-3);
        assert_vec3_near(hit.normal, Vec3::Y, 1e-6);
    }
}

#[test]
fn reports_above_the_limit_are_counted_as_lost() {
    let mut playback = create_reporting_scene(5000).start();
    playback.start_collecting_events();
    playback.run_to(0.5);
    let events = playback.take_events();
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Reported(_))).count(), 4096);
    assert!(events.iter().any(|event| matches!(event, Event::Lost { count: 904, .. })));
}

fn get_birth_times(scene: &Scene, seconds: f32) -> Vec<f32> {
    let mut times: Vec<_> = scene
        .simulate_to(seconds.into())
        .read_particles()
        .iter()
        .map(|particle| ((seconds - particle.age) * 1e3).round() / 1e3)
        .collect();
    times.sort_by(f32::total_cmp);
    times
}

#[test]
fn sequence_sends_events_once_or_in_a_loop() {
    let cues = "(0, Send(event: \"boom\")), (0.255, Send(event: \"boom\", position: (1, 2, 3)))";
    let scene = create_listener(1, "lifetime: Float(9)").with_sequence(cues, "");
    assert_eq!(get_birth_times(&scene, 1.2), [0.0, 0.255]);
    assert!(
        scene
            .simulate_to(1.0)
            .read_particles()
            .iter()
            .any(|particle| particle.position == Vec3::new(1.0, 2.0, 3.0))
    );
    let looped = [0.0, 0.255, 0.5, 0.755, 1.0];
    assert_eq!(get_birth_times(&scene.clone().set("sequence", "loop_length: Float(0.5)"), 1.2), looped);
    assert_eq!(get_birth_times(&scene.edit_effect(|effect| effect.loop_length = 0.5), 1.2), looped);
}

#[test]
fn sequence_starts_and_stops_layers_and_subsystems_within_a_step() {
    let stream = Scene::layer("rate", "", "");
    let cues = |id| format!("(0.205, Start(\"{id}\")), (0.51, Stop(\"{id}\"))");
    for scene in [
        stream.clone().with_sequence(&cues("dots"), ""),
        Scene::default().with_subsystem("part", &stream, "").with_sequence(&cues("part"), ""),
    ] {
        assert_eq!(get_birth_times(&scene, 1.0), [0.305, 0.405, 0.505]);
        let ended = scene.simulate_to(1.6);
        assert!(!ended.runtime.is_alive(ended.instance));
        assert_eq!(
            get_birth_times(&scene.set("sequence", "loop_length: Float(0.6)"), 1.2),
            [0.305, 0.405, 0.505, 0.905, 1.005, 1.105]
        );
    }
}

#[test]
fn stopped_layer_ignores_event_births() {
    let parents = Scene::layer("rate", "", "")
        .add_downstream("move", "on_birth", "")
        .with_layer("on_birth", "children", "fly", "");
    let counts = parents
        .with_sequence("(0.55, Stop(\"children\"))", "")
        .simulate_to(1.0)
        .read_layer_counts("children");
    assert_eq!((counts.born, counts.alive, counts.dropped), (5, 5, 0));
}

#[test]
fn sequence_sets_and_ramps_parameters() {
    let cues = "(1, Set(parameter: \"flow\", to: Float(6000), over: 1)), (0.5, Set(parameter: \"flow\", to: Float(1200)))";
    let scene = Scene::layer("rate", "per_second: Param(\"flow\")", "lifetime: Float(9)")
        .with_parameter("flow", Value::Float(0.0));
    let mut playback = scene.with_sequence(cues, "").start();
    // The expected counts are integrals of the rate.
    for (time, born) in [(0.5, 0.0), (1.0, 600.0), (2.0, 4200.0), (3.0, 10_200.0)] {
        assert_near(playback.run_to(time).read_layer_counts("dots").born as f32, born, 1.0);
    }
}

#[test]
fn cue_with_unknown_target_is_an_error_with_a_suggestion() {
    let cues = "(1, Start(\"dot\")), (2, Set(parameter: \"p\", to: Float(1)))";
    let diagnostics = collect_diagnostics(&Scene::burst(1, "").with_sequence(cues, ""));
    let [(start_time, start_target), (set_time, set_target)] = [0, 1].map(|index| {
        let diagnostic = &diagnostics[index];
        assert_eq!(diagnostic.node, Some("sequence".into()));
        let DiagnosticKind::InvalidCue { time, cause } = &diagnostic.kind else { panic!("{diagnostic:?}") };
        let DiagnosticKind::UnknownName(target) = &**cause else { panic!("{diagnostic:?}") };
        (*time, target)
    });
    assert_eq!((start_time, &start_target.suggestion), (1.0, &Suggestion::Misspelling("dots".into())));
    assert_eq!((set_time, set_target), (2.0, &UnknownName::new("parameter", "p", [])));
}

#[test]
fn cli_sends_events_and_prints_reported_events() {
    let cli = crate::cli::CliHarness::new();
    let scene = create_listener(3, "").add_downstream("move", "on_birth", "").node(
        "report",
        "report",
        "name: Text(\"born\")",
    );
    cli.write_file("e.ron", scene.wire("on_birth", "report.spawn").0.to_ron());
    for fps in [7, 144] {
        let results = cli
            .run_json(&format!("simulate e.ron --time 1 --fps {fps} --send boom@0.5@1,2,3 --send boom@0.25"));
        assert_eq!(results["layers"][0]["born"], 6);
        assert_eq!(
            (&results["events"][5]["time"], &results["events"][5]["position"][2]),
            (&0.5.into(), &3.0.into())
        );
    }
}
