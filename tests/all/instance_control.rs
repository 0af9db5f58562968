//! Host control of instances: time scale, origin shift, level of detail, budgets and pool sizes.

use std::time::Duration;

use faisca::glam::{Mat4, Vec3};
use faisca::preview::{Look, Playback};
use faisca::runtime::{Budget, Camera, Collider, Event, Particle, Payload, Shape, Spawn};

use crate::seeking::{create_mixed_scene, create_physics_scene};
use crate::support::*;

fn read_instance_particles(playback: &Playback, instance_index: u32) -> Vec<Particle> {
    playback
        .read_particles()
        .into_iter()
        .filter(|particle| particle.instance == instance_index)
        .map(|particle| Particle { instance: 0, ..particle })
        .collect()
}

fn run_steps(playback: &mut Playback, steps: u32) {
    (0..steps).for_each(|_| playback.runtime.update(STEP_DURATION));
}

#[test]
fn slow_fast_paused_and_prewarmed_instances_take_identical_steps() {
    for scene in [create_mixed_scene(), create_physics_scene()] {
        let mut playback = scene.start();
        let spawn = Spawn::default().with_seed(0);
        let [slow, fast, paused] = [(); 3].map(|()| playback.runtime.spawn(playback.effect, spawn));
        playback.runtime.spawn(playback.effect, Spawn { prewarm: Duration::from_millis(500), ..spawn });
        playback.runtime.set_time_scale(slow, 0.25);
        playback.runtime.set_time_scale(fast, 3.0);
        for (steps, is_paused) in [(6, false), (12, true), (6, false)] {
            playback.runtime.set_paused(paused, is_paused);
            run_steps(&mut playback, steps);
        }
        let mut isolated = scene.start();
        for (instance_index, seconds) in [(1, 0.1), (3, 0.2), (0, 0.4), (4, 0.9), (2, 1.2)] {
            assert!(
                read_instance_particles(&playback, instance_index)
                    == isolated.run_to(seconds).read_particles(),
                "instance {instance_index}"
            );
        }
    }
}

#[test]
fn slow_instance_is_interpolated_every_frame_and_paused_instance_is_static() {
    let scene = Scene::burst(1, "position: Vec3(-0.9, 0, 0), velocity: Vec3(30, 0, 0)").add_downstream(
        "move",
        "sprite",
        "texture: Choice(\"none\")",
    );
    let mut harness = scene.create_render_harness([200, 200]);
    harness.playback.runtime.set_time_scale(harness.playback.instance, 0.1);
    let run_frame = |harness: &mut RenderHarness| {
        run_steps(&mut harness.playback, 1);
        let image = harness.render_image(Look::PLAIN);
        (0..200).find(|&x| image[(x, 100)][0] > 128).unwrap()
    };
    assert_eq!(
        [(); 12].map(|()| run_frame(&mut harness)),
        std::array::from_fn(|index| 10 + 5 * index as u32)
    );
    harness.playback.runtime.set_paused(harness.playback.instance, true);
    assert_eq!([(); 3].map(|()| run_frame(&mut harness)), [65; 3]);
}

#[test]
fn event_sent_to_a_paused_instance_is_deferred() {
    let mut playback = Scene::layer("on_event", "name: Text(\"go\")", "").simulate_to(0.1);
    playback.runtime.spawn(playback.effect, Spawn::default());
    playback.runtime.set_paused(playback.instance, true);
    playback.runtime.send(playback.instance, "go", Payload::default()).unwrap();
    run_steps(&mut playback, 5);
    assert_eq!(playback.read_layer_counts("dots").born, 0);
    playback.runtime.set_paused(playback.instance, false);
    run_steps(&mut playback, 5);
    assert_eq!(playback.read_layer_counts("dots").born, 1);
}

#[test]
fn fade_out_reduces_alpha_and_finishes_the_instance() {
    let mut playback = Scene::burst(1, "lifetime: Choice(\"endless\")").simulate_to(0.1);
    playback.runtime.fade_out(playback.instance, Duration::from_secs(1));
    run_steps(&mut playback, 45);
    assert_near(playback.read_single_particle().color.w, 0.25, 1e-3);
    playback.start_collecting_events();
    playback.run_to(1.0);
    assert_eq!(playback.take_events(), [Event::Finished(playback.instance)]);
}

