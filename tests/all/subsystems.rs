//! Playback of static, spawned and attached sub-systems.

use std::time::Duration;

use faisca::document::{DiagnosticKind, Value};
use faisca::glam::{Quat, Vec3, Vec4};
use faisca::runtime::{Spawn, Transform};

use crate::compiler::collect_diagnostics;
use crate::support::*;

fn wrap_in_subsystem(inner: &Scene, values: &str) -> Scene {
    Scene::default().with_subsystem("part", inner, values)
}

fn wrap_in_spawned_subsystem(inner: &Scene, kind: &str, spawn_values: &str, values: &str) -> Scene {
    wrap_in_subsystem(inner, values).add_upstream(kind, spawn_values, "part.spawn")
}

#[test]
fn transforms_and_tints_propagate_at_every_depth() {
    let transform = "position: Vec3(10, 0, 0), rotation: Vec3(0, 0, 90), scale: Float(2), overall_tint: Color(0.5, 1, 1, 1)";
    let shapes = [("point", ""), ("sphere", ", radius: Float(0)"), ("box", ", size: Float(0)")];
    for (depth, (shape, values)) in [0, 3, 9].into_iter().zip(shapes) {
        let mut scene =
            Scene::burst(1, "").add_upstream(shape, &format!("center: Vec3(1, 0, 0){values}"), "dots.shape");
        for level in 0..depth {
            let values = "overall_tint: Color(1, 0.5, 1, 1)";
            scene = if level % 3 == 1 {
                wrap_in_spawned_subsystem(&scene, "burst", "", values)
            } else {
                wrap_in_subsystem(&scene, values)
            };
        }
        let scene = wrap_in_subsystem(&scene, transform);
        assert_eq!(Scene::from_ron(&scene.0.to_ron()).0, scene.0);
        let particle = scene.start().read_layer(&("part/".repeat(depth + 1) + "dots"))[0];
        assert_vec3_near(particle.position, [10.0, 2.0, 0.0], 1e-5);
        assert_eq!(
            (particle.color, particle.size),
            (Vec4::new(0.5, 0.5f32.powi(depth as i32), 1.0, 1.0), 0.2)
        );
    }
}

#[test]
fn static_subsystem_follows_its_instance_and_spawned_one_only_if_local() {
    let inner = Scene::burst(1, "space: Choice(\"local\"), position: Vec3(1, 0, 0)");
    let scenes = [
        wrap_in_subsystem(&inner, ""),
        wrap_in_spawned_subsystem(&inner, "burst", "", "copy_space: Choice(\"local\")"),
        wrap_in_spawned_subsystem(&inner, "burst", "", ""),
    ];
    for (scene, position) in scenes.iter().zip([[5.0, 1.0, 0.0], [5.0, 1.0, 0.0], [1.0, 0.0, 0.0]]) {
        let mut playback = scene.simulate_to(0.1);
        let rotation = Quat::from_rotation_z(90f32.to_radians());
        playback
            .runtime
            .set_transform(playback.instance, Transform { rotation, ..Transform::at([5.0, 0.0, 0.0]) });
        assert_vec3_near(playback.run_to(0.2).read_single_particle().position, position, 1e-4);
    }
}

#[test]
fn delay_and_time_scale_offset_and_scale_the_subsystem_clock() {
    let inner = Scene::layer("burst", "time: Float(0.1)", "velocity: Vec3(1, 0, 0), lifetime: Float(1.5)")
        .with_force("gravity", "");
    let inner = inner.set("move", "integrator: Choice(\"rk4\")");
    let scene = wrap_in_subsystem(
        &wrap_in_subsystem(&inner, "delay: Float(0.11), time_scale: Float(4)"),
        "delay: Float(0.205), time_scale: Float(0.5)",
    );
    let age = ((1.0 - 0.205) * 0.5 - 0.11) * 4.0 - 0.1;
    let mut playback = scene.simulate_to(1.0);
    assert_near(playback.read_single_particle().age, age, 1e-4);
    assert_vec3_near(playback.read_single_particle().position, [age, -0.5 * 9.81 * age * age, 0.0], 1e-3);
    playback.run_to(1.25);
    assert!(playback.read_counts()[0].died == 1 && !playback.runtime.is_alive(playback.instance));

    let stream =
        wrap_in_subsystem(&Scene::layer("rate", "per_second: Float(100)", ""), "time_scale: Float(2.5)");
    let counts = &stream.simulate_to(2.0).read_counts()[0];
    assert_eq!((counts.born, counts.alive, counts.dropped), (500, 100, 0));
}

