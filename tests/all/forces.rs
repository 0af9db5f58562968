use std::f32::consts::PI;

use faisca::glam::Vec3;

use crate::support::*;

/// Creates one particle of 2 kg under the force `kind`, integrated with RK4.
fn create_particle_with_force(kind: &str, values: &str, emitter: &str) -> Scene {
    Scene::burst(1, "lifetime: Float(20), mass: Float(2)")
        .set("dots", emitter)
        .set("move", "integrator: Choice(\"rk4\")")
        .with_force(kind, values)
}

/// Returns the acceleration of the only particle over one step of 1 ms.
fn measure_acceleration(scene: Scene) -> Vec3 {
    let mut playback = scene.edit_effect(|effect| effect.step_rate = 1000).start();
    let before = playback.read_single_particle().velocity;
    (playback.run_to(0.001).read_single_particle().velocity - before) * 1000.0
}

#[test]
fn each_force_follows_its_law_and_the_particle_mass() {
    let (offset, moving) = ("position: Vec3(2, 0, 0)", "velocity: Vec3(3, 0, 0), spin: Vec3(0, 180, 0)");
    let cases = [
        ("gravity", "", offset, [0.0, -9.81, 0.0]),
        ("attractor", "strength: Float(8), softness: Float(0)", offset, [-1.0, 0.0, 0.0]),
        (
            "attractor",
            "strength: Float(-8), law: Choice(\"linear\"), range: Float(8)",
            offset,
            [3.0, 0.0, 0.0],
        ),
        ("spring", "rest_length: Float(0.5), damping: Float(0)", offset, [-7.5, 0.0, 0.0]),
        ("wind", "gusts: Float(0), grip: Float(3)", offset, [3.0, 0.0, 0.0]),
        ("vortex", "speed: Float(4), grip: Float(2), inflow: Float(1)", offset, [-0.5, 0.0, -2.0]),
        ("magnus", "strength: Float(0.2)", moving, [0.0, 0.0, -0.3 * PI]),
        ("lorentz", "charge: Float(2), electric: Vec3(0, 1, 0)", moving, [0.0, 1.0, 3.0]),
        ("custom_force", "expression: Text(\"velocity.zxy * a\"), a: Float(2)", moving, [0.0, 6.0, 0.0]),
    ];
    for (kind, values, emitter, expected) in cases {
        let actual = measure_acceleration(create_particle_with_force(kind, values, emitter));
        assert!(actual.distance(expected.into()) < 0.01, "{kind}: {actual}");
    }
    let measure_with_sphere = |kind, emitter| {
        measure_acceleration(create_particle_with_force(kind, "", emitter).add_upstream(
            "sphere",
            "radius: Float(1)",
            &format!("{kind}.shape"),
        ))
    };
    assert_vec3_near(measure_with_sphere("contain", offset), [-5.0, 0.0, 0.0], 0.01);
    assert_vec3_near(measure_with_sphere("contain", "position: Vec3(0.5, 0, 0)"), [0.0; 3], 0.0);
    assert_vec3_near(measure_with_sphere("conform", "position: Vec3(0.5, 0, 0)"), [2.5, 0.0, 0.0], 0.01);
}

#[test]
fn region_confines_a_force_with_falloff() {
    for (x, outside, fraction) in
        [(0.5, false, 1.0), (2.0, false, 0.5), (3.1, false, 0.0), (0.0, true, 0.5), (5.0, true, 1.0)]
    {
        let scene = create_particle_with_force(
            "gravity",
            &format!("falloff: Float(2), outside: Bool({outside})"),
            &format!("position: Vec3({x}, 0, 0)"),
        );
        assert_near(
            measure_acceleration(scene.add_upstream("sphere", "radius: Float(1)", "gravity.region")).y,
            -9.81 * fraction,
            0.01,
        );
    }
}

#[test]
fn curl_noise_is_divergence_free_and_turbulence_is_not() {
    // Estimates the divergence by central differences of the velocity after one step.
    let measure_divergence = |kind: &str, values: &str| {
        let sample_field = |offset: Vec3| {
            let scene =
                Scene::burst(200, &format!("position: Vec3({}, {}, {})", offset.x, offset.y, offset.z))
                    .add_upstream("box", "size: Float(4)", "dots.shape");
            scene.with_force(kind, values).simulate_to(1.0 / 60.0).read_particles()
        };
        let derivatives = [0, 1, 2].map(|axis| {
            let (positive, negative) =
                (sample_field(Vec3::AXES[axis] * 0.002), sample_field(Vec3::AXES[axis] * -0.002));
            positive
                .iter()
                .zip(negative)
                .map(|(a, b)| a.velocity[axis] - b.velocity[axis])
                .collect::<Vec<_>>()
        });
        let total: f32 = (0..200)
            .map(|index| (derivatives[0][index] + derivatives[1][index] + derivatives[2][index]).abs())
            .sum();
        total / derivatives[0].iter().map(|derivative| derivative.abs()).sum::<f32>()
    };
    assert!(measure_divergence("curl_noise", "acts_as: Choice(\"force\"), octaves: Int(2)") < 0.02);
    assert!(measure_divergence("turbulence", "octaves: Int(2)") > 1.0);
}

