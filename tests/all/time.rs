use std::time::Duration;

use faisca::preview::Look;
use faisca::runtime::{Error, Spawn, Status, Transform};

use crate::support::*;

#[test]
fn particles_are_bit_identical_at_every_frame_rate() {
    for scene in [
        Scene::from_ron(FOUNTAIN_PRESET),
        Scene(faisca::presets::effect("fireworks").unwrap()),
        crate::seeking::create_physics_scene(),
    ] {
        let expected = scene.simulate_to(2.0).read_layers();
        assert!(expected.concat().len() > 500);
        for fps in [1.0, 30.0, 144.0] {
            let mut playback = scene.start();
            playback.play_to(2.0, fps, |_| {});
            assert!(playback.read_layers() == expected, "at {fps} Hz");
        }
        let (mut playback, mut rng, mut time) = (scene.start(), fastrand::Rng::with_seed(1), 0.0);
        while time < 2.0 {
            time = f64::min(time + rng.f64().powi(3) / 8.0, 2.0);
            playback.play_to(time, 1.0, |_| {});
        }
        assert!(playback.read_layers() == expected, "with uneven frames");
    }
}

#[test]
fn rate_spawns_particle_k_at_k_divided_by_the_rate() {
    let cases = [("0.5", 5), ("0", 0), ("0.7", 7), ("0.1", 1), ("59.9", 599), ("1234", 12_340)];
    let scene = Scene::layer("rate", "", "");
    for (rate, births) in cases {
        let mut playback = scene.clone().set("spawn", &format!("per_second: Float({rate})")).start();
        assert_eq!(playback.run_to(10.0).read_counts()[0].born, births, "at {rate} per second");
    }
    assert_eq!(
        scene.set("spawn", "per_second: Float(0.5)").simulate_to(599.0 / 60.0).read_counts()[0].born,
        4,
        "one step before the fifth birth"
    );
}

#[test]
fn rate_respects_start_and_duration_within_a_step() {
    let scene = Scene::layer(
        "rate",
        "per_second: Float(100), start: Float(0.51), duration: Float(0.3)",
        "lifetime: Float(5)",
    );
    let particles = scene.simulate_to(1.0).read_particles();
    assert_eq!(particles.len(), 30);
    for (k, particle) in (1..).zip(particles) {
        assert_near(particle.age, 1.0 - (0.51 + k as f32 / 100.0), 1e-5);
    }
}

#[test]
fn burst_particle_age_equals_time_since_the_burst() {
    let mut playback = Scene::burst(1, "lifetime: Float(1.5)").start();
    assert_eq!(playback.read_single_particle().age, 0.0);
    assert_near(playback.run_to(1.0).read_single_particle().age, 1.0, 1e-6);
    assert_eq!(playback.run_to(1.5).read_counts()[0].died, 1);
    assert_near(
        Scene::layer("burst", "time: Float(0.123)", "").simulate_to(1.0).read_single_particle().age,
        0.877,
        1e-6,
    );
}

#[test]
fn non_positive_lifetime_dies_at_birth_and_endless_lifetime_never_dies() {
    let counts = &Scene::burst(7, "lifetime: Float(-1)").simulate_to(0.1).read_counts()[0];
    assert_eq!((counts.born, counts.died, counts.alive), (7, 7, 0));
    let scene = Scene::burst(1, "lifetime: Choice(\"endless\")").add_downstream(
        "move",
        "size_over_life",
        "curve: Curve([(0, 2), (1, 0)])",
    );
    let particle = scene.simulate_to(3.0).read_single_particle();
    assert_eq!((particle.lifetime, particle.size), (None, 0.2));
}

#[test]
fn burst_spawned_during_compilation_is_complete() {
    let mut runtime = create_runtime();
    let effect = runtime.load(Scene::burst(100, "lifetime: Float(0.3)").compile());
    assert_eq!(runtime.status(effect), Status::Compiling);
    runtime.spawn(effect, Spawn::default());
    while runtime.status(effect) == Status::Compiling {
        runtime.update(Duration::from_millis(250));
    }
    assert_eq!(runtime.counts(effect).unwrap().wait().unwrap().layers[0].alive, 100);
}

#[test]
fn zero_length_updates_change_nothing() {
    let mut harness = Scene::from_ron(FOUNTAIN_PRESET).create_render_harness([64, 64]);
    harness.playback.run_to(1.005);
    let before = (harness.playback.read_layers(), harness.render_image(Look::PLAIN));
    (0..100).for_each(|_| harness.playback.runtime.update(Duration::ZERO));
    assert!(before == (harness.playback.read_layers(), harness.render_image(Look::PLAIN)));
}

