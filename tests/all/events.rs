use std::time::Duration;

use faisca::document::DiagnosticKind;
use faisca::glam::{Vec3, Vec4};

use crate::compiler::collect_diagnostics;
use crate::support::*;

fn add_children_on_death(parents: Scene, count: &str, values: &str) -> Scene {
    parents
        .add_downstream("move", "on_death", &format!("count: {count}"))
        .with_layer("on_death", "children", "fly", values)
}

#[test]
fn children_are_born_at_the_position_and_time_of_parent_death() {
    let parents =
        Scene::burst(100, "lifetime: Random(Float(0.2), Float(0.7)), velocity: Random(Float(-5), Float(5))");
    let scene = add_children_on_death(parents, "Int(3)", "lifetime: Float(5)");
    let parents = scene.start().read_particles();
    for steps_per_frame in [0.3, 1.0, 8.0] {
        let mut playback = scene.start();
        playback.play_to(1.0, 60.0 / steps_per_frame, |_| {});
        let children = playback.read_layers().remove(1);
        assert_eq!(children.len(), 300);
        for parent in &parents {
            let lifetime = parent.lifetime.unwrap();
            let matching =
                children.iter().filter(|child| child.position.distance(parent.velocity * lifetime) < 1e-4);
            assert_eq!(matching.filter(|child| (child.age - (1.0 - lifetime)).abs() < 1e-5).count(), 3);
        }
    }
}

#[test]
fn children_inherit_velocity_and_center_their_shape_on_the_event() {
    let scene = add_children_on_death(
        Scene::burst(1, "velocity: Vec3(2, 0, 0)"),
        "Int(50)",
        "inherit_velocity: Float(0.5), fill: Choice(\"surface\")",
    );
    for child in scene.add_upstream("sphere", "", "children.shape").simulate_to(1.0).read_layers().remove(1) {
        assert_vec3_near(child.velocity, [1.0, 0.0, 0.0], 1e-6);
        assert_near(child.position.distance([2.0, 0.0, 0.0].into()), 0.5, 1e-4);
    }
}

#[test]
fn killing_collider_emits_the_death_event_at_the_contact() {
    let parent = Scene::burst(1, "position: Vec3(0, 1, 0), velocity: Vec3(0, -7, 0)").with_collider(
        "plane",
        "",
        "kill: Bool(true)",
    );
    let child = add_children_on_death(parent, "Int(1)", "").simulate_to(0.5).read_layers()[1][0];
    assert_vec3_near(child.position, [0.0; 3], 1e-3);
    assert_near(child.age, 0.5 - 1.0 / 7.0, 1e-4);
}

#[test]
fn event_chain_completes_in_one_step_with_fan_in_and_fan_out() {
    let mut scene = Scene::burst(1, "lifetime: Float(0)")
        .node("last", "emitter", "")
        .node("rest", "simulate", "")
        .wire("last", "rest.particles");
    let mut solver = "move".to_owned();
    for depth in 0..8 {
        let (event, next) = (format!("dies {depth}"), format!("moves {depth}"));
        scene = scene.node(&event, "on_death", "count: Int(2)").wire(&solver, &format!("{event}.particles"));
        scene = scene
            .with_layer(&event, &format!("level {depth}"), &next, "lifetime: Float(0)")
            .wire(&event, "last.spawn");
        solver = next;
    }
    let counts = scene.start().read_counts();
    assert_eq!(counts.iter().find(|layer| layer.id == "level 7").unwrap().born, 256);
    assert_eq!(counts.iter().find(|layer| layer.id == "last").unwrap().alive, 510);
}

#[test]
fn births_above_max_alive_are_dropped_and_counted() {
    let counts = &Scene::burst(10_000, "max_alive: Int(1000)").simulate_to(0.1).read_counts()[0];
    assert_eq!((counts.born, counts.dropped), (1000, 9000));
}

#[test]
fn automatic_capacity_drops_nothing() {
    let mut rng = fastrand::Rng::with_seed(7);
    let generate_range = |rng: &mut fastrand::Rng, max: f32| {
        format!("Random(Float({}), Float({}))", rng.f32() * max, rng.f32() * max)
    };
    let parents = Scene::layer("rate", "", "velocity: Random(Float(-3), Float(3))").add_upstream(
        "burst",
        "",
        "dots.spawn",
    );
    let scene =
        add_children_on_death(parents.with_collider("plane", "center: Vec3(0, -0.2, 0)", ""), "Int(1)", "");
    for _ in 0..12 {
        let scene = (scene.clone().set(
            "spawn",
            &format!("per_second: Float({}), duration: Float({})", rng.f32() * 2000.0, rng.u8(0..2)),
        ))
        .set("burst", &format!("count: Int({}), time: Float({})", rng.u32(0..500), rng.f32()))
        .set("dots", &format!("lifetime: {}", generate_range(&mut rng, 0.8)))
        .set("collider", &format!("kill: Bool({})", rng.bool()))
        .set("on_death", &format!("count: Random(Int({}), Int({}))", rng.u8(0..4), rng.u8(0..4)))
        .set("children", &format!("lifetime: {}", generate_range(&mut rng, 0.5)));
        let counts = scene.simulate_to(2.0).read_counts();
        assert!(
            counts[0].born > 0 && counts.iter().all(|layer| layer.dropped == 0),
            "{counts:?}\n{}",
            scene.0.to_ron()
        );
    }
}