#[test]
fn each_subsystem_has_its_own_spawners_parameters_and_transform() {
    let inner = Scene::layer("burst", "count: Param(\"count\")", "").with_parameter("count", Value::Int(1));
    let streaming = inner.clone().add_upstream("rate", "per_second: Float(20)", "dots.spawn");
    let scene = (1..=40).fold(Scene::default(), |scene, index| {
        let part = if index % 3 == 0 { &streaming } else { &inner };
        scene.with_subsystem(
            &format!("part{index}"),
            part,
            &format!("count: Int({index}), position: Vec3({index}, 0, 0)"),
        )
    });
    let playback = scene.simulate_to(0.5);
    for index in 1..=40 {
        let particles = playback.read_layer(&format!("part{index}/dots"));
        assert_eq!(particles.len(), index + if index % 3 == 0 { 10 } else { 0 }, "part {index}");
        particles
            .iter()
            .for_each(|particle| assert_vec3_near(particle.position, [index as f32, 0.0, 0.0], 1e-5));
    }
}

#[test]
fn subsystems_have_independent_seeds_unless_same_seed_is_set() {
    let inner = Scene::burst(20, "position: Random(Float(0), Float(1))");
    let layers = wrap_in_subsystem(&inner, "")
        .with_subsystem("twin", &inner, "")
        .with_subsystem("same", &inner, "same_seed: Bool(true)")
        .start()
        .read_layers();
    let reseeded = wrap_in_subsystem(&inner, "seed_offset: Int(1)").start().read_particles();
    assert!(layers[0] != layers[1] && layers[0] != reseeded && layers[2] == inner.start().read_particles());
}

#[test]
fn subsystem_parameters_accept_constants_ranges_and_outer_parameters() {
    let inner = Scene::layer("burst", "count: Param(\"fn. é\")", "size: Param(\"scale\")");
    let inner = inner.with_parameter("fn. é", Value::Int(3)).with_parameter("scale", Value::Float(0.5));
    assert_eq!(wrap_in_subsystem(&inner, "").start().read_particles().len(), 3);
    let scene = wrap_in_spawned_subsystem(
        &inner,
        "burst",
        "count: Int(40)",
        "fn_ é: Param(\"many\"), inner_scale: Random(Float(1), Float(2))",
    );
    let mut playback = scene.with_parameter("many", Value::Int(1)).start();
    let second = playback.runtime.spawn(playback.effect, Spawn::default());
    playback.runtime.set_parameter(second, "many", 50).unwrap();
    let particles = playback.run_to(0.1).read_particles();
    assert_eq!(particles.len(), 40 + 2000);
    let sizes: Vec<_> = particles.chunk_by(|a, b| a.size == b.size).map(|copy| copy[0].size).collect();
    assert!(sizes.len() == 80 && sizes.iter().all(|size| (1.0..2.0).contains(size)));
}

#[test]
fn parent_force_and_collider_apply_to_transformed_subsystem_instances() {
    for space in ["world", "local"] {
        let inner = Scene::burst(1, &format!("lifetime: Float(9), space: Choice(\"{space}\")"))
            .expose_input("wind", "move.forces")
            .expose_input("floor", "move.colliders");
        let intermediate = wrap_in_subsystem(&inner, "position: Vec3(1, 0, 0)")
            .expose_input("wind", "part.wind")
            .expose_input("floor", "part.floor");
        let scene = wrap_in_spawned_subsystem(
            &intermediate,
            "burst",
            "",
            "position: Vec3(0, 2, 0), rotation: Vec3(0, 0, 90), scale: Float(2)",
        )
        .add_upstream("gravity", "acceleration: Param(\"pull\")", "part.wind")
        .with_parameter("pull", Value::Vec3(0.0, -8.0, 0.0))
        .add_upstream("collider", "", "part.floor")
        .add_upstream("plane", "center: Vec3(0, 1, 0)", "collider.shape");
        let mut playback = scene.simulate_to(0.5);
        assert_vec3_near(playback.read_single_particle().velocity, [0.0, -4.0, 0.0], 1e-3);
        assert_vec3_near(playback.run_to(2.0).read_single_particle().position, [0.0, 1.0, 0.0], 1e-3);
    }
}

