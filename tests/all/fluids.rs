use faisca::document::{DiagnosticKind, Value};
use faisca::glam::Vec3;
use faisca::runtime::{Particle, Spawn};

use crate::compiler::collect_diagnostics;
use crate::support::*;

/// Returns the depth of a level pool on the ground: twice the mean height of `particles`.
fn compute_pool_depth(particles: &[Particle]) -> f32 {
    2.0 * compute_mean(particles, |particle| particle.position.y)
}

fn compute_mean_speed(particles: &[Particle]) -> f32 {
    compute_mean(particles, |particle| particle.velocity.length())
}

#[track_caller]
fn assert_in_tank(particles: &[Particle], size: [f32; 3]) {
    let (center, half_size) = (Vec3::Y * size[1] / 2.0, Vec3::from(size) / 2.0 + 1e-3);
    let escaped = particles.iter().filter(|particle| {
        !(particle.position - center).abs().cmple(half_size).all() || !particle.velocity.is_finite()
    });
    assert_eq!(escaped.count(), 0);
}

/// Creates a fluid column 0.4 m wide and 0.8 m high, at one end of a tank of `length` metres.
fn create_column(spacing: f32, length: f32) -> Scene {
    let block = format!(
        "center: Vec3({}, 0.4, 0), size: Vec3(0.4, 0.8, 0.2), spacing: Float({spacing})",
        0.2 - length / 2.0
    );
    Scene::fluid_block(&block, &format!("spacing: Float({spacing})")).with_box_container([length, 3.0, 0.2])
}

/// Creates a pool 0.5 m deep, in a tank 0.8 m square.
fn create_pool() -> Scene {
    Scene::fluid_block("center: Vec3(0, 0.25, 0), size: Vec3(0.8, 0.5, 0.8)", "")
        .with_box_container([0.8, 3.0, 0.8])
}

impl Scene {
    /// Adds a rigid cube of size 0.3 m, in a layer named "crate".
    fn with_crate(self, position: &str, density: f32) -> Self {
        let scene = self.node("once", "burst", "").node("tumble", "rigid_bodies", "body: Choice(\"box\")");
        let values = format!(
            "position: {position}, size: Float(0.3), lifetime: Choice(\"endless\"), mass: Float({})",
            0.027 * density
        );
        let scene = scene
            .node("crate", "emitter", &values)
            .wire("once", "crate.spawn")
            .wire("crate", "tumble.particles");
        scene.wire("gravity", "tumble.forces").wire("collider", "tumble.colliders")
    }
}

#[test]
fn fluid_block_places_one_particle_at_each_cell_center() {
    let particles = Scene::fluid_block(
        "center: Vec3(1, 2, 3), size: Vec3(0.31, 0.1, 0.22), spacing: Float(0.1)",
        "spacing: Float(0.1)",
    )
    .simulate_to(0.0)
    .read_particles();
    assert_eq!(particles.len(), 6);
    for (x, z) in [0.9, 1.0, 1.1].into_iter().flat_map(|x| [(x, 2.95), (x, 3.05)]) {
        assert!(
            particles.iter().any(|particle| particle.position.distance(Vec3::new(x, 2.0, z)) < 1e-5
                && particle.lifetime.is_none())
        );
    }
}

/// Martin and Moyce, Phil. Trans. R. Soc. A 244 (1952).
#[test]
fn collapsing_column_matches_martin_and_moyce() {
    for spacing in [0.05, 0.025] {
        let mut playback = create_column(spacing, 2.4).start();
        for (time, expected) in [(1.19, 1.44), (1.83, 2.11), (2.51, 3.0), (3.11, 3.89)] {
            let particles = playback.run_to(time / (2.0 * 9.81 / 0.4_f64).sqrt()).read_particles();
            let front = particles.iter().map(|particle| particle.position.x).fold(f32::MIN, f32::max)
                + 1.2
                + spacing / 2.0;

            assert_near(front / 0.4, expected, 0.2 * expected);
        }
    }
}

#[test]
fn column_settles_at_its_rest_volume_at_two_resolutions() {
    for spacing in [0.05, 0.025] {
        let particles = create_column(spacing, 0.8).simulate_to(5.0).read_particles();
        assert_in_tank(&particles, [0.8, 3.0, 0.2]);

        assert_near(compute_pool_depth(&particles), 0.4, 0.05 * 0.4);
        assert!(compute_mean_speed(&particles) < 0.05, "{}", compute_mean_speed(&particles));
    }
}

