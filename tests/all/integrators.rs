use faisca::glam::{DVec2, Vec3};

use crate::support::*;

fn create_ode_scene(integrator: &str, kind: &str, expression: &str, emitter: &str) -> Scene {
    let scene = Scene::burst(1, "lifetime: Float(999)")
        .set("dots", emitter)
        .set("move", &format!("integrator: Choice({integrator:?})"));
    scene.with_force(kind, &format!("expression: Text({expression:?})"))
}

#[test]
fn drag_is_exponential_and_unconditionally_stable() {
    for integrator in INTEGRATORS {
        let scene = create_ode_scene(integrator, "custom_force", "vec3f()", "velocity: Vec3(10, 0, 0)")
            .with_force("drag", "linear: Float(2)");
        assert_near(scene.simulate_to(1.0).read_single_particle().velocity.x, 1.353, 0.005 * 1.353);
        assert_near(
            scene
                .clone()
                .set("drag", "linear: Float(0), quadratic: Float(0.1)")
                .simulate_to(1.0)
                .read_single_particle()
                .velocity
                .x,
            5.0,
            0.05,
        );
        let mut damped = scene.set("drag", "linear: Float(500)").with_force("gravity", "").start();
        let mut previous = damped.read_single_particle();
        for step in 1..=10 {
            let current = damped.run_to(f64::from(step) / 60.0).read_single_particle();
            assert!(
                (0.0..0.01).contains(&current.velocity.x) && current.position.x >= previous.position.x,
                "{integrator}: {current:?}"
            );
            previous = current;
        }
        assert_near(previous.velocity.y, -9.81 / 500.0, 1e-5);
    }
}

#[test]
fn circular_flow_diverges_under_euler_but_not_under_rk4() {
    for (integrator, radius) in [("euler", 1.0869), ("rk4", 1.0)] {
        let scene = create_ode_scene(
            integrator,
            "custom_flow",
            "vec3f(-position.y, position.x, 0.0)",
            "position: Vec3(1, 0, 0)",
        );
        assert_near(scene.simulate_to(10.0).read_single_particle().position.length(), radius, 1e-4);
    }
}

/// Solves a second-order 2D system in double precision, with 200,000 midpoint steps.
fn solve_reference(
    mut position: DVec2,
    mut velocity: DVec2,
    seconds: f64,
    acceleration: impl Fn(DVec2, DVec2) -> DVec2,
) -> Vec3 {
    let dt = seconds / 200_000.0;
    for _ in 0..200_000 {
        let (midpoint, midpoint_velocity) =
            (position + velocity * dt / 2.0, velocity + acceleration(position, velocity) * dt / 2.0);
        (position, velocity) =
            (position + midpoint_velocity * dt, velocity + acceleration(midpoint, midpoint_velocity) * dt);
    }
    position.as_vec2().extend(0.0)
}

#[test]
fn error_converges_at_the_order_of_each_integrator() {
    let (x, y) = (DVec2::X, DVec2::Y);
    let cubic = Vec3::X / (1.0 + (1.0 / 0.81 - 1.0) * 4f32.exp()).sqrt();
    let cases = [
        ("custom_flow", "position * position * position - position", "position: Vec3(0.9, 0, 0)", cubic),
        (
            "custom_force",
            "(1.0 - position * position) * velocity - position",
            "position: Vec3(2, 0, 0)",
            solve_reference(2.0 * x, DVec2::ZERO, 2.0, |position, velocity| {
                (1.0 - position * position) * velocity - position
            }),
        ),
        (
            "custom_force",
            "-2.0 * sin(position)",
            "position: Vec3(1, 0, 0)",
            solve_reference(x, DVec2::ZERO, 2.0, |position, _| -2.0 * position.map(f64::sin)),
        ),
        (
            "custom_force",
            "-position / pow(length(position), 3.0)",
            "position: Vec3(1, 0, 0), velocity: Vec3(0, 1.1, 0)",
            solve_reference(x, 1.1 * y, 2.0, |position, _| -position / position.length().powi(3)),
        ),
        ("custom_force", "vec3f(cos(1.5 * time), 0.0, 0.0)", "", Vec3::X * (1.0 - 3f32.cos()) / 2.25),
    ];
    for (integrator, order, step_rate) in [
        ("euler", 1.0, 60),
        ("symplectic_euler", 1.0, 60),
        ("verlet", 2.0, 20),
        ("velocity_verlet", 2.0, 20),
        ("rk4", 4.0, 3),
    ] {
        for (kind, expression, emitter, exact) in cases {
            let scene = create_ode_scene(integrator, kind, expression, emitter)
                .edit_effect(|effect| effect.step_rate = step_rate);
            let [coarse, fine] = [1, 2].map(|substeps| {
                scene
                    .clone()
                    .set("move", &format!("substeps: Int({substeps})"))
                    .simulate_to(2.0)
                    .read_single_particle()
                    .position
                    .distance(exact)
            });
            let measured = (coarse / fine).log2();
            assert!(
                (measured - order).abs() < 0.2 * order,
                "{integrator} on {expression}: order {measured}, from {coarse} to {fine}"
            );
        }
    }
}

#[test]
fn orbital_energy_grows_only_under_euler() {
    for integrator in INTEGRATORS {
        let scene = create_ode_scene(
            integrator,
            "custom_force",
            "-position / pow(length(position), 3.0)",
            "position: Vec3(1, 0, 0), velocity: Vec3(0, 1.1, 0)",
        );
        let particle =
            scene.edit_effect(|effect| effect.step_rate = 20).simulate_to(60.0).read_single_particle();
        let energy_gain = particle.velocity.length_squared() / 2.0 - 1.0 / particle.position.length() + 0.395;
        assert!(
            if integrator == "euler" { energy_gain > 0.1 } else { energy_gain.abs() < 0.01 },
            "{integrator}: {energy_gain}"
        );
    }
}
