use faisca::document::DiagnosticKind;
use faisca::glam::{EulerRot, Quat, Vec3};
use faisca::preview::Playback;
use faisca::runtime::{Particle, Spawn};

use crate::compiler::collect_diagnostics;
use crate::support::*;

const ENDLESS_LIFETIME: &str = "lifetime: Choice(\"endless\")";
const BOX_BODY: &str = "body: Choice(\"box\")";

/// Creates one rigid body of size 0.2 m under gravity.
fn create_falling_body(emitter_values: &str, body_values: &str) -> Scene {
    let scene = Scene::burst(1, &format!("{ENDLESS_LIFETIME}, size: Float(0.2)")).set("dots", emitter_values);
    scene.with_solver("rigid_bodies", body_values).with_force("gravity", "")
}

pub fn get_rotation(particle: &Particle) -> Quat {
    let [x, y, z] = particle.rotation.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Returns the penetration depth of the cubes `a` and `b`, by the separating axis theorem.
fn compute_penetration(a: &Particle, b: &Particle) -> f32 {
    let [axes_a, axes_b] = [a, b].map(|particle| Vec3::AXES.map(|axis| get_rotation(particle) * axis));
    let cross_axes = axes_a
        .into_iter()
        .flat_map(|axis_a| axes_b.map(|axis_b| axis_a.cross(axis_b)))
        .filter(|axis| axis.length() > 1e-3);
    let project_extent = |axes: [Vec3; 3], size: f32, direction: Vec3| {
        axes.iter().map(|axis| axis.dot(direction).abs()).sum::<f32>() * size / 2.0
    };
    let compute_depth = |direction: Vec3| {
        project_extent(axes_a, a.size, direction) + project_extent(axes_b, b.size, direction)
            - (a.position - b.position).dot(direction).abs()
    };
    axes_a
        .into_iter()
        .chain(axes_b)
        .chain(cross_axes.map(Vec3::normalize))
        .map(compute_depth)
        .fold(f32::MAX, f32::min)
}

#[test]
fn five_hundred_bodies_stack_in_a_container_and_sleep() {
    for body in ["sphere", "box"] {
        let scene = Scene::layer(
            "rate",
            "per_second: Float(125), duration: Float(4)",
            &format!("{ENDLESS_LIFETIME}, size: Float(0.2)"),
        );
        let scene =
            scene.add_upstream("rectangle", "center: Vec3(0, 2.8, 0), size: Vec2(1.6, 1.6)", "dots.shape");
        let scene =
            scene.with_solver("rigid_bodies", &format!("body: Choice({body:?})")).with_force("gravity", "");
        let mut playback = scene.with_box_container([2.0, 4.0, 2.0]).start();
        let particles = playback.run_to(14.0).read_particles();
        assert!(
            particles.len() == 500 && particles.iter().all(|particle| particle.velocity == Vec3::ZERO),
            "{body}"
        );
        assert!(
            playback
                .run_to(14.5)
                .read_particles()
                .iter()
                .zip(&particles)
                .all(|(later, earlier)| later.position == earlier.position)
        );
        for (index, particle) in particles.iter().enumerate() {
            assert!(
                particle.position.x.abs().max(particle.position.z.abs()) < 0.905
                    && particle.position.y > 0.095,
                "{particle:?}"
            );
            for other in
                particles[..index].iter().filter(|other| other.position.distance(particle.position) < 0.4)
            {
                let depth = if body == "box" {
                    compute_penetration(particle, other)
                } else {
                    0.2 - other.position.distance(particle.position)
                };
                assert!(depth < 0.01, "{body}: {depth}");
            }
        }
    }
}

#[test]
fn birth_nodes_forces_and_updates_apply_to_bodies() {
    let launched = create_falling_body("", "")
        .with_birth_node("cone_velocity", "speed: Float(5), angle: Float(0)")
        .simulate_to(1.0)
        .read_single_particle();
    assert_vec3_near(launched.velocity, [0.0, 5.0 - 9.81, 0.0], 1e-3);
    assert_vec3_near(launched.position, [0.0, 5.0 - 9.81 / 2.0, 0.0], 0.03);
    assert_vec3_near(
        create_falling_body("", "")
            .with_force("drag", "linear: Float(500)")
            .simulate_to(0.5)
            .read_single_particle()
            .velocity,
        [0.0, -9.81 / 500.0, 0.0],
        1e-4,
    );
    let after_impulse = create_falling_body("mass: Float(2)", "")
        .add_downstream("move", "impulse", "impulse: Vec3(6, 0, 0), age: Float(0.5)")
        .simulate_to(1.0)
        .read_single_particle();
    assert_vec3_near(after_impulse.position.with_y(0.0), [1.5, 0.0, 0.0], 1e-3);
}

#[test]
fn spinning_body_rotates_about_its_axis_through_gimbal_lock() {
    for axis in [Vec3::Y, Vec3::new(1.0, 2.0, -2.0) / 3.0] {
        let Vec3 { x, y, z } = axis * 180.0;
        let mut playback =
            create_falling_body(&format!("spin: Vec3({x}, {y}, {z})"), "spin_damping: Float(0)").start();
        for time in [0.25, 0.5, 1.25] {
            let expected = Quat::from_axis_angle(axis, std::f32::consts::PI * time as f32);
            assert!(
                get_rotation(&playback.run_to(time).read_single_particle()).angle_between(expected) < 0.005
            );
        }
    }
}

#[test]
fn sphere_bounces_by_restitution_and_box_slides_by_friction() {
    let mut playback = create_falling_body("position: Vec3(0, 1.1, 0)", "restitution: Float(0.5)")
        .with_collider("plane", "", "")
        .start();
    let apex = (30..60)
        .map(|step| playback.run_to(f64::from(step) / 60.0).read_single_particle().position.y)
        .fold(0.0, f32::max);
    assert_near(apex - 0.1, 0.25, 0.035);
    let sliding = create_falling_body(
        "position: Vec3(0, 0.1, 0), velocity: Vec3(3, 0, 0)",
        &format!("{BOX_BODY}, friction: Float(0.3)"),
    );
    assert_near(
        sliding.with_collider("plane", "", "").simulate_to(2.0).read_single_particle().position.x,
        9.0 / (2.0 * 0.3 * 9.81),
        0.08,
    );
}

#[test]
fn bodies_rest_on_every_shape_and_inside_containers() {
    let files = crate::assets::AssetDirectory::new();
    let cube = format!("mesh: {}", files.write_cube());
    let solids = [
        ("box", "", 0.5),
        ("sphere", "radius: Float(30), center: Vec3(0, -30, 0)", 0.0),
        ("plane", "", 0.0),
        ("capsule", "radius: Float(0.5), height: Float(4), rotation: Vec3(90, 0, 0)", 0.5),
        ("cylinder", "", 0.5),
        ("cone", "top_radius: Float(0.3)", 0.5),
        ("disc", "", 0.0),
        ("rectangle", "", 0.0),
        ("ring", "center: Vec3(0.75, 0, 0)", 0.0),
        ("hemisphere", "rotation: Vec3(180, 0, 0)", 0.0),
        ("torus", "radius: Float(0.1), tube_radius: Float(0.04)", 0.04),
        ("mesh_shape", &cube, 1.0),
    ];
    let containers = [
        ("box", "", -0.5),
        ("cylinder", "", -0.5),
        ("cone", "center: Vec3(0, 1, 0), height: Float(3)", -0.5),
        ("hemisphere", "radius: Float(2)", 0.0),
        ("sphere", "radius: Float(3)", -3.0),
    ];
    let cases =
        solids.iter().map(|solid| (solid, false)).chain(containers.iter().map(|container| (container, true)));
    for (&(shape, values, top), inside) in cases {
        let scene = create_falling_body(&format!("position: Vec3(0, {}, 0)", top + 0.5), BOX_BODY)
            .with_collider(shape, values, &format!("inside: Bool({inside})"));
        let height = scene.simulate_to(1.0).read_single_particle().position.y;
        assert!((height - 0.1 - top).abs() < 0.02, "{shape}, inside {inside}: {height}");
    }
}

#[test]
fn fast_body_does_not_tunnel_and_moving_collider_pushes_a_body() {
    let scene = create_falling_body("velocity: Vec3(100, 0, 0)", "").with_collider(
        "box",
        "center: Vec3(5, 0, 0), size: Vec3(0.01, 9, 9)",
        "",
    );
    assert!(scene.simulate_to(0.3).read_single_particle().position.x < 4.91);
    let scene = create_falling_body("position: Vec3(1, 0, 0)", "")
        .set("gravity", "acceleration: Vec3(0, 0, 0)")
        .with_collider("box", "", "");
    let scene = scene.add_upstream("expression", "expression: Text(\"vec3f(time, 0.0, 0.0)\")", "box.center");
    assert_near(scene.simulate_to(2.0).read_single_particle().position.x, 2.6, 0.03);
}

#[test]
fn fast_body_sticks_to_a_plane_and_emits_its_event_at_the_contact() {
    let scene = create_falling_body("position: Vec3(0, 1, 0), velocity: Vec3(0, -40, 0)", "").with_collider(
        "plane",
        "",
        "stick: Bool(true)",
    );
    let playback = scene
        .add_downstream("move", "on_collision", "")
        .with_layer("on_collision", "marks", "stay", "")
        .simulate_to(0.5);
    assert_vec3_near(playback.read_single_particle().position, [0.0, 0.1, 0.0], 0.012);
    assert_vec3_near(playback.read_layer("marks")[0].position, Vec3::ZERO, 0.002);
}

#[test]
fn coincident_spheres_separate_without_exploding() {
    let scene = create_falling_body("position: Vec3(0, 0.1, 0)", "")
        .set("spawn", "count: Int(30)")
        .with_collider("plane", "", "");
    assert_eq!(compute_fraction(&scene.simulate_to(1.5).read_particles(), |position| position.y < 0.5), 1.0);
}

#[test]
fn mesh_body_is_the_convex_hull_of_its_model() {
    let scene = create_falling_body(
        "position: Vec3(0, 0.5, 0), scale: Vec3(3, 1, 3)",
        "body: Choice(\"mesh\"), mesh: Choice(\"cone\")",
    );
    let scene = scene.with_collider("plane", "", "").node("later", "burst", "time: Float(1)");
    let scene = scene
        .with_layer("later", "drop", "fall", "position: Vec3(0.15, 0.5, 0), lifetime: Float(9)")
        .wire("gravity", "fall.forces");
    let playback =
        scene.add_upstream("body_collider", "stick: Bool(true)", "fall.colliders").simulate_to(1.5);
    assert_near(playback.read_layer("dots")[0].position.y, 0.1, 0.005);
    assert_near(playback.read_layer("drop")[0].position.y, 0.1, 0.015);
}

#[test]
fn body_layers_collide_with_each_other_but_only_with_their_own_colliders() {
    let get_upper_height = |position: &str| {
        let scene = create_falling_body("position: Vec3(0, 0.1, 0)", BOX_BODY).with_collider("plane", "", "");
        let scene = scene
            .node("upper", "emitter", &format!("{ENDLESS_LIFETIME}, position: {position}"))
            .wire("spawn", "upper.spawn");
        scene
            .add_downstream("upper", "rigid_bodies", BOX_BODY)
            .wire("gravity", "rigid_bodies.forces")
            .simulate_to(1.0)
            .read_layer("upper")[0]
            .position
            .y
    };
    assert_near(get_upper_height("Vec3(0, 0.5, 0)"), 0.25, 0.005);
    assert!(get_upper_height("Vec3(1, 0.5, 0)") < -4.0);
}

#[test]
fn body_impact_emits_an_event_and_collider_can_kill_or_stick() {
    for body in ["", BOX_BODY] {
        let scene = create_falling_body("position: Vec3(2, 1.1, 0)", body)
            .with_collider("plane", "", "")
            .add_downstream("move", "on_collision", "");
        let scene = scene.with_layer("on_collision", "marks", "stay", "lifetime: Float(9)").add_upstream(
            "event_speed",
            "",
            "marks.size",
        );
        let marks = scene.simulate_to(2.0).read_layer("marks");
        assert_eq!(marks.len(), 1, "{marks:?}");
        assert_vec3_near(marks[0].position, [2.0, 0.0, 0.0], if body == BOX_BODY { 0.15 } else { 0.01 });
        assert_near(marks[0].size, (2.0_f32 * 9.81).sqrt(), 0.2);
    }
    let launched = create_falling_body("position: Vec3(0, 1, 0), velocity: Vec3(2, 0, 0)", "");
    assert_eq!(
        launched
            .clone()
            .with_collider("plane", "", "kill: Bool(true)")
            .simulate_to(0.6)
            .read_layer_counts("dots")
            .died,
        1
    );
    assert_near(
        launched
            .with_collider("plane", "", "stick: Bool(true)")
            .simulate_to(2.0)
            .read_single_particle()
            .position
            .x,
        2.0 * (1.8_f32 / 9.81).sqrt(),
        0.08,
    );
}

#[test]
fn dead_bodies_are_removed_and_their_memory_is_reused() {
    let scene =
        Scene::layer("rate", "per_second: Float(2)", "position: Vec3(0, 0.3, 0), lifetime: Float(0.45)");
    let mut playback = scene
        .with_solver("rigid_bodies", BOX_BODY)
        .with_force("gravity", "")
        .with_collider("plane", "", "")
        .simulate_to(1.0);
    let get_bytes = |playback: &Playback| playback.runtime.checkpoint_bytes(playback.effect);
    playback.run_to(1.9);
    let early_bytes = get_bytes(&playback);
    assert_near(playback.run_to(9.9).read_single_particle().position.y, 0.05, 0.005);
    assert_eq!(get_bytes(&playback), early_bytes);
}

#[test]
fn free_particles_collide_with_each_of_many_bodies() {
    let scene = Scene::default()
        .node("dots", "fluid_block", "size: Vec3(8, 0.4, 8), spacing: Float(0.4)")
        .node("move", "rigid_bodies", "");
    let scene = scene
        .wire("dots", "move.particles")
        .with_birth_node("set_at_birth", "name: Choice(\"size\"), value: Float(0.3)");
    let scene = scene.node("once", "burst", "count: Int(4000), time: Float(0.1)");
    let scene = scene.with_layer("once", "rain", "fall", "velocity: Vec3(0, -30, 0), lifetime: Float(9)");
    let scene = scene.add_upstream("rectangle", "center: Vec3(0, 2, 0), size: Vec2(8, 8)", "rain.shape");
    let playback =
        scene.add_upstream("body_collider", "stick: Bool(true)", "fall.colliders").simulate_to(0.4);
    let spheres = playback.read_layer("dots");
    for particle in playback.read_layer("rain") {
        let find_min_distance = |metric: &dyn Fn(Vec3) -> f32| {
            spheres.iter().map(|sphere| metric(sphere.position - particle.position)).fold(f32::MAX, f32::min)
        };
        if find_min_distance(&|offset| offset.with_y(0.0).length()) < 0.149 {
            assert_near(find_min_distance(&Vec3::length), 0.15, 1e-3);
        } else {
            assert!(particle.position.y < -5.0 || find_min_distance(&Vec3::length) < 0.151);
        }
    }
}

#[test]
fn bodies_are_unaffected_by_another_instance_and_its_prewarm() {
    let scene = Scene::layer(
        "rate",
        "per_second: Float(60)",
        "position: Vec3(0, 1, 0), lifetime: Random(Float(0.3), Float(2)), radial_speed: Float(1)",
    );
    let scene = scene
        .with_solver("rigid_bodies", BOX_BODY)
        .with_force("gravity", "")
        .with_box_container([0.6, 3.0, 0.6]);
    let prewarmed = scene.clone().edit_effect(|effect| effect.prewarm = 0.5);
    let mut playback = prewarmed.simulate_to(0.3);
    playback.runtime.spawn(playback.effect, Spawn::default());
    assert!(
        playback
            .run_to(1.5)
            .read_particles()
            .into_iter()
            .filter(|particle| particle.instance == 0)
            .eq(scene.simulate_to(2.0).read_particles())
    );
}

#[test]
fn each_subsystem_instance_has_its_own_bodies_and_colliders() {
    let inner = create_falling_body("position: Vec3(0, 0.5, 0), lifetime: Float(5)", BOX_BODY)
        .with_collider("plane", "", "");
    let scene = Scene::burst(3, "lifetime: Float(0.1), fill: Choice(\"even_volume\")").add_upstream(
        "line",
        "length: Float(3), rotation: Vec3(0, 0, 90)",
        "dots.shape",
    );
    let scene = scene
        .add_downstream("move", "on_death", "")
        .with_subsystem("pile", &inner, "")
        .wire("on_death", "pile.spawn");
    let mut heights: Vec<_> =
        scene.simulate_to(1.5).read_layer("pile/dots").iter().map(|particle| particle.position.y).collect();
    heights.sort_by(f32::total_cmp);
    assert_vec3_near(Vec3::from_slice(&heights), [-0.9, 0.1, 1.1], 0.01);
}

#[test]
fn unusable_body_colliders_give_diagnostics() {
    let scene = create_falling_body("", "").add_upstream("depth_collider", "", "move.colliders");
    let expected = DiagnosticKind::UnsupportedBodyCollider { kind: "depth_collider".into() };
    assert_eq!(collect_diagnostics(&scene)[0].kind, expected);
    let scene = Scene::burst(1, "").add_upstream("body_collider", "", "move.colliders");
    assert_diagnostic(&collect_diagnostics(&scene)[0], "body_collider", DiagnosticKind::MissingRigidBodies);
}