#[test]
fn coincident_particles_expand_stably_to_their_rest_volume() {
    let scene = Scene::burst(1000, "position: Vec3(0, 0.3, 0), lifetime: Choice(\"endless\")")
        .with_solver("fluid", "");
    let mut playback = scene.with_force("gravity", "").with_box_container([0.5, 5.0, 0.5]).start();
    for tenth in 1..20 {
        let particles = playback.run_to(f64::from(tenth) / 10.0).read_particles();
        assert_in_tank(&particles, [0.5, 5.0, 0.5]);

        assert!(compute_pool_depth(&particles) < 1.5);
    }
    assert_near(compute_pool_depth(playback.run_to(6.0).read_particles().as_slice()), 0.5, 0.05 * 0.5);
}

#[test]
fn fluid_is_stable_for_extreme_settings() {
    let ports: [(&str, &[&str]); 9] = [
        ("stiffness", &["Float(0.001)", "Float(1)", "Float(100)"]),
        ("viscosity", &["Float(0)", "Float(1e9)"]),
        ("surface_tension", &["Float(0)", "Float(1)", "Float(4)"]),
        ("rest_density", &["Float(1)", "Float(30000)"]),
        ("kernel_radius", &["Float(1.7)", "Float(3)"]),
        ("damping", &["Float(0)", "Float(0)", "Float(1e9)"]),
        ("spacing", &["Float(0.01)", "Float(0.05)", "Float(0.15)"]),
        ("state", &["Choice(\"liquid\")", "Choice(\"liquid\")", "Choice(\"gas\")"]),
        ("interaction", &["Choice(\"full\")", "Choice(\"full\")", "Choice(\"alternate_steps\")"]),
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        let values =
            ports.map(|(port, values)| format!("{port}: {}", values[rng.usize(..values.len())])).join(", ");
        let particles = Scene::fluid_block("center: Vec3(0, 0.4, 0), size: Vec3(0.3, 0.3, 0.3)", &values)
            .with_box_container([2.0, 9.0, 2.0])
            .simulate_to(1.0)
            .read_particles();
        assert_eq!(particles.len(), 216);
        assert_in_tank(&particles, [2.0, 9.0, 2.0]);
        // Free fall from the initial height reaches 2.8 m/s.
        assert!(compute_mean_speed(&particles) < 4.0, "{} with {values}", compute_mean_speed(&particles));
    }
}

#[test]
fn box_of_half_density_floats_half_submerged_and_of_double_density_sinks() {
    let mut playback = create_pool().with_crate("Vec3(0, 0.3, 0)", 500.0).start();
    let heights: Vec<_> = (0..20)
        .map(|index| playback.run_to(3.0 + f64::from(index) / 20.0).read_layer("crate")[0].position.y)
        .collect();
    assert_in_tank(&playback.read_layer("water"), [0.8, 3.0, 0.8]);
    // The cube's center is at the waterline in any orientation, and its submerged half raises the level.
    assert_near(heights.iter().sum::<f32>() / 20.0, 0.5 + 0.0135 / 0.64, 0.035);

    let playback = create_pool().with_crate("Vec3(0, 0.7, 0)", 2000.0).simulate_to(3.0);
    let sunk = playback.read_layer("crate")[0];
    assert_near(sunk.position.y, 0.15, 0.03);
    assert_eq!(
        compute_fraction(&playback.read_layer("water"), |position| (position - sunk.position).length()
            < 0.12),
        0.0
    );
}

#[test]
fn slightly_denser_box_sinks_and_submerged_light_box_rises() {
    assert_near(
        create_pool().with_crate("Vec3(0, 0.6, 0)", 1300.0).simulate_to(3.5).read_layer("crate")[0]
            .position
            .y,
        0.15,
        0.05,
    );
    assert!(
        create_pool().with_crate("Vec3(0, 0.15, 0)", 500.0).simulate_to(3.5).read_layer("crate")[0]
            .position
            .y
            > 0.45
    );
}

#[test]
fn very_light_box_floats_stably() {
    let mut playback = create_pool().with_crate("Vec3(0, 0.7, 0)", 20.0).start();
    let resting = playback.run_to(3.0).read_layer("crate")[0];
    assert_near(resting.position.y, 0.5 + 0.15, 0.04);
    assert!(resting.velocity.length() < 0.3, "{}", resting.velocity);
}