#[test]
fn spawns_events_and_particles_cross_subsystem_boundaries() {
    let inner = Scene::default()
        .node("dots", "emitter", "lifetime: Float(0.5)")
        .node("move", "simulate", "")
        .wire("dots", "move.particles");
    let inner = inner
        .add_downstream("move", "on_death", "")
        .expose_input("births", "dots.spawn")
        .expose_output("ends", "on_death.spawn")
        .expose_output("dots", "move.particles");
    let scene = wrap_in_spawned_subsystem(&inner, "burst", "count: Int(2)", "position: Vec3(7, 0, 0)")
        .node("three", "burst", "count: Param(\"n\")")
        .with_parameter("n", Value::Int(3))
        .wire("three", "part.births")
        .node("ash", "emitter", "")
        .add_downstream("ash", "simulate", "")
        .wire_ports("part.ends", "ash.spawn")
        .node("tint", "tint", "size: Param(\"n\")")
        .wire_ports("part.dots", "tint.particles")
        .add_downstream("tint", "on_birth", "")
        .with_layer("on_birth", "flash", "rest", "")
        .add_upstream("parent_attribute", "name: Choice(\"size\")", "flash.size");
    let playback = scene.simulate_to(0.75);
    let (ash, flash) = (playback.read_layer("ash"), playback.read_layer("flash"));
    assert_eq!((ash.len(), flash.len()), (6, 6));
    assert!(ash.iter().all(|particle| particle.position == Vec3::X * 7.0 && particle.instance == 0));
    assert_near(flash[0].size, 0.3, 1e-6);

    let from_outside = wrap_in_subsystem(&inner, "")
        .node("own", "burst", "")
        .with_layer("own", "first", "go", "lifetime: Float(0.1)")
        .add_downstream("go", "on_death", "")
        .wire("on_death", "part.births");
    assert_eq!(from_outside.simulate_to(0.2).read_layer_counts("part/dots").alive, 1);
    let diagnostic = &collect_diagnostics(&from_outside.add_upstream("burst", "", "part.spawn"))[0];
    assert_eq!(diagnostic.node, Some("part".into()));
    assert_diagnostic(diagnostic.innermost(), "dots", DiagnosticKind::AmbiguousEventTarget);
}

#[test]
fn each_event_spawns_a_subsystem_instance_with_its_own_clock() {
    let parents =
        Scene::burst(30, "lifetime: Random(Float(0.1), Float(0.4)), velocity: Random(Float(-5), Float(5))");
    let inner = Scene::layer("burst", "time: Float(0.2), count: Int(2)", "position: Vec3(0, 1, 0)");
    let scene = parents
        .add_downstream("move", "on_death", "")
        .with_subsystem("part", &inner, "delay: Float(0.05)")
        .wire("on_death", "part.spawn");
    let (parents, mut playback) = (scene.start().read_particles(), scene.simulate_to(1.0));
    let children = playback.read_layer("part/dots");
    for parent in parents {
        let lifetime = parent.lifetime.unwrap();
        let matching = children
            .iter()
            .filter(|child| child.position.distance(parent.velocity * lifetime + Vec3::Y) < 1e-4);
        assert_eq!(matching.filter(|child| (child.age - (0.75 - lifetime)).abs() < 1e-4).count(), 2);
    }
    playback.run_to(2.0);
    let copies = &playback.runtime.counts(playback.effect).unwrap().wait().unwrap().copies[0];
    assert!((copies.born, copies.alive) == (30, 0) && !playback.runtime.is_alive(playback.instance));
}

fn attach_to_projectile(inner: &Scene, values: &str) -> Scene {
    let parent = Scene::layer(
        "burst",
        "time: Float(0.105)",
        "velocity: Vec3(10, 0, 0), lifetime: Float(0.507), color: Color(1, 0, 0, 1)",
    );
    parent.with_subsystem("part", inner, values).wire("move", "part.rides_on")
}

