use faisca::document::Value;
use faisca::glam::Vec3;
use faisca::preview::Preview;
use faisca::runtime::Transform;

use crate::support::*;

#[test]
fn fast_particles_do_not_tunnel_through_a_thin_wall() {
    let scene =
        Scene::burst(1000, "lifetime: Float(20), velocity: Random(Vec3(90, -9, -9), Vec3(110, 9, 9))");
    for particle in scene
        .with_collider("box", "center: Vec3(5.005, 0, 0), size: Vec3(0.01, 99, 99)", "")
        .simulate_to(0.5)
        .read_particles()
    {
        assert_near(particle.position.x, 4.9995, 0.0005);
    }
}

#[test]
fn particle_bounces_by_restitution_and_comes_to_rest() {
    let scene = Scene::burst(1, "lifetime: Float(20), position: Vec3(0, 1, 0)").add_upstream(
        "gravity",
        "",
        "move.forces",
    );
    let mut scene = scene.with_collider("plane", "", "restitution: Float(0.5)");
    scene.0.step_rate = 240;
    let mut playback = scene.start();
    let apex = (120..200)
        .map(|step| playback.run_to(f64::from(step) / 240.0).read_single_particle().position.y)
        .fold(0.0, f32::max);
    assert_near(apex, 0.25, 0.0125);
    let rest_position = playback.run_to(3.0).read_single_particle().position;
    assert_vec3_near(rest_position, [0.0; 3], 1e-3);
    assert_vec3_near(playback.run_to(6.0).read_single_particle().position, rest_position, 1e-4);
}

#[test]
fn sliding_distance_follows_coulomb_friction() {
    let scene = Scene::burst(1, "lifetime: Float(20), velocity: Vec3(5, 0, 0)").add_upstream(
        "gravity",
        "",
        "move.forces",
    );
    let particle =
        scene.with_collider("plane", "", "friction: Float(0.5)").simulate_to(2.0).read_single_particle();
    assert_near(particle.position.x, 25.0 / 9.81, 0.06);
    assert_eq!(particle.velocity.x, 0.0);
}

#[test]
fn particles_stay_inside_a_container_and_outside_an_obstacle() {
    let gas = Scene::burst(2000, "lifetime: Float(20), radial_speed: Random(Float(0), Float(60))")
        .add_upstream("gravity", "", "move.forces");
    let inside = "inside: Bool(true), restitution: Float(0.8)";
    assert_eq!(
        compute_fraction(
            &gas.clone().with_collider("sphere", "", inside).simulate_to(2.0).read_particles(),
            |position| position.length() < 0.501
        ),
        1.0
    );
    assert_eq!(
        compute_fraction(
            &gas.clone().with_collider("box", "", inside).simulate_to(2.0).read_particles(),
            |position| position.abs().max_element() < 0.501
        ),
        1.0
    );
    let with_obstacle =
        gas.with_collider("sphere", "center: Vec3(0, -3, 0), radius: Float(2)", "radius: Float(0.5)");
    assert_eq!(
        compute_fraction(&with_obstacle.simulate_to(0.6).read_particles(), |position| position
            .distance(Vec3::NEG_Y * 3.0)
            > 2.499),
        1.0
    );
}

fn create_projectile(velocity: &str) -> Scene {
    Scene::burst(1, &format!("lifetime: Float(20), position: Vec3(0, 1, 0), velocity: Vec3({velocity})"))
}

#[test]
fn velocity_verlet_bounce_reaches_a_quarter_height_and_resting_causes_no_impacts() {
    let scene = create_projectile("0, 0, 0")
        .set("move", "integrator: Choice(\"velocity_verlet\")")
        .with_force("gravity", "");
    // Each impact adds `life_lost` times the lifetime to the age.
    let mut playback =
        scene.with_collider("plane", "", "restitution: Float(0.5), life_lost: Float(0.01)").start();
    let apex = (30..52)
        .map(|step| playback.run_to(f64::from(step) / 60.0).read_single_particle().position.y)
        .fold(0.0, f32::max);
    assert_near(apex, 0.25, 0.0125);
    assert_near(playback.read_single_particle().age, 51.0 / 60.0 + 0.2, 1e-4);
    let (resting, later) =
        (playback.run_to(3.0).read_single_particle(), playback.run_to(13.0).read_single_particle());
    assert_vec3_near(later.position, resting.position, 1e-4);
    assert_near(later.age - resting.age, 10.0, 1e-3);
}

#[test]
fn every_integrator_comes_to_rest_on_a_plane() {
    for integrator in INTEGRATORS {
        let scene = create_projectile("1, 0, 0")
            .set("move", &format!("integrator: Choice({integrator:?}), substeps: Int(2)"))
            .with_force("gravity", "");
        let mut playback =
            scene.with_collider("plane", "", "restitution: Float(0.3), friction: Float(1)").start();
        let rest_position = playback.run_to(2.0).read_single_particle().position;
        assert_near(rest_position.y, 0.0, 1e-3);
        assert_vec3_near(playback.run_to(3.0).read_single_particle().position, rest_position, 1e-4);
    }
}