#[test]
fn shift_origin_only_translates_the_simulation() {
    let offset = Vec3::new(-64.0, 8.0, 16.0);
    let local = Scene::burst(3, "space: Choice(\"local\"), radial_speed: Float(1), lifetime: Float(9)");
    let resting = Scene::burst(1, "position: Vec3(0, 1, 0), lifetime: Float(9)")
        .with_solver("rigid_bodies", "")
        .with_force("gravity", "")
        .with_collider("plane", "", "");
    for scene in [
        create_mixed_scene(),
        local,
        resting,
        Scene::fluid_block("center: Vec3(0, 0.1, 0), size: Float(0.2)", "")
            .with_box_container([0.2, 1.0, 0.2]),
    ] {
        let mut shifted = scene.simulate_to(0.3);
        shifted.runtime.shift_origin(offset);
        let (expected, actual) =
            (scene.simulate_to(0.6).read_layers().concat(), shifted.run_to(0.6).read_layers().concat());
        assert_eq!(expected.len(), actual.len());
        expected.iter().zip(actual).for_each(|(expected, actual)| {
            assert_vec3_near(actual.position - offset, expected.position, 0.003)
        });
    }

    let trail = Scene::burst(1, "velocity: Vec3(2, 0, 0)").add_downstream("move", "trail", "");
    let (mut shifted, mut unshifted) =
        (trail.create_render_harness([64, 64]), trail.create_render_harness([64, 64]));

    shifted.playback.run_to(0.2);
    shifted.playback.runtime.shift_origin(offset);
    shifted.playback.run_to(0.25);
    shifted.playback.runtime.shift_origin(-offset);
    [&mut shifted, &mut unshifted].into_iter().for_each(|harness| _ = harness.playback.run_to(0.3));
    let [a, b] = [shifted, unshifted].map(|mut harness| harness.render_image(Look::PLAIN));
    assert!(
        a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) < 3) && a.pixels().any(|pixel| pixel[0] > 100)
    );
}

#[test]
fn all_solvers_collide_with_host_colliders_and_game_wind_applies() {
    let shapes = [
        Shape::Plane,
        Shape::Sphere { radius: 1.0 },
        Shape::Box { size: Vec3::splat(2.0) },
        Shape::Capsule { radius: 0.8, height: 2.0 },
    ];
    for (solver, rest_height) in [("simulate", 0.0), ("fluid", 0.02), ("rigid_bodies", 0.05)] {
        let scene = Scene::burst(1, "position: Vec3(0, 0.3, 0), lifetime: Float(9)")
            .with_solver(solver, "")
            .with_force("gravity", "");
        let mut playback = scene.add_upstream("game_colliders", "", "move.colliders").start();
        let mut colliders = Vec::new();
        for (index, shape) in shapes.into_iter().enumerate() {
            let top = Vec3::new(5.0, 3.0, 0.0) * index as f32;
            colliders.push(Collider::new(shape, top - Vec3::Y * f32::from(index > 0)));
            playback.runtime.spawn(playback.effect, Spawn::at(top));
        }
        playback.runtime.set_colliders(&colliders).unwrap();
        for (index, particle) in playback.run_to(0.5).read_particles()[1..].iter().enumerate() {
            assert_vec3_near(
                particle.position,
                Vec3::new(5.0, 3.0, 0.0) * index as f32 + Vec3::Y * rest_height,
                0.012,
            );
        }
    }

    let mut playback = Scene::burst(1, "lifetime: Float(9)")
        .with_force("game_wind", "grip: Float(2)")
        .add_upstream("game_colliders", "", "move.colliders")
        .start();
    playback.runtime.set_wind(Vec3::X * 3.0);
    assert_vec3_near(
        playback.run_to(1.0).read_single_particle().velocity,
        [3.0 * (1.0 - (-2.0_f32).exp()), 0.0, 0.0],
        1e-3,
    );
    assert!(playback.runtime.set_colliders(&[Collider::new(Shape::Plane, Vec3::ZERO); 33]).is_err());
}