#[test]
fn attached_subsystem_spawns_along_the_path_and_stops_with_its_parent() {
    for (kind, values) in [("rate", "per_second: Float(200)"), ("distance_rate", "per_metre: Float(20)")] {
        let scene = attach_to_projectile(&Scene::layer(kind, values, ""), "").add_upstream(
            "parent_attribute",
            "",
            "part.overall_tint",
        );
        let mut playback = scene.simulate_to(1.0);
        let trail = playback.read_layer("part/dots");
        assert_eq!(trail.len(), 101, "{kind}");
        for (particle, index) in trail.iter().zip(1..) {
            assert_vec3_near(particle.position, [0.05 * index as f32, 0.0, 0.0], 1e-3);
            assert_near(particle.age, 1.0 - 0.105 - 0.005 * index as f32, 1e-4);
            assert_eq!(particle.color, Vec4::new(1.0, 0.0, 0.0, 1.0));
        }
        assert_eq!(playback.run_to(1.9).read_layer_counts("part/dots").died, 101);
        assert!(!playback.runtime.is_alive(playback.instance));
    }
}

#[test]
fn endless_particle_in_attached_subsystem_follows_and_dies_with_its_parent() {
    let inner =
        Scene::burst(1, "lifetime: Choice(\"endless\"), space: Choice(\"local\"), position: Vec3(0, 1, 0)");
    let mut playback = attach_to_projectile(&inner, "align_to: Choice(\"velocity\")").simulate_to(0.5);
    assert_vec3_near(playback.read_layer("part/dots")[0].position, [10.0 * 0.395 + 1.0, 0.0, 0.0], 1e-3);
    assert_eq!(playback.run_to(0.65).read_layer_counts("part/dots").died, 1);
    playback.run_to(1.0);
    assert!(!playback.runtime.is_alive(playback.instance));
}

fn create_three_layers() -> Scene {
    let sparks = Scene::layer(
        "rate",
        "per_second: Float(20), duration: Float(0.3)",
        "lifetime: Random(Float(0.1), Float(0.2)), radial_speed: Float(1)",
    );
    sparks
        .add_downstream("move", "on_death", "")
        .with_layer("on_death", "smoke", "rise", "lifetime: Float(0.2)")
        .node("once", "burst", "")
        .with_layer("once", "flash", "stay", "lifetime: Float(0.5)")
}

#[test]
fn dispatch_count_is_independent_of_subsystem_instance_count() {
    let count_dispatches = |copies: u64| {
        let playback =
            wrap_in_spawned_subsystem(&create_three_layers(), "burst", &format!("count: Int({copies})"), "")
                .simulate_to(0.3);
        assert_eq!(playback.read_layer_counts("part/flash").alive, copies);
        assert!(playback.read_counts().iter().all(|layer| layer.alive >= copies && layer.dropped == 0));
        playback.runtime.dispatches()
    };
    assert_eq!(count_dispatches(1), count_dispatches(1000));
    let unspawned = wrap_in_subsystem(&wrap_in_subsystem(&create_three_layers(), ""), "")
        .simulate_to(0.3)
        .runtime
        .dispatches();
    assert_eq!(unspawned, create_three_layers().simulate_to(0.3).runtime.dispatches());
}

fn create_nested_scene() -> Scene {
    let debris = Scene::burst(3, "radial_speed: Float(2), lifetime: Random(Float(0.1), Float(0.3))")
        .with_subsystem("smoke", &create_three_layers(), "")
        .wire("move", "smoke.rides_on");
    Scene::layer("rate", "per_second: Float(9)", "lifetime: Float(0.2), radial_speed: Float(3)")
        .add_downstream("move", "on_death", "")
        .with_subsystem("blast", &debris, "")
        .wire("on_death", "blast.spawn")
}

#[test]
fn nested_subsystems_are_independent_of_frame_rate_prewarm_and_other_instances() {
    let isolated = create_nested_scene().simulate_to(1.5).read_layers();
    assert!(isolated.iter().all(|layer| !layer.is_empty()));
    for fps in [7.5, 144.0] {
        let mut playback = create_nested_scene().start();
        playback.play_to(1.5, fps, |_| {});
        assert!(
            playback.read_layers() == isolated
                && playback.read_counts().iter().all(|layer| layer.dropped == 0)
        );
    }
    assert!(
        create_nested_scene().edit_effect(|effect| effect.prewarm = 1.0).simulate_to(0.5).read_layers()
            == isolated
    );

    let mut with_others = create_nested_scene().edit_effect(|effect| effect.prewarm = 0.5).start();
    let mut others = Vec::new();
    for frame in 0..60 {
        others.extend(
            (frame % 7 == 0)
                .then(|| with_others.runtime.spawn(with_others.effect, Spawn::at([100.0, 0.0, 0.0]))),
        );
        if frame % 11 == 10 {
            with_others.runtime.kill(others.remove(0));
        }
        with_others.runtime.update(STEP_DURATION);
    }
    let get_sorted_keys = |layer: Vec<faisca::runtime::Particle>| {
        let mut keys: Vec<_> = layer
            .iter()
            .filter(|particle| particle.position.x < 50.0)
            .map(|particle| (particle.position.to_array().map(f32::to_bits), particle.id))
            .collect();
        keys.sort();
        keys
    };
    assert!(
        with_others
            .read_layers()
            .into_iter()
            .map(get_sorted_keys)
            .eq(isolated.into_iter().map(get_sorted_keys))
    );
}

