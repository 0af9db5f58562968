use std::time::Duration;

use faisca::glam::{Quat, Vec3};
use faisca::preview::Look;
use faisca::runtime::{Spawn, Transform};

use crate::support::*;

#[test]
fn rate_follows_its_curve() {
    let counts = Scene::layer("rate", "per_second: Curve([(0, 0), (2, 1000), (3, 0)])", "")
        .simulate_to(4.0)
        .read_counts();
    assert!((1499..=1500).contains(&counts[0].born) && counts[0].dropped == 0, "{counts:?}");
}

#[test]
fn bursts_repeat_at_their_interval() {
    let scene = Scene::layer(
        "burst",
        "count: Int(2), time: Float(0.1), times: Int(3), interval: Float(0.21)",
        "lifetime: Float(5)",
    );
    let particles = scene.simulate_to(2.0).read_particles();
    assert_eq!(particles.len(), 6);
    particles
        .iter()
        .for_each(|particle| assert_near(particle.age, 1.9 - 0.21 * (particle.id / 2) as f32, 1e-5));
    let counts = scene.set("spawn", "times: Int(0), interval: Float(0.1)").simulate_to(7.0).read_counts();
    assert_eq!((counts[0].born, counts[0].dropped), (140, 0));
}

#[test]
fn looping_effect_restarts_its_spawners() {
    let scene = Scene::burst(10, "lifetime: Float(2.2)").add_upstream(
        "rate",
        "per_second: Float(100), start: Float(0.1), duration: Float(0.2)",
        "dots.spawn",
    );
    let mut playback = scene.edit_effect(|effect| effect.loop_length = 0.5).start();
    let counts = playback.run_to(4.9).read_counts();
    assert_eq!((counts[0].born, counts[0].dropped), (300, 0));
    assert!(playback.runtime.is_spawning(playback.instance));
}

#[test]
fn distance_rate_spaces_births_evenly_along_the_path() {
    let mut playback =
        Scene::layer("distance_rate", "per_metre: Float(4)", "lifetime: Float(9)").simulate_to(0.5);
    for step in 1..=60 {
        playback
            .runtime
            .set_transform(playback.instance, Transform::at([10.1 * (step as f32 / 60.0).powi(2), 0.0, 0.0]));
        playback.runtime.update(STEP_DURATION);
    }
    let particles = playback.read_particles();
    assert_eq!(particles.len(), 40);
    particles
        .iter()
        .for_each(|particle| assert_near(particle.position.x, (particle.id + 1) as f32 / 4.0, 1e-3));
}

#[test]
fn rate_pauses_per_instance_at_max_alive_without_drops() {
    let mut playback = Scene::layer("rate", "per_second: Float(600)", "max_alive: Int(25)").simulate_to(0.5);
    playback.runtime.spawn(playback.effect, Spawn::default());
    let particles = playback.run_to(0.9).read_particles();
    assert_eq!(
        [0, 1].map(|instance| particles.iter().filter(|particle| particle.instance == instance).count()),
        [25, 25]
    );
    let counts = playback.run_to(1.3).read_counts();
    assert_eq!((counts[0].born, counts[0].alive, counts[0].dropped), (75, 50, 0));
}

#[test]
fn prewarm_equals_playback_and_does_not_affect_other_instances() {
    let scene = Scene::from_ron(FOUNTAIN_PRESET);
    let mut prewarmed = scene.clone().edit_effect(|effect| effect.prewarm = 5.0).start();
    assert!(prewarmed.read_layers() == scene.simulate_to(5.0).read_layers());
    prewarmed.run_to(0.5);
    prewarmed.runtime.spawn(prewarmed.effect, Spawn::default().with_seed(0));
    let mut particles = prewarmed.run_to(1.0).read_particles();
    let mut second_instance =
        particles.split_off(particles.partition_point(|particle| particle.instance == 0));
    second_instance.iter_mut().for_each(|particle| particle.instance = 0);
    assert!(
        particles == scene.simulate_to(6.0).read_particles()
            && second_instance == scene.simulate_to(5.5).read_particles()
    );
}

#[test]
fn ten_minute_prewarm_completes() {
    let scene = Scene::layer("rate", "per_second: Float(1)", "")
        .edit_effect(|effect| (effect.prewarm, effect.step_rate) = (600.0, 10));
    assert_eq!(scene.start().read_counts()[0].born, 600);
}

#[test]
fn births_noise_and_waves_keep_their_precision_after_two_weeks() {
    let scene = Scene::layer("rate", "per_second: Float(600)", "lifetime: Float(9)").add_upstream(
        "noise",
        "speed: Float(0.7)",
        "dots.position",
    );
    let scene =
        scene.add_upstream("wave", "frequency: Float(0.25), shape: Choice(\"sawtooth\")", "dots.size");
    // The second start time crosses the wraparound of `time` at 4,096 s.
    for seconds in [0, 4096 * 295 - 1, 14 * 86_400] {
        let mut playback = scene.start();
        playback.runtime.kill(playback.instance);
        playback.instance = playback
            .runtime
            .spawn(playback.effect, Spawn { clock: Duration::from_secs(seconds), ..Spawn::default() });
        let particles = playback.run_to(2.0).read_particles();
        assert!(particles.len() >= 1200 && particles[0].position.distance(particles[1000].position) > 0.05);
        for triple in particles.windows(3) {
            assert_near(triple[0].age - triple[1].age, 1.0 / 600.0, 1e-6);
            assert_vec3_near(triple[0].position + triple[2].position, triple[1].position * 2.0, 3e-4);
            assert_near((triple[1].size - triple[0].size).rem_euclid(1.0), 0.25 / 600.0, 4e-5);
        }
    }
}