#[test]
fn wave_pushes_a_box() {
    let scene = Scene::fluid_block("center: Vec3(-1.2, 0.4, 0), size: Vec3(0.6, 0.8, 0.5)", "")
        .with_box_container([3.0, 3.0, 0.5]);
    assert!(
        scene.with_crate("Vec3(0, 0.15, 0)", 500.0).simulate_to(1.2).read_layer("crate")[0].position.x > 0.5
    );
}

#[test]
fn layers_with_equal_spacing_interact_and_the_denser_sinks() {
    let scene =
        Scene::fluid_block("center: Vec3(0, 0.15, 0), size: Vec3(0.5, 0.3, 0.3)", "rest_density: Float(500)")
            .with_box_container([0.5, 3.0, 0.3]);
    let scene = scene
        .node("brine", "fluid_block", "center: Vec3(0.1, 0.5, 0), size: Vec3(0.3, 0.4, 0.3)")
        .add_downstream("brine", "fluid", "rest_density: Float(2000)");
    let playback = scene.wire("gravity", "fluid.forces").wire("collider", "fluid.colliders").simulate_to(5.0);
    assert_near(compute_pool_depth(&playback.read_layers().concat()), 0.3 + 0.24, 0.03);
    assert!(
        compute_pool_depth(&playback.read_layer("brine"))
            < 0.6 * compute_pool_depth(&playback.read_layer("water"))
    );
}

#[test]
fn nozzle_emits_its_flow_rate_or_pressure_speed_without_compression() {
    let simulate_nozzle = |values: &str| {
        let scene = Scene::default()
            .node("jet", "nozzle", values)
            .node("move", "fluid", "")
            .wire("jet", "move.particles");
        scene.set("jet", "max_alive: Int(2000)").simulate_to(0.5).read_particles()
    };
    for opening in ["rectangle", "ellipse"] {
        let opening = format!("opening: Choice({opening:?}), size: Vec2(0.3, 0.2)");
        let particles = simulate_nozzle(&format!("{opening}, flow: Float(120)"));
        assert_near(particles.len() as f32 * 0.05_f32.powi(3), 0.5 * 0.12, 2e-4);
        assert_eq!(
            compute_fraction(&particles, |position| position.x.abs() < 0.22 && position.z.abs() < 0.18),
            1.0
        );
        let particles =
            simulate_nozzle(&format!("{opening}, drive: Choice(\"pressure\"), pressure: Float(8)"));
        assert_near(
            compute_mean(&particles, |particle| particle.velocity.y),
            (2.0_f32 * 8000.0 / 1000.0).sqrt(),
            0.05,
        );
    }
}

#[test]
fn killing_collider_drains_fluid_and_solid_collider_emits_impacts() {
    let drained = create_pool().node("hole", "sphere", "radius: Float(0.15)").node(
        "drain",
        "collider",
        "kill: Bool(true)",
    );
    let drained = drained
        .wire("hole", "drain.shape")
        .wire("drain", "move.colliders")
        .add_downstream("move", "on_death", "");
    let playback = drained.with_layer("on_death", "marks", "stay", "lifetime: Float(9)").simulate_to(1.0);
    assert!(
        playback.read_layer_counts("water").died > 500
            && playback.read_layer_counts("marks").born == playback.read_layer_counts("water").died
    );
    assert_eq!(compute_fraction(&playback.read_layer("marks"), |position| position.length() < 0.16), 1.0);

    let droplet = Scene::fluid_block("center: Vec3(0, 1.02, 0), size: Vec3(0.05, 0.05, 0.05)", "")
        .with_collider("plane", "", "");
    let droplet = droplet.add_downstream("move", "on_collision", "").with_layer(
        "on_collision",
        "marks",
        "stay",
        "lifetime: Float(9)",
    );
    let marks = droplet.add_upstream("event_speed", "", "marks.size").simulate_to(1.0).read_layer("marks");
    assert_eq!(marks.len(), 1);
    assert_vec3_near(marks[0].position, Vec3::ZERO, 1e-3);
    assert_near(marks[0].size, (2.0_f32 * 9.81).sqrt(), 0.2);
}

#[test]
fn density_and_neighbours_are_attributes() {
    let block = Scene::fluid_block("size: Vec3(0.35, 0.35, 0.35)", "rest_density: Float(800)")
        .set("gravity", "acceleration: Vec3(0, 0, 0)");
    let read_attribute = |attribute, coordinate: f32| {
        let particles =
            block.clone().with_size_from_attribute("move", attribute).simulate_to(0.05).read_particles();
        particles
            .iter()
            .find(|particle| particle.position.distance(Vec3::splat(coordinate)) < 0.01)
            .unwrap()
            .size
    };
    assert_eq!([read_attribute("neighbours", 0.0), read_attribute("neighbours", 0.15)], [26.0, 7.0]);
    assert_near(read_attribute("density", 0.0), 800.0, 1.0);
    assert!(read_attribute("density", 0.15) < 600.0);
}