#[test]
fn wind_gusts_vary_in_space_and_time_around_the_mean() {
    let mut playback = Scene::burst(5000, "lifetime: Float(9)")
        .add_upstream("box", "size: Float(200)", "dots.shape")
        .with_force("wind", "grip: Float(1000)")
        .start();
    let (early, late) = (playback.run_to(0.1).read_particles(), playback.run_to(3.0).read_particles());
    assert_near(compute_mean(&early, |particle| particle.velocity.x), 2.0, 0.05);
    assert!(compute_mean(&early, |particle| particle.velocity.y.abs()) > 0.2);
    assert!(
        compute_mean(&early, |particle| particle.velocity.distance(late[particle.id as usize].velocity))
            > 0.3
    );
}

#[test]
fn impulse_applies_once_and_speed_limit_and_curve_reduce_speed() {
    let stream = Scene::layer("rate", "per_second: Float(997)", "lifetime: Float(9), mass: Float(2)");
    for age in [0.0, 0.25, 0.3123] {
        for particle in stream
            .clone()
            .add_downstream("move", "impulse", &format!("age: Float({age})"))
            .simulate_to(1.0)
            .read_particles()
        {
            assert!(
                (particle.age - age).abs() < 1e-4
                    || particle.velocity.y == if particle.age > age { 0.5 } else { 0.0 },
                "{particle:?}"
            );
        }
    }
    let falling = Scene::burst(1, "lifetime: Float(9)").with_force("gravity", "").add_downstream(
        "move",
        "speed_limit",
        "speed: Float(3)",
    );
    assert_vec3_near(falling.simulate_to(1.0).read_single_particle().velocity, [0.0, -3.0, 0.0], 1e-5);
    let easing = create_particle_with_force(
        "speed_over_life",
        "curve: Curve([(0, 1), (0.05, 0)])",
        "velocity: Vec3(4, 0, 0)",
    );
    assert_vec3_near(easing.simulate_to(2.0).read_single_particle().position, [2.0, 0.0, 0.0], 1e-3);
}

#[test]
fn strong_quadratic_drag_matches_the_analytic_velocity() {
    let scene = Scene::burst(1, "lifetime: Float(9), velocity: Vec3(50, 0, 0)")
        .with_force("drag", "quadratic: Float(10)");
    assert_near(scene.simulate_to(1.0).read_single_particle().velocity.x, 50.0 / 501.0, 0.01);
}

#[test]
fn perpendicular_force_preserves_speed_under_every_integrator() {
    for integrator in INTEGRATORS {
        for (kind, values) in [("lorentz", "charge: Float(10)"), ("magnus", "strength: Float(6)")] {
            let scene =
                create_particle_with_force(kind, values, "velocity: Vec3(1, 0, 0), spin: Vec3(0, 90, 0)");
            let scene = scene.set("move", &format!("integrator: Choice({integrator:?})"));
            assert_near(scene.simulate_to(3.0).read_single_particle().velocity.length(), 1.0, 0.01);
        }
    }
}

#[test]
fn speed_curves_multiply_and_speed_limit_applies_from_the_first_step() {
    let scene = Scene::burst(1, "lifetime: Float(9), velocity: Vec3(100, 0, 0)");
    let eased = scene
        .clone()
        .with_force("speed_over_life", "curve: Curve([(0, 0.5)])")
        .node("more", "speed_over_life", "curve: Curve([(0, 0.25)])")
        .wire("more", "move.forces");
    assert_vec3_near(eased.simulate_to(1.0).read_single_particle().position, [12.5, 0.0, 0.0], 1e-3);
    assert_vec3_near(
        eased
            .set("more", "curve: Curve([(0, 0)])")
            .with_force("gravity", "")
            .simulate_to(1.0)
            .read_single_particle()
            .position,
        [0.0; 3],
        1e-4,
    );
    assert_vec3_near(
        scene
            .add_downstream("move", "speed_limit", "speed: Float(1)")
            .simulate_to(1.0)
            .read_single_particle()
            .position,
        [1.0, 0.0, 0.0],
        1e-3,
    );
}

#[test]
fn particle_with_non_finite_position_dies() {
    let counts = Scene::burst(1, "lifetime: Float(9), mass: Float(0), position: Float(1)")
        .with_force("spring", "damping: Float(0)")
        .simulate_to(1.0)
        .read_counts();
    assert_eq!((counts[0].alive, counts[0].died), (0, 1));
}