#[test]
fn one_shot_finishes_after_its_last_descendant() {
    let mut playback =
        add_children_on_death(Scene::burst(1, ""), "Int(1)", "lifetime: Float(2)").simulate_to(2.98);
    assert!(playback.runtime.is_alive(playback.instance) && playback.read_counts()[1].alive == 1);
    playback.runtime.update(Duration::from_millis(200));
    assert!(!playback.runtime.is_alive(playback.instance) && playback.read_counts()[1].died == 1);
}

fn add_event(parents: Scene, kind: &str, values: &str, child_values: &str) -> Scene {
    parents.add_downstream("move", kind, values).with_layer(
        kind,
        "children",
        "fly",
        &format!("lifetime: Float(9){child_values}"),
    )
}

/// Creates one particle that moves from the origin along X at 6 m/s for 1 s.
fn create_moving_parent() -> Scene {
    Scene::burst(1, "velocity: Vec3(6, 0, 0)")
}

/// Returns the sorted X coordinates of the children, and asserts that each matches the child's age.
fn get_child_positions(scene: &Scene) -> Vec<f32> {
    let children = scene.simulate_to(1.5).read_layer("children");
    children.iter().for_each(|child| assert_near(child.age, 1.5 - child.position.x / 6.0, 2e-4));
    let mut positions: Vec<_> = children.iter().map(|child| (child.position.x * 1e3).round() / 1e3).collect();
    positions.sort_by(f32::total_cmp);
    positions
}

#[test]
fn each_event_kind_fires_at_the_expected_position_and_time() {
    assert_eq!(get_child_positions(&add_event(create_moving_parent(), "on_birth", "", "")), [0.0]);
    assert_eq!(
        get_child_positions(&add_event(create_moving_parent(), "on_age", "age: Float(0.255)", "")),
        [1.53]
    );
    assert_eq!(
        get_child_positions(&add_event(create_moving_parent(), "on_age", "age: Float(1.1)", "")),
        [0.0; 0]
    );
    assert_eq!(
        get_child_positions(&add_event(create_moving_parent(), "on_interval", "interval: Float(0.31)", "")),
        [1.86, 3.72, 5.58]
    );
    // The second shape is thinner than the distance moved in one step.
    for (width, entry_x, exit_x) in [(1.0, 2.55, 3.55), (0.02, 3.04, 3.06)] {
        for (kind, expected_x) in [("on_enter", entry_x), ("on_leave", exit_x)] {
            let zone = format!("center: Vec3(3.05, 0, 0), size: Vec3({width}, 1, 1)");
            assert_eq!(
                get_child_positions(&add_event(create_moving_parent(), kind, "", "").add_upstream(
                    "box",
                    &zone,
                    &format!("{kind}.shape")
                )),
                [expected_x]
            );
        }
    }
    let condition = "expression: Text(\"abs(position.x - 3.0) > 0.95\")";
    assert_eq!(
        get_child_positions(&add_event(create_moving_parent(), "on_condition", "", "").add_upstream(
            "expression",
            condition,
            "on_condition.condition"
        )),
        [0.0, 4.0]
    );
}

#[test]
fn multiple_events_per_step_are_evenly_spaced() {
    let scene = add_event(create_moving_parent(), "on_distance", "spacing: Float(0.026)", "");
    let positions = get_child_positions(&scene);
    assert_eq!(positions.len(), 230);
    positions.iter().zip(1..).for_each(|(&x, index)| assert_near(x, 0.026 * index as f32, 1.1e-3));

    let subsampled = scene
        .set("spawn", "count: Int(100)")
        .set("on_distance", "probability: Float(0.25), count: Int(2)")
        .simulate_to(1.5);
    let count = subsampled.read_layer_counts("children");
    // The tolerance is four standard deviations of the binomial distribution.
    assert_near(count.born as f32 / 2.0, 23_000.0 * 0.25, 4.0 * (23_000.0f32 * 0.25 * 0.75).sqrt());
    assert!(count.born.is_multiple_of(2) && count.dropped == 0);
}