#[test]
fn stop_ends_endless_subsystem_instances_and_lets_finite_ones_finish() {
    let endless = Scene::layer("rate", "per_second: Float(100)", "lifetime: Float(0.2)");
    let late = Scene::layer("burst", "time: Float(1)", "lifetime: Float(0.2)");
    let mut playback = wrap_in_spawned_subsystem(&endless, "burst", "", "")
        .with_subsystem("late", &late, "")
        .wire("burst", "late.spawn")
        .simulate_to(0.5);
    playback.runtime.stop(playback.instance);
    (0..8).for_each(|_| playback.runtime.update(Duration::from_millis(250)));
    assert_eq!(
        (playback.read_layer_counts("part/dots").died, playback.read_layer_counts("late/dots").died),
        (50, 1)
    );
    assert!(!playback.runtime.is_alive(playback.instance));
}

#[test]
fn subsystem_instances_above_max_copies_are_dropped_and_counted() {
    let playback =
        wrap_in_spawned_subsystem(&Scene::burst(2, ""), "burst", "count: Int(100)", "max_copies: Int(10)")
            .simulate_to(0.1);
    let counts = playback.runtime.counts(playback.effect).unwrap().wait().unwrap();
    assert_eq!((counts.copies[0].alive, counts.copies[0].dropped, counts.layers[0].alive), (10, 90, 20));
}

#[test]
fn random_nested_subsystems_drop_nothing() {
    let mut rng = fastrand::Rng::with_seed(11);
    let base = create_nested_scene().set("spawn", "duration: Float(1)");
    for _ in 0..10 {
        let mut generate_float = |max: f32| format!("Float({})", 0.05 + rng.f32() * max);
        let leaf = create_three_layers().set(
            "spawn",
            &format!(
                "per_second: {}, start: {}, duration: {}",
                generate_float(90.0),
                generate_float(0.2),
                generate_float(0.5)
            ),
        );
        let debris =
            Scene::burst(3, &format!("lifetime: Random({}, {})", generate_float(0.5), generate_float(0.5)));
        let debris = debris.with_subsystem(
            "smoke",
            &leaf,
            &format!("time_scale: {}, delay: Random(Float(0), {})", generate_float(3.0), generate_float(0.2)),
        );
        let debris = debris.wire("move", "smoke.rides_on");
        let scene = (base.clone().edit_effect(|effect| {
            effect.set_value(&"blast".into(), "effect", Some(Value::Effect(debris.0.into())))
        }))
        .set("spawn", &format!("per_second: {}", generate_float(60.0)))
        .set(
            "blast",
            &format!("time_scale: {}, delay: Random(Float(0), {})", generate_float(2.0), generate_float(0.5)),
        );
        let playback = scene.simulate_to(2.0);
        let counts = playback.runtime.counts(playback.effect).unwrap().wait().unwrap();
        assert!(
            counts.layers.iter().chain(&counts.copies).all(|layer| layer.dropped == 0),
            "{counts:?}\n{}",
            scene.0.to_ron()
        );
    }
}

#[test]
fn stop_cue_reaches_running_subsystem_instances() {
    let scene = Scene::burst(1, "lifetime: Float(9)")
        .with_subsystem("part", &Scene::layer("rate", "", ""), "")
        .wire("move", "part.rides_on");
    assert_eq!(
        scene
            .with_sequence("(1.05, Stop(\"part\"))", "")
            .simulate_to(3.0)
            .read_layer_counts("part/dots")
            .born,
        10
    );
}