#[test]
fn cone_and_tangent_velocities_have_the_specified_direction() {
    let cone = Scene::burst(100_000, "")
        .with_birth_node("cone_velocity", "speed: Float(3), angle: Float(60), direction: Vec3(2, 0, 0)")
        .start()
        .read_particles();
    assert!(
        cone.iter()
            .all(|particle| (particle.velocity.length() - 3.0).abs() < 1e-3 && particle.velocity.x > 1.499)
    );
    assert_near(compute_mean(&cone, |particle| particle.velocity.x), 2.25, 0.007);

    let ring = Scene::burst(50, "fill: Choice(\"surface\"), radial_speed: Float(3)").add_upstream(
        "ring",
        "center: Vec3(5, 0, 0)",
        "dots.shape",
    );
    for particle in ring.with_birth_node("tangent_velocity", "speed: Float(2)").start().read_particles() {
        let outward = particle.position - Vec3::X * 5.0;
        assert_vec3_near(particle.velocity, outward * 3.0 + Vec3::Y.cross(outward) * 2.0, 1e-3);
    }
}

#[test]
fn local_space_layer_follows_its_instance_with_world_space_gravity() {
    let scene = Scene::burst(1, "lifetime: Float(1), position: Vec3(1, 0, 0), space: Choice(\"local\")")
        .with_force("gravity", "acceleration: Vec3(0, -1, 0)");
    let mut playback = scene
        .add_downstream("move", "on_death", "")
        .with_layer("on_death", "children", "fly", "inherit_velocity: Float(1)")
        .start();
    playback.runtime.teleport(
        playback.instance,
        Transform {
            translation: Vec3::X * 10.0,
            rotation: Quat::from_rotation_z(90f32.to_radians()),
            scale: 2.0,
        },
    );
    let particle = playback.run_to(0.5).read_single_particle();
    assert_vec3_near(particle.position, [10.0, 1.75, 0.0], 0.01);
    assert_vec3_near(particle.velocity, [0.0, -1.0, 0.0], 1e-4);
    assert_vec3_near(playback.run_to(1.5).read_layers()[1][0].position, [10.0, 0.0, 0.0], 0.02);
}

#[test]
fn spin_and_over_life_nodes_modify_rotation_color_and_size() {
    let spinning = Scene::burst(
        1,
        "lifetime: Float(2), rotation: Vec3(0, 0, 10), spin: Vec3(0, 0, 100), velocity: Vec3(5, 0, 0)",
    );
    let read_after_one_second = |kind, values| {
        spinning.clone().add_downstream("move", kind, values).simulate_to(1.0).read_single_particle()
    };
    assert_near(read_after_one_second("rotation_over_life", "").rotation.z, 155.0, 1e-2);
    assert_near(
        read_after_one_second("spin_over_life", "curve: Curve([(0, 1), (0.25, 0)])").rotation.z,
        35.0,
        1e-2,
    );
    assert_near(
        read_after_one_second("set_attribute", "name: Choice(\"spin\"), value: Float(0)").rotation.z,
        10.0 + 100.0 / 60.0,
        1e-2,
    );
    assert_near(
        read_after_one_second("alpha_over_life", "curve: Curve([(0, 1), (1, 0)])").color.w,
        0.5,
        1e-5,
    );
    assert_near(read_after_one_second("size_by_speed", "curve: Curve([(0, 0), (1, 4)])").size, 0.2, 1e-5);
    assert_near(read_after_one_second("color_by_speed", "gradient: Gradient([(0, (0, 0, 0, 1)), (1, (2, 0, 0, 1))]), slowest: Float(4), fastest: Float(8)").color.x, 0.5, 1e-5);
}

#[test]
fn sprite_is_scaled_and_rotated_counterclockwise() {
    let scene = Scene::burst(1, "size: Float(0.2), scale: Vec3(8, 1, 1), rotation: Vec3(0, 0, 45)")
        .add_downstream("move", "sprite", "texture: Choice(\"none\")");
    let image = scene.create_render_harness([100, 100]).render_image(Look::PLAIN);
    assert_eq!(
        [(75, 25), (25, 75), (25, 25), (80, 19)].map(|pixel_position| image[pixel_position][0]),
        [255, 255, 0, 0]
    );
    assert_near(image.pixels().filter(|pixel| pixel[0] > 0).count() as f32, 800.0, 60.0);
}

#[test]
fn repeated_bursts_are_neither_duplicated_nor_dropped_at_the_loop_boundary() {
    for (interval, born) in [(0.5, 11), (0.95, 11), (0.4, 16)] {
        let scene = Scene::layer(
            "burst",
            &format!("count: Int(1000), times: Int(0), interval: Float({interval})"),
            "lifetime: Float(0.2)",
        );
        let counts = scene.edit_effect(|effect| effect.loop_length = 1.0).simulate_to(5.3).read_counts();
        assert_eq!((counts[0].born, counts[0].dropped), (1000 * born, 0), "every {interval} s");
    }
}