#[test]
fn viscosity_slows_flow_surface_tension_contracts_and_gas_expands() {
    let measure_front = |values| {
        create_column(0.05, 2.4)
            .set("move", values)
            .simulate_to(0.45)
            .read_particles()
            .iter()
            .map(|particle| particle.position.x + 1.2)
            .fold(0.0, f32::max)
    };
    assert!(measure_front("viscosity: Float(100)") < 0.7 * measure_front(""));

    let measure_spread = |values| {
        let scene = Scene::fluid_block("size: Vec3(0.6, 0.2, 0.2)", values)
            .set("gravity", "acceleration: Vec3(0, 0, 0)");
        compute_mean(&scene.simulate_to(1.5).read_particles(), |particle| particle.position.length())
    };
    let (sphere_spread, initial_spread) =
        (0.75 * (0.024 * 0.75 / std::f32::consts::PI).cbrt(), measure_spread(""));
    assert!(
        (0.95 * sphere_spread..0.5 * (sphere_spread + initial_spread))
            .contains(&measure_spread("surface_tension: Float(2)"))
    );
    assert!(measure_spread("state: Choice(\"gas\")") > 2.0 * initial_spread);
}

#[test]
fn alternate_step_interaction_is_softer_and_no_interaction_collapses() {
    let measure_depth = |interaction: &str| {
        compute_pool_depth(
            &create_pool()
                .set("move", &format!("interaction: Choice({interaction:?})"))
                .simulate_to(2.0)
                .read_particles(),
        )
    };
    assert_near(measure_depth("alternate_steps"), 0.5, 0.06);
    assert!(measure_depth("none") < 0.01);
}

#[test]
fn fluid_is_independent_of_translation_scale_and_other_instances() {
    let scene = create_column(0.05, 0.8)
        .with_crate("Vec3(0.2, 0.2, 0)", 500.0)
        .set("crate", "size: Float(0.15), mass: Float(2)");
    let isolated = scene.simulate_to(0.5).read_layers();
    let mut playback = scene.start();
    playback.run_to(0.2);
    playback.runtime.spawn(playback.effect, Spawn::at([0.01, 0.0, 0.0]));
    let filter_first_instance = |layer: Vec<Particle>| {
        layer.into_iter().filter(|particle| particle.instance == 0).collect::<Vec<_>>()
    };
    assert!(playback.run_to(0.5).read_layers().into_iter().map(filter_first_instance).eq(isolated));

    let (position, column) = (Vec3::new(900.0, 0.0, -700.0), create_column(0.05, 0.8));
    let far = Scene::default()
        .with_subsystem("far", &column, "position: Vec3(900, 0, -700), scale: Float(3)")
        .simulate_to(0.3)
        .read_particles();
    assert_near(
        compute_mean(&far, |particle| (particle.position - position).x / 3.0),
        compute_mean(&column.simulate_to(0.3).read_particles(), |particle| particle.position.x),
        0.003,
    );
}

#[test]
fn reload_that_changes_the_substep_count_keeps_the_particles() {
    let mut playback = create_pool().simulate_to(0.5);
    playback.runtime.reload(
        playback.effect,
        create_pool().set("move", "stiffness: Float(4), kernel_radius: Float(2.4)").compile(),
    );
    let particles = playback.run_to(1.0).read_particles();
    assert!(particles.len() == 2560 && particles[0].age > 0.99);
    assert_near(compute_pool_depth(&particles), 0.5, 0.025);
}

#[test]
fn mismatched_spacing_is_a_warning_and_parameter_spacing_is_an_error() {
    let scene = create_pool().set("water", "spacing: Float(0.1)");
    let expected = DiagnosticKind::SpacingMismatch { emitter_spacing: 0.1, fluid_spacing: 0.05 };
    assert_diagnostic(&collect_diagnostics(&scene)[0], "water", expected);
    let scene =
        create_pool().with_parameter("fine", Value::Float(0.02)).set("move", "spacing: Param(\"fine\")");
    assert_diagnostic(&collect_diagnostics(&scene)[0], "move", DiagnosticKind::ConstantRequired);
}