#[test]
fn collider_moved_by_time_parameter_or_transform_pushes_resting_particles() {
    let create_wall = |values| {
        Scene::burst(1, "lifetime: Float(20), position: Vec3(0.5, 0, 0)").with_collider("box", values, "")
    };
    let by_time = create_wall("size: Vec3(0.01, 9, 9)")
        .add_upstream("make_vector", "", "box.center")
        .add_upstream("time", "", "make_vector.x");
    let particle = by_time.simulate_to(1.5).read_single_particle();
    assert_vec3_near(particle.position, [1.505, 0.0, 0.0], 1e-3);
    assert_vec3_near(particle.velocity, [1.0, 0.0, 0.0], 1e-3);
    // At 90 m/s the wall moves far more than its thickness per step. The particle leaves at twice that speed.
    let fast = by_time.set("time", "speed: Float(90)").set("collider", "restitution: Float(1)");
    assert_vec3_near(fast.simulate_to(0.5).read_single_particle().velocity, [180.0, 0.0, 0.0], 0.1);

    let mut by_parameter = create_wall("size: Vec3(0.01, 9, 9), center: Param(\"at\")")
        .with_parameter("at", Value::Vec3(0.0, 0.0, 0.0))
        .start();
    let mut by_instance = create_wall("size: Vec3(0.01, 9, 9)").start();
    for step in 1..=90 {
        let position = Vec3::X * step as f32 / 60.0;
        by_parameter.runtime.set_parameter(by_parameter.instance, "at", position).unwrap();
        by_instance.runtime.set_transform(by_instance.instance, Transform::at(position));
        [&mut by_parameter, &mut by_instance]
            .into_iter()
            .for_each(|playback| playback.runtime.update(STEP_DURATION));
    }
    for particle in [by_parameter.read_single_particle(), by_instance.read_single_particle()] {
        assert_vec3_near(particle.position, [1.505, 0.0, 0.0], 1e-3);
        assert_vec3_near(particle.velocity, [1.0, 0.0, 0.0], 1e-2);
    }
}

#[test]
fn stuck_particle_moves_with_its_collider() {
    let scene = create_projectile("0, 9, 0").with_force("gravity", "").with_collider(
        "box",
        "size: Vec3(99, 1, 99)",
        "stick: Bool(true), restitution: Float(1)",
    );
    let mut playback = scene
        .add_upstream("make_vector", "y: Float(2.5)", "box.center")
        .add_upstream("time", "", "make_vector.x")
        .start();
    let stuck_position = playback.run_to(1.0).read_single_particle().position;
    assert_near(stuck_position.y, 2.0, 1e-3);
    assert_vec3_near(
        playback.run_to(3.0).read_single_particle().position,
        stuck_position + Vec3::X * 2.0,
        1e-2,
    );
}

#[test]
fn roughness_scatters_bounces_and_preserves_speed() {
    let scene = create_projectile("0, -5, 0").set("spawn", "count: Int(1000)").with_collider(
        "plane",
        "",
        "restitution: Float(1), roughness: Float(1)",
    );
    let particles = scene.simulate_to(0.5).read_particles();
    assert!(
        particles
            .iter()
            .all(|particle| (particle.velocity.length() - 5.0).abs() < 1e-3 && particle.velocity.y >= 0.0)
    );
    // Lambert's cosine law.
    assert_near(compute_mean(&particles, |particle| particle.velocity.y / 5.0), 2.0 / 3.0, 0.03);
}