#[test]
fn level_of_detail_reduces_births_and_disables_nodes() {
    let scene = Scene::layer("rate", "per_second: Float(100)", "lifetime: Float(9)").add_upstream(
        "burst",
        "count: Int(40)",
        "dots.spawn",
    );
    let scene = scene
        .node("lod", "level_of_detail", "near: Float(10), far: Float(30), least: Float(0.2)")
        .with_force("gravity", "least_detail: Float(0.5)");
    let scene = scene
        .add_downstream("move", "on_birth", "")
        .with_layer("on_birth", "extra", "fly", "least_detail: Float(0.7)")
        .wire("lod", "dots.size");
    for (distance, detail) in [(5.0, 1.0), (20.0, 0.6), (99.0, 0.2)] {
        let mut playback = scene.start();
        playback
            .runtime
            .observe(
                &Camera {
                    world_to_view: Mat4::from_translation(-Vec3::Z * distance),
                    view_to_clip: Mat4::IDENTITY,
                },
                None,
            )
            .unwrap();
        playback.runtime.kill_all(playback.effect);
        playback.instance = playback.runtime.spawn(playback.effect, Spawn::default());
        let particles = playback.run_to(2.0).read_layer("dots");
        assert_near(particles.len() as f32, 240.0 * detail, 1.01);
        assert_near(particles[0].size, detail, 1e-6);
        assert_near(playback.runtime.detail(playback.instance).unwrap(), detail, 1e-6);
        assert_eq!(
            (particles[0].position.y < 0.0, playback.read_layer_counts("extra").born > 0),
            (detail >= 0.5, detail >= 0.7)
        );
    }
}

#[test]
fn budget_keeps_higher_priority_then_older_instances() {
    let mut playback = Scene::burst(100, "").start();
    let [older, high_priority, newer] = [0, 5, 0]
        .map(|priority| playback.runtime.spawn(playback.effect, Spawn { priority, ..Spawn::default() }));
    playback.runtime.set_budget(Budget { particles: Some(350), bytes: None });
    run_steps(&mut playback, 1);
    assert!(
        playback.runtime.events() == [Event::Evicted(newer)]
            && playback.read_layer_counts("dots").alive == 300
    );

    let bytes = Some(playback.runtime.demand().bytes / 2);
    playback.runtime.set_budget(Budget { particles: None, bytes });
    run_steps(&mut playback, 1);
    assert_eq!(playback.runtime.events(), [playback.instance, older].map(Event::Evicted));
    assert!(playback.runtime.is_alive(high_priority) && playback.read_layer_counts("dots").alive == 100);
}

#[test]
fn spawning_after_reserve_allocates_and_compiles_nothing() {
    let mut harness = Scene::burst(100, "lifetime: Float(0.1)")
        .add_downstream("move", "sprite", "")
        .create_render_harness([8, 8]);
    let (effect, runtime) = (harness.playback.effect, &mut harness.playback.runtime);
    runtime.reserve(effect, 50);
    runtime.update(Duration::ZERO);
    let before = (runtime.gpu_bytes(effect), runtime.objects_made());
    for frame in 0..60 {
        (0..5 * u32::from(frame % 30 < 12)).for_each(|_| _ = runtime.spawn(effect, Spawn::default()));
        runtime.update(STEP_DURATION);
        harness.preview.render(runtime, &FRONT_VIEWPOINT, Look::PLAIN);
        assert_eq!((runtime.gpu_bytes(effect), runtime.objects_made()), before);
    }
    assert_eq!(harness.playback.read_layer_counts("dots").born, 100 + 24 * 500);
}

#[test]
fn concurrent_loads_compile_shared_pipelines_once() {
    let program = std::sync::Arc::new(Scene::from_ron(FOUNTAIN_PRESET).compile());
    let count_created_objects = |count| {
        let mut runtime = create_runtime();
        let effects: Vec<_> = (0..count).map(|_| runtime.load(program.clone())).collect();
        effects.into_iter().for_each(|effect| runtime.wait(effect).unwrap());
        runtime.objects_made()
    };
    assert_eq!(count_created_objects(8), count_created_objects(1));
}

