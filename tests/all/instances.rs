use faisca::document::Value;
use faisca::glam::{Vec3, Vec4};
use faisca::program::ParameterError;
use faisca::runtime::Spawn;

use crate::support::*;

fn create_parent_child_scene() -> Scene {
    let parents = Scene::layer(
        "rate",
        "per_second: Float(40)",
        "lifetime: Random(Float(0.1), Float(0.3)), radial_speed: Float(2)",
    );
    parents.add_downstream("move", "on_death", "count: Int(2)").with_layer(
        "on_death",
        "children",
        "fly",
        "lifetime: Float(0.2), radial_speed: Float(1)",
    )
}

#[test]
fn instance_is_unaffected_by_a_thousand_spawned_and_killed_instances() {
    let mut playback = create_parent_child_scene().start();
    let (mut rng, mut others, mut bytes) = (fastrand::Rng::with_seed(3), Vec::new(), Vec::new());
    for _ in 0..120 {
        others.extend(
            (0..10).map(|_| playback.runtime.spawn(playback.effect, Spawn::at([rng.f32(), 5.0, 0.0]))),
        );
        while others.len() > 100 {
            playback.runtime.kill(others.swap_remove(rng.usize(..others.len())));
        }
        playback.runtime.update(STEP_DURATION);
        bytes.push(playback.runtime.gpu_bytes(playback.effect));
    }
    let mut first_instance = playback.read_layers();
    first_instance.iter_mut().for_each(|layer| layer.retain(|particle| particle.instance == 0));
    assert!(
        !first_instance[1].is_empty()
            && first_instance == create_parent_child_scene().simulate_to(2.0).read_layers()
    );
    assert!(playback.read_counts().iter().all(|layer| layer.dropped == 0));
    assert_eq!(bytes[30], bytes[119], "GPU memory must not grow");
}

#[test]
fn respawn_with_pending_events_equals_a_fresh_run() {
    let mut playback = create_parent_child_scene().simulate_to(0.755);
    playback.runtime.kill(playback.instance);
    assert!(!playback.runtime.is_alive(playback.instance));
    let respawned = playback.runtime.spawn(playback.effect, Spawn::default().with_seed(0));
    playback.runtime.kill(playback.instance);
    (0..30).for_each(|_| playback.runtime.update(STEP_DURATION));
    let fresh = create_parent_child_scene().simulate_to(0.5);
    assert!(playback.runtime.is_alive(respawned), "killing a stale handle must have no effect");
    assert!((playback.read_layers(), playback.read_counts()) == (fresh.read_layers(), fresh.read_counts()));
}

#[test]
fn stopped_instance_finishes_after_its_particles_die() {
    let mut playback = create_parent_child_scene().simulate_to(1.0);
    playback.runtime.stop(playback.instance);
    assert!(playback.run_to(1.1).read_counts()[1].alive > 0);
    let counts = playback.run_to(2.0).read_counts();
    assert_eq!((counts[0].born, counts[1].born, counts[1].alive), (40, 80, 0));
    assert!(!playback.runtime.is_alive(playback.instance));
}

#[test]
fn parameters_are_per_instance_and_captured_at_birth() {
    let scene =
        Scene::layer("rate", "per_second: Param(\"flow\")", "lifetime: Float(9), color: Param(\"tint\")")
            .with_parameter("flow", Value::Float(10.0))
            .with_parameter("tint", Value::Color(1.0, 0.0, 0.0, 1.0));
    let mut playback = scene.simulate_to(1.0);
    let (runtime, first) = (&mut playback.runtime, playback.instance);
    let second = runtime.spawn(playback.effect, Spawn::default());
    runtime.set_parameter(second, "flow", 5000).unwrap();
    runtime.set_parameter(first, "tint", Vec4::W).unwrap();
    assert_eq!(runtime.set_parameter(first, "flw", 1.0), Err(ParameterError::Unknown("flw".into())));
    assert!(matches!(runtime.set_parameter(first, "flow", Vec3::ONE), Err(ParameterError::WrongType { .. })));
    assert!(runtime.set_parameter(first, "flow", f32::NAN).is_err());

    let particles = playback.run_to(2.0).read_particles();
    let count_particles = |instance, red| {
        particles.iter().filter(|particle| particle.instance == instance && particle.color.x == red).count()
    };
    assert_eq!((count_particles(0, 1.0), count_particles(0, 0.0), count_particles(1, 1.0)), (10, 10, 5000));
}

#[test]
fn every_particle_is_stepped_once_at_any_count() {
    for count in [0, 1, 63, 65, 257, 8193, 65_537] {
        let particles = Scene::burst(count, "velocity: Vec3(60, 0, 0)").simulate_to(0.05).read_particles();
        assert!(particles.iter().map(|particle| particle.id).eq(0..count));
        assert!(particles.iter().all(|particle| (particle.position.x - 3.0).abs() < 1e-5));
    }
}