#[test]
fn fast_particles_collide_with_every_shape_from_outside_and_inside() {
    let solids = ["sphere", "box", "hemisphere", "cylinder", "cone", "capsule", "torus"];
    for shape in solids.into_iter().chain(["rectangle", "disc", "ring"]) {
        // Each particle starts 10 m along the normal of a point on the shape, and moves towards that point.
        let fill = if solids.contains(&shape) { "surface" } else { "volume" };
        let direction =
            if matches!(shape, "torus" | "ring") { "vec3f(0.0, 1.0, 0.0)" } else { "shape_normal" };
        let set_attribute = |scene: Scene, name: &str, text: String| {
            let node = format!("set {name}");
            let scene = scene
                .node(&node, "set_at_birth", &format!("name: Choice({name:?})"))
                .insert_birth_node(&node);
            scene
                .node(name, "expression", &format!("expression: Text({text:?})"))
                .wire(name, &format!("{node}.value"))
        };
        let scene = Scene::burst(500, &format!("lifetime: Float(9), fill: Choice({fill:?})"))
            .with_collider(shape, "", "stick: Bool(true)")
            .wire(shape, "dots.shape");
        let targets = scene.start().read_particles();
        let scene = set_attribute(
            set_attribute(scene, "position", format!("position + {direction} * 10.0")),
            "velocity",
            format!("{direction} * -100.0"),
        );
        for (hit, target) in scene.simulate_to(0.3).read_particles().iter().zip(targets) {
            let expected = if shape == "torus" {
                target.position.with_y(target.position.y.abs())
            } else {
                target.position
            };
            let error = hit.position.distance(expected);
            assert!(
                error < if shape == "torus" { 0.03 } else { 1e-3 },
                "{shape}: position is {}; expected {expected}",
                hit.position
            );
        }
    }
    for shape in solids {
        let gas = Scene::burst(500, "lifetime: Float(9), velocity: Random(Float(-30), Float(30))")
            .with_force("gravity", "");
        let gas = gas
            .with_collider(shape, "", "inside: Bool(true), restitution: Float(0.7)")
            .wire(shape, "dots.shape");
        let measured = gas
            .add_downstream("move", "tint", "")
            .add_upstream("shape_distance", "", "tint.color")
            .wire(shape, "shape_distance.shape");
        let max_distance = measured
            .simulate_to(1.0)
            .read_particles()
            .iter()
            .map(|particle| particle.color.x)
            .fold(f32::MIN, f32::max);
        assert!(max_distance < 0.02, "{shape}: {max_distance}");
    }
}

#[test]
fn depth_collider_uses_the_observer_depth_and_is_inactive_without_it() {
    let scene = create_projectile("0.5, -9, -3").add_upstream(
        "depth_collider",
        "restitution: Float(1)",
        "move.colliders",
    );
    assert_near(scene.simulate_to(0.5).read_single_particle().position.y, -3.5, 1e-3);
    let mut playback = scene.start();
    let mut preview = Preview::new(&GPU, &mut playback.runtime);
    preview.observe(&mut playback.runtime, &faisca::preview::DEFAULT_VIEWPOINT).unwrap();
    let particle = playback.run_to(0.5).read_single_particle();
    assert_vec3_near(particle.velocity, [0.5, 9.0, -3.0], 0.1);
    assert_vec3_near(particle.position, [0.25, 3.5, -1.5], 0.05);
}

#[test]
fn particles_are_killed_inside_a_shape_outside_it_or_on_a_condition() {
    let row = Scene::burst(100, "lifetime: Float(9), fill: Choice(\"even_volume\")").add_upstream(
        "line",
        "length: Float(10)",
        "dots.shape",
    );
    let with_kill_zone = row.clone().add_downstream("move", "kill_in_shape", "").add_upstream(
        "sphere",
        "radius: Float(1)",
        "kill_in_shape.shape",
    );
    assert_eq!(with_kill_zone.simulate_to(0.1).read_counts()[0].alive, 80);
    assert_eq!(
        with_kill_zone.set("kill_in_shape", "outside: Bool(true)").simulate_to(0.1).read_counts()[0].alive,
        20
    );

    // The condition reads the size after the upstream over-life node.
    let shrinking = row
        .add_downstream("move", "size_over_life", "curve: Curve([(0, 1), (0.1, 0)])")
        .add_downstream("size_over_life", "kill", "");
    let shrinking = shrinking.add_upstream("compare", "b: Float(0.049)", "kill.when").add_upstream(
        "get_attribute",
        "name: Choice(\"size\")",
        "compare.a",
    );
    assert_eq!(
        (
            shrinking.simulate_to(0.45).read_counts()[0].alive,
            shrinking.simulate_to(0.5).read_counts()[0].alive
        ),
        (100, 0)
    );
}

#[test]
fn growing_collider_transfers_its_surface_velocity() {
    let scene = create_projectile("0, 0, 0").with_collider(
        "sphere",
        "radius: Curve([(0, 0), (5, 10)])",
        "restitution: Float(1)",
    );
    assert_vec3_near(scene.simulate_to(1.0).read_single_particle().velocity, [0.0, 4.0, 0.0], 0.01);
}

#[test]
fn particles_born_on_a_flat_collider_do_not_collide_with_it() {
    let files = crate::assets::AssetDirectory::new();
    let quad = format!(
        "mesh: {}",
        files.write_file("quad.obj", "v 0 0 0\nv 1 0.3 0\nv 1 0.5 -1\nv 0 0.2 -1\nf 1 2 3 4\n")
    );
    for (shape, values) in [("mesh_shape", &*quad), ("disc", ""), ("rectangle", "")] {
        let scene = Scene::burst(1000, "")
            .with_collider(shape, values, "kill: Bool(true)")
            .set(shape, "center: Float(3), rotation: Vec3(20, 30, 40)");
        assert_eq!(
            scene
                .wire(shape, "dots.shape")
                .with_birth_node("normal_velocity", "")
                .simulate_to(0.2)
                .read_counts()[0]
                .alive,
            1000,
            "{shape}"
        );
    }
}