#[test]
fn pool_shrinks_after_a_large_burst_without_losing_particles() {
    let scene = Scene::layer("rate", "per_second: Float(60)", "lifetime: Random(Float(0.2), Float(0.5))")
        .add_upstream("burst", "count: Int(40000), time: Float(0.2)", "dots.spawn")
        .with_force("gravity", "")
        .add_downstream("move", "on_death", "")
        .with_layer("on_death", "ash", "drift", "lifetime: Float(0.3)");
    let (mut playback, mut reserved) = (scene.start(), scene.start());
    reserved.runtime.reserve(reserved.effect, 1);
    for frame in 1..=25 {
        let time = f64::from(frame) / 10.0;
        assert_eq!(playback.run_to(time).read_counts(), reserved.run_to(time).read_counts(), "at {time}");
    }
    assert!(
        playback.read_layers() == reserved.read_layers() && playback.read_layer_counts("dots").born == 40_150
    );
    let [small, large] =
        [playback, reserved].map(|run| run.runtime.layer_bytes(run.effect).iter().sum::<u64>());
    assert!(small < 20_000 && large > 2 * 32 * 40_000, "{small}, {large}");
}

#[test]
fn pool_shrinks_while_live_particles_occupy_high_slots() {
    let scene =
        Scene::layer("rate", "per_second: Float(1000)", "lifetime: Float(0.5)").with_force("gravity", "");
    let (mut playback, isolated) = (scene.start(), scene.simulate_to(2.5));
    let others: Vec<_> = (0..50).map(|_| playback.runtime.spawn(playback.effect, Spawn::default())).collect();
    playback.run_to(1.0);
    let peak_bytes = playback.runtime.gpu_bytes(playback.effect);
    others.into_iter().for_each(|instance| playback.runtime.kill(instance));
    for frame in 11..=25 {
        assert!(
            (499..=501).contains(&playback.run_to(f64::from(frame) / 10.0).read_layer_counts("dots").alive)
        );
    }
    assert!(
        playback.read_layers() == isolated.read_layers()
            && playback.runtime.gpu_bytes(playback.effect) < peak_bytes / 10
    );
}

#[test]
fn limiting_the_active_range_changes_no_particle_or_pixel() {
    let blend = "blend: Choice(\"additive\")";
    let scene =
        Scene::layer("rate", "per_second: Float(200)", "lifetime: Float(0.5), radial_speed: Float(1)")
            .add_downstream("move", "sprite", blend)
            .add_downstream("move", "on_death", "count: Int(7)")
            .with_layer(
                "on_death",
                "ash",
                "drift",
                "lifetime: Float(0.3), radial_speed: Float(1), size: Float(0.02)",
            )
            .node("ashes", "sprite", blend)
            .wire("drift", "ashes.particles");
    let [mut isolated, mut reserved] = [(); 2].map(|()| scene.create_render_harness([96, 96]));
    let Playback { runtime, effect, .. } = &mut reserved.playback;
    runtime.reserve(*effect, 200);
    // The other instances force the first one's particles into high slots, and leave a gap when killed.
    let others: Vec<_> = (0..20).map(|_| runtime.spawn(*effect, Spawn::default())).collect();
    reserved.playback.run_to(0.8);
    let checkpoint_image = reserved.render_image(Look::PLAIN);
    let checkpoint = reserved.playback.runtime.checkpoint(reserved.playback.effect).unwrap();
    others.into_iter().for_each(|instance| reserved.playback.runtime.kill(instance));
    for time in [0.85, 1.0, 1.3, 2.0] {
        assert!(
            reserved.playback.run_to(time).read_layers() == isolated.playback.run_to(time).read_layers(),
            "at {time}"
        );
        let [actual, expected] =
            [&mut reserved, &mut isolated].map(|harness| harness.render_image(Look::PLAIN));
        assert!(
            actual.iter().zip(expected.iter()).all(|(actual, expected)| actual.abs_diff(*expected) <= 1),
            "at {time}"
        );
    }
    assert!(reserved.playback.runtime.dispatches() > isolated.playback.runtime.dispatches());
    assert!(reserved.playback.read_counts().iter().all(|layer| layer.alive > 90 && layer.dropped == 0));

    reserved.playback.runtime.restore(reserved.playback.effect, &checkpoint).unwrap();
    assert!(reserved.render_image(Look::PLAIN) == checkpoint_image);
}