fn create_bouncing_parent(values: &str) -> Scene {
    let ball = Scene::burst(1, "position: Vec3(0, 1, 0), lifetime: Float(20)").with_force("gravity", "");
    let ball = ball.set("move", "integrator: Choice(\"velocity_verlet\")").with_collider(
        "plane",
        "",
        "restitution: Float(0.5)",
    );
    add_event(ball, "on_collision", values, "").add_upstream("event_speed", "", "children.size")
}

#[test]
fn collision_events_carry_impact_speed_and_stop_at_rest() {
    let speed = (2.0f32 * 9.81).sqrt();
    let mut impacts = create_bouncing_parent("min_speed: Float(1)").simulate_to(3.0).read_layer("children");
    impacts.sort_by(|a, b| b.age.total_cmp(&a.age));
    assert_eq!(impacts.len(), 3);
    assert_near(impacts[0].age, 3.0 - speed / 9.81, 2e-3);
    impacts
        .iter()
        .zip([1.0, 0.5, 0.25])
        .for_each(|(impact, fraction)| assert_near(impact.size, speed * fraction, 0.05));

    let mut unfiltered = create_bouncing_parent("").simulate_to(3.0);
    let born = unfiltered.read_layer_counts("children").born;
    assert!(born > 3 && unfiltered.run_to(10.0).read_layer_counts("children").born == born);
}

#[test]
fn children_align_to_the_collision_normal() {
    let normal = Vec3::new(-1.0, 1.0, 0.0).normalize();
    let wall = create_moving_parent().with_collider(
        "plane",
        "center: Vec3(3, 0, 0), normal: Vec3(-1, 1, 0)",
        "kill: Bool(true)",
    );
    let scene = add_event(
        wall,
        "on_collision",
        "count: Int(30)",
        ", align_to: Choice(\"normal\"), velocity: Vec3(0, 2, 0)",
    );
    let children = scene.add_upstream("disc", "", "children.shape").simulate_to(1.0).read_layer("children");
    assert_eq!(children.len(), 30);
    for child in children {
        assert_vec3_near(child.velocity, 2.0 * normal, 1e-4);
        assert_near((child.position - Vec3::X * 3.0).dot(normal), 1.0, 1e-3);
    }
}

#[test]
fn children_inherit_attributes_after_upstream_over_life_nodes() {
    let parent = Scene::burst(1, "color: Color(1, 0.5, 0, 1), size: Float(4)")
        .with_birth_node("set_at_birth", "name: Text(\"heat\"), value: Float(7)");
    let scene = (parent
        .add_downstream("move", "tint", "color: Color(0.5, 0.5, 0.5, 1)")
        .add_downstream("tint", "on_death", ""))
    .node("children", "emitter", "size: Float(0.25)")
    .wire("on_death", "children.spawn")
    .add_upstream("parent_attribute", "name: Text(\"heat\")", "children.lifetime")
    .add_downstream("children", "inherit", "")
    .node("size", "inherit", "name: Choice(\"size\"), mode: Choice(\"add\"), amount: Float(0.5)")
    .wire("inherit", "size.particles")
    .add_downstream("size", "simulate", "");
    let child = scene.simulate_to(1.5).read_layer("children")[0];
    assert_eq!((child.color, child.size, child.lifetime), (Vec4::new(0.5, 0.25, 0.0, 1.0), 2.25, Some(7.0)));

    let invalid = scene
        .node("push", "gravity", "")
        .wire("push", "simulate.forces")
        .wire("parent_attribute", "push.acceleration");
    assert_diagnostic(&collect_diagnostics(&invalid)[0], "push", DiagnosticKind::ParentReadAfterBirth);
}

#[test]
fn fireworks_benchmark_has_two_layers_and_no_drops() {
    let mut program = Scene::from_ron(include_str!("../../benches/scenes/fireworks.ron")).compile();
    program.parameters[0].default = 500.0.into();
    let mut playback = faisca::preview::Playback::start(&GPU, create_runtime(), program, 0).unwrap();
    let [rockets, sparks] = &playback.run_to(3.6).read_counts()[..] else { panic!("expected two layers") };
    assert_eq!((rockets.dropped, sparks.dropped, sparks.born), (0, 0, 100 * rockets.died));
    assert_near(sparks.alive as f32, 100_000.0, 1500.0);
}

#[test]
fn bouncing_to_rest_drops_no_children() {
    let parents = Scene::burst(200, "lifetime: Float(5), position: Vec3(0, 0.2, 0)")
        .with_force("gravity", "")
        .with_collider("plane", "", "restitution: Float(0.8)");
    let counts = parents
        .add_downstream("move", "on_collision", "count: Int(3)")
        .with_layer("on_collision", "chips", "fly", "")
        .simulate_to(3.0)
        .read_layer_counts("chips");
    assert!(counts.born > 6000 && counts.dropped == 0, "{counts:?}");
}
