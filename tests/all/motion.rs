use faisca::glam::{Quat, Vec3};
use faisca::runtime::Transform;

use crate::support::*;

const LONG_LIFETIME: &str = "lifetime: Float(20)";

#[test]
fn random_values_are_independent_between_components_and_ports() {
    let unit = "Random(Float(-1), Float(1))";
    let particles =
        Scene::burst(100_000, &format!("position: {unit}, velocity: {unit}")).start().read_particles();
    let mean = |statistic: fn(Vec3, Vec3) -> f32| {
        particles.iter().map(|particle| statistic(particle.position, particle.velocity)).sum::<f32>() / 1e5
    };
    assert_near(mean(|position, _| position.x * position.x), 1.0 / 3.0, 0.005);
    for covariance in [
        mean(|position, _| position.x),
        mean(|position, _| position.x * position.y),
        mean(|position, _| position.y * position.z),
        mean(|position, velocity| position.x * velocity.x),
    ] {
        assert_near(covariance * 3.0, 0.0, 0.02);
    }
}

#[test]
fn gravity_follows_symplectic_euler() {
    let particle = Scene::burst(1, LONG_LIFETIME)
        .add_upstream("gravity", "", "move.forces")
        .simulate_to(1.0)
        .read_single_particle();
    assert_vec3_near(particle.velocity, [0.0, -9.81, 0.0], 1e-4);
    assert_vec3_near(particle.position, [0.0, -9.81 * (60.0 * 61.0 / 2.0) / 3600.0, 0.0], 1e-4);
}

#[test]
fn zero_inputs_cause_no_deaths_or_nans() {
    let scene = Scene::burst(10, "size: Float(0), mass: Float(0), radial_speed: Float(0)")
        .add_upstream("plane", "normal: Vec3(0, 0, 0), size: Float(0)", "dots.shape")
        .with_birth_node("cone_velocity", "direction: Vec3(0, 0, 0), speed: Float(0)")
        .with_birth_node("tangent_velocity", "")
        .with_force("attractor", "softness: Float(0)")
        .with_force("vortex", "axis: Vec3(0, 0, 0)")
        .with_force("spring", "stiffness: Float(0)")
        .add_downstream("move", "speed_limit", "")
        .add_upstream("drag", "quadratic: Float(1)", "move.forces")
        .with_collider("sphere", "radius: Float(0)", "friction: Float(1)");
    for scale in [1.0, 0.0] {
        let mut playback = scene.start();
        playback.runtime.teleport(playback.instance, Transform { scale, ..Transform::default() });
        let particles = playback.run_to(0.5).read_particles();
        assert!(
            particles.len() == 10
                && particles
                    .iter()
                    .all(|particle| particle.position.is_finite() && particle.velocity.is_finite())
        );
    }
}

#[test]
fn instance_transform_applies_to_births() {
    let mut playback = Scene::layer("burst", "time: Float(0.5)", "position: Vec3(1, 0, 0)").start();
    let transform = Transform {
        translation: Vec3::X * 10.0,
        rotation: Quat::from_rotation_z(90f32.to_radians()),
        scale: 2.0,
    };
    playback.runtime.teleport(playback.instance, transform);
    let particle = playback.run_to(1.0).read_single_particle();
    assert_vec3_near(particle.position, [10.0, 2.0, 0.0], 1e-5);
    assert_near(particle.size, 0.2, 1e-6);
}

#[test]
fn over_life_nodes_multiply_by_piecewise_linear_curves() {
    let scene = Scene::burst(1, "lifetime: Float(4), size: Float(2), color: Color(1, 1, 0.5, 1)")
        .add_downstream(
            "move",
            "color_over_life",
            "gradient: Gradient([(0.5, (0, 4, 1, 0)), (0, (1, 0, 1, 1))])",
        )
        .add_downstream(
            "color_over_life",
            "size_over_life",
            "curve: Curve([(0, 0), (0.125, 1), (0.625, 3)])",
        );
    let particle = scene.simulate_to(1.0).read_single_particle();
    assert!(particle.color.abs_diff_eq([0.5, 2.0, 0.5, 0.5].into(), 1e-5), "{}", particle.color);
    assert_near(particle.size, 3.0, 1e-5);
}