#[test]
fn drawing_interpolates_between_steps() {
    // At 600 pixels per metre, 6 m/s is 60 pixels per step.
    let moving = Scene::burst(1, "position: Vec3(-0.9, 0, 0), velocity: Vec3(6, 0, 0), size: Float(0.01)");
    let moving = moving.add_downstream("move", "sprite", "texture: Choice(\"none\")");
    for (scene, frame_rate) in
        [(moving.clone(), 600.0), (moving.with_collider("plane", "center: Vec3(0, -1, 0)", ""), 144.0)]
    {
        let mut harness = scene.create_render_harness([1200, 1200]);
        for frame in 0..25 {
            let time = f64::from(frame) / frame_rate;
            harness.playback.play_to(time, frame_rate, |_| {});
            let image = harness.render_image(Look::PLAIN);
            let left = (0..1200).find(|&x| image[(x, 600)][0] > 0).expect("the particle must be drawn");
            assert_near(left as f32, 57.0 + 3600.0 * time as f32, 1.0);
        }
    }
}

#[test]
fn particle_is_drawn_only_between_birth_and_death() {
    let scene = Scene::layer("burst", "time: Float(0.005)", "lifetime: Float(0.02), size: Float(1)");
    let mut harness = scene.add_downstream("move", "sprite", "").create_render_harness([8, 8]);
    for (time, drawn) in [(0.004, false), (0.006, true), (0.024, true), (0.026, false), (0.04, false)] {
        harness.playback.run_to(time);
        assert_eq!(harness.render_image(Look::PLAIN)[(4, 4)][0] > 0, drawn, "at {time} s");
    }
}

#[test]
fn value_edits_compile_nothing_and_keep_the_particles() {
    let scene = Scene::layer("rate", "per_second: Float(60)", "lifetime: Float(10)")
        .add_upstream("gravity", "acceleration: Vec3(0, 0, 0)", "move.forces")
        .add_downstream("move", "color_over_life", "");
    let mut playback = scene.simulate_to(1.0);
    for frame in 1..=30 {
        let keys: Vec<_> = (0..frame).map(|key| format!("({key}, (0, 1, 0, 1))")).collect();
        let edited = (scene.clone().set("spawn", &format!("per_second: Float({})", 600 * frame)))
            .set("gravity", "acceleration: Vec3(2, 0, 0)")
            .set("color_over_life", &format!("gradient: Gradient([{}])", keys.join(",")));
        playback.runtime.reload(playback.effect, edited.compile());
        assert_eq!(playback.runtime.status(playback.effect), Status::Ready);
        playback.runtime.update(STEP_DURATION);
    }
    let counts = &playback.read_counts()[0];
    assert_eq!((counts.alive, counts.dropped), (60 + (1..=30).map(|frame| 10 * frame).sum::<u64>(), 0));
    let oldest = playback.read_particles()[0];
    assert_near(oldest.age, 1.5 - 1.0 / 60.0, 1e-5);
    assert_vec3_near(oldest.velocity, [1.0, 0.0, 0.0], 1e-5);
    assert_eq!(oldest.color.to_array(), [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn previous_program_plays_until_the_reloaded_one_is_ready() {
    let scene = Scene::burst(5, "lifetime: Float(100)");
    let mut playback = scene.simulate_to(1.0);
    playback.runtime.reload(
        playback.effect,
        scene.clone().add_upstream("gravity", "", "move.forces").set("spawn", "count: Int(9)").compile(),
    );
    assert_eq!(
        (playback.runtime.status(playback.effect), playback.read_counts()[0].alive),
        (Status::Compiling, 5)
    );
    playback.runtime.wait(playback.effect).unwrap();
    playback.runtime.update(STEP_DURATION);
    assert_eq!(playback.read_counts()[0].alive, 9);

    playback.runtime.reload(playback.effect, scene.set("spawn", "count: Int(900000000)").compile());
    assert_eq!(
        playback.runtime.wait(playback.effect),
        Err(Error::TooManyParticles { layer: "dots".into(), needed: 900_000_000, limit: 4_194_304 })
    );
    playback.runtime.update(STEP_DURATION);
    assert_eq!(playback.read_counts()[0].alive, 9);
}

#[test]
fn births_are_interpolated_along_motion_but_not_across_a_teleport() {
    for fps in [30.0, 60.0, 144.0] {
        let mut playback = Scene::layer("rate", "per_second: Float(600)", "lifetime: Float(9)").start();
        let (runtime, instance) = (&mut playback.runtime, playback.instance);
        let mut play = |frames: f32, height: f32, teleport: bool| {
            if teleport {
                runtime.teleport(instance, Transform::at([0.0, height, 0.0]));
            }
            for frame in 1..=frames as u32 {
                runtime.set_transform(instance, Transform::at([60.0 * frame as f32 / fps, height, 0.0]));
                runtime.update(Duration::from_secs_f64(1.0 / f64::from(fps)));
            }
        };
        play(fps / 2.0, 0.0, false);
        play(fps / 2.0, 50.0, true);
        let particles = playback.read_particles();
        assert_eq!(particles.len(), 600);
        for pair in particles[..300].windows(2).chain(particles[300..].windows(2)) {
            assert_near(pair[0].age - pair[1].age, 1.0 / 600.0, 1e-6);
            assert_vec3_near(pair[1].position - pair[0].position, [0.1, 0.0, 0.0], 1e-3);
        }
    }
}
