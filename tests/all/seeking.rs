//! Seeking a timeline forwards or backwards gives the same particles as continuous playback.

use std::time::Duration;

use faisca::document::Value;
use faisca::preview::{Motion, Timeline};

use crate::support::*;

/// Creates an effect with prewarm, events, a trail, a sequence and an attached sub-system.
pub fn create_mixed_scene() -> Scene {
    let attachment =
        Scene::layer("rate", "per_second: Float(20)", "lifetime: Float(0.3), radial_speed: Float(1)");
    Scene::layer("rate", "per_second: Param(\"flow\")", "velocity: Random(Vec3(-1, 1, -1), Vec3(1, 4, 1))")
        .with_parameter("flow", Value::Float(30.0))
        .with_force("gravity", "")
        .with_collider("plane", "", "restitution: Float(0.5)")
        .add_downstream("move", "trail", "")
        .add_downstream("move", "on_collision", "count: Int(2)")
        .with_layer("on_collision", "chips", "fly", "radial_speed: Float(1)")
        .with_subsystem("rider", &attachment, "")
        .wire("move", "rider.rides_on")
        .with_sequence("(2.0, Set(parameter: \"flow\", to: Float(200), over: 1.0))", "")
        .edit_effect(|effect| effect.prewarm = 0.5)
}

/// Creates an effect with a fluid, rigid bodies, and particles spawned by their collisions.
pub fn create_physics_scene() -> Scene {
    let scene = Scene::layer(
        "rate",
        "per_second: Float(15)",
        "position: Vec3(0, 1, 0), radial_speed: Float(1), size: Float(0.15), lifetime: Random(Float(1), Float(4))",
    );
    let scene = scene
        .with_solver("rigid_bodies", "body: Choice(\"box\")")
        .with_force("gravity", "")
        .with_box_container([0.8, 3.0, 0.8]);
    let scene = scene
        .node(
            "tap",
            "nozzle",
            "center: Vec3(0.2, 0.6, 0), axis: Vec3(0, -1, 0), flow: Float(30), max_alive: Int(600)",
        )
        .add_downstream("tap", "fluid", "");
    let scene = scene.wire("gravity", "fluid.forces").wire("collider", "fluid.colliders").add_downstream(
        "move",
        "on_collision",
        "",
    );
    scene.with_layer("on_collision", "chips", "fly", "radial_speed: Float(1)").add_upstream(
        "body_collider",
        "",
        "fly.colliders",
    )
}

#[test]
fn seeking_is_exact_for_fluids_and_bodies() {
    let mut played = create_physics_scene().start();
    let times = [0.3, 1.05, 1.7, 2.4, 3.2];
    let expected = times.map(|time| played.run_to(time).read_layers());
    let mut timeline = create_timeline(&create_physics_scene());
    for index in [4, 1, 3, 0, 2, 4] {
        assert!(seek(&mut timeline, times[index]) == expected[index], "at {}", times[index]);
    }
    assert!(timeline.checkpoints.times().count() > 4);
}

fn create_timeline(scene: &Scene) -> Timeline {
    let mut timeline = Timeline::new(&GPU, create_runtime(), scene.compile().into(), 0);
    timeline.playback.runtime.wait(timeline.playback.effect).unwrap();
    assert!(timeline.advance(Duration::MAX));
    timeline
}

fn seek(timeline: &mut Timeline, seconds: f64) -> Vec<Vec<faisca::runtime::Particle>> {
    timeline.seek(Duration::from_secs_f64(seconds));
    assert!(timeline.advance(Duration::MAX));
    timeline.playback.read_layers()
}

#[test]
fn random_seeks_match_playback_at_any_checkpoint_budget() {
    let mut played = create_mixed_scene().start();
    let times: Vec<_> = (0..12).map(|index| f64::from(23 * index) / 60.0).collect();
    let expected: Vec<_> =
        times.iter().map(|&time| (played.run_to(time).read_layers(), played.read_counts())).collect();
    let checkpoint_bytes = played.runtime.checkpoint_bytes(played.effect);
    for budget in [u64::MAX, 3 * checkpoint_bytes, 0] {
        let (mut timeline, mut rng) =
            (create_timeline(&create_mixed_scene()), fastrand::Rng::with_seed(budget));
        timeline.checkpoints.budget = budget;
        for index in (0..8).map(|_| rng.usize(..times.len())).chain([11]).collect::<Vec<_>>() {
            assert!(
                (seek(&mut timeline, times[index]), timeline.playback.read_counts()) == expected[index],
                "at {}",
                times[index]
            );
            timeline.play(Duration::from_millis(7));
            timeline.advance(Duration::MAX);
        }
        assert!(
            timeline.checkpoints.gpu_bytes() <= budget
                && (budget == 0) == (timeline.checkpoints.times().count() < 2)
        );
    }
}

#[test]
fn seeking_back_restores_a_finished_one_shot() {
    let scene = Scene::burst(5, "radial_speed: Float(1)");
    let mut timeline = create_timeline(&scene);
    assert!(seek(&mut timeline, 3.0)[0].is_empty());
    for time in [0.9, 0.0] {
        assert_eq!(seek(&mut timeline, time), scene.simulate_to(time).read_layers());
    }
}

#[test]
fn value_edit_keeps_particles_until_a_seek_and_render_edit_keeps_checkpoints() {
    let scene = Scene::layer("rate", "", "")
        .with_force("gravity", "")
        .add_downstream("move", "tint", "")
        .add_downstream("tint", "sprite", "");
    let mut timeline = create_timeline(&scene);
    let before = seek(&mut timeline, 2.0);
    let checkpoint_count = timeline.checkpoints.times().count();
    timeline.reload(scene.clone().set("sprite", "min_pixels: Float(3)").compile().into());
    assert!(checkpoint_count > 2 && timeline.checkpoints.times().count() == checkpoint_count);

    let edited = scene.set("gravity", "acceleration: Vec3(0, 1, 0)");
    timeline.reload(edited.compile().into());
    timeline.advance(Duration::MAX);
    assert_eq!(timeline.playback.read_layers(), before);
    assert_eq!(seek(&mut timeline, 2.0), edited.simulate_to(2.0).read_layers());
}

#[test]
fn seeking_matches_playback_for_a_moving_instance() {
    let mut timeline = create_timeline(&Scene::layer("distance_rate", "", ""));
    timeline.set_motion(Motion::Circle { radius: 2.0, speed: 5.0 });
    seek(&mut timeline, 0.0);
    for _ in 0..200 {
        timeline.play(Duration::from_millis(7));
        timeline.advance(Duration::MAX);
    }
    let played = timeline.playback.read_layers();
    assert!(
        played[0].len() == 50
            && played[0].iter().all(|particle| (particle.position.length() - 2.0).abs() < 1e-3)
    );
    seek(&mut timeline, 0.1);
    assert_eq!(seek(&mut timeline, 1.4), played);
}
