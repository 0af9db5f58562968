use faisca::compiler::Compiler;
use faisca::glam::Vec3;
use faisca::preview::Playback;
use faisca::runtime::{Particle, Spawn};

use crate::support::*;

const ENDLESS_LIFETIME: &str = "lifetime: Choice(\"endless\")";

fn create_cloud(count: u32, shape_values: &str) -> Scene {
    Scene::burst(count, ENDLESS_LIFETIME).add_upstream("box", shape_values, "dots.shape")
}

fn find_neighbours<'a>(
    particles: &'a [Particle],
    particle: &'a Particle,
    radius: f32,
) -> impl Iterator<Item = &'a Particle> {
    particles.iter().filter(move |other| {
        other.instance == particle.instance
            && other.id != particle.id
            && other.position.distance(particle.position) <= radius
    })
}

/// A custom node that sums the neighbours' ids, which detects a wrong neighbour as well as a wrong count.
const SUM_IDS_NODE: &str = "//! Sum ids\n//! @role update\nstruct SumIds {\n/// The particles.\nparticles: Live,\n/// The search radius.\n/// @default Float(1)\n\
    /// @bounds sensing\nradius: f32,\n}\nfn sum_ids(node: SumIds) {\nsize = 0.0;\nsearch_within(node.radius);\n\
    while next_neighbour() { size += f32(neighbour.id + 1u); }\n}";

#[test]
fn grid_search_matches_brute_force_near_and_far_from_the_origin() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("sum_ids.wgsl"), SUM_IDS_NODE).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    for (seed, max_offset) in (0..).zip([0.0, 0.0, 0.0, 30.0, 5000.0, 200_000.0]) {
        let [x, y, z] = [(); 3].map(|()| max_offset * (2.0 * rng.f32() - 1.0));
        let [width, height, depth] = [(); 3].map(|()| 1.0 + 9.0 * rng.f32().powi(2));
        let (count, radius) = (rng.u32(2..1500), 0.1 + 0.25 * rng.f32());
        let shape = format!("center: Vec3({x}, {y}, {z}), size: Vec3({width}, {height}, {depth})");
        let scene = create_cloud(count, &shape).add_downstream(
            "move",
            "sum_ids",
            &format!("radius: Float({radius})"),
        );
        let program = Compiler::default().compile(&scene.0, directory.path()).program.unwrap();
        let mut playback = Playback::start(&GPU, create_runtime(), program, seed).unwrap();
        playback.runtime.spawn(playback.effect, Spawn::default());
        let particles = playback.run_to(0.1).read_particles();
        assert_eq!(particles.len() as u32, 2 * count);
        for particle in &particles {
            let [min_sum, max_sum] = [0.999_99, 1.000_01].map(|margin| {
                find_neighbours(&particles, particle, radius * margin).map(|other| other.id + 1).sum::<u32>()
            });
            assert!((min_sum..=max_sum).contains(&(particle.size as u32)), "{particle:?} in {shape}");
        }
    }
}

#[test]
fn wired_search_radius_can_span_many_cells() {
    let scene = create_cloud(400, "size: Vec3(6, 6, 6)").add_downstream("move", "count_neighbours", "");
    let particles = scene
        .add_upstream("add", "a: Float(1), b: Float(0.8)", "count_neighbours.radius")
        .with_size_from_attribute("count_neighbours", "neighbours")
        .simulate_to(0.1)
        .read_particles();
    assert!(
        particles
            .iter()
            .all(|particle| particle.size as usize == find_neighbours(&particles, particle, 1.8).count())
    );
}

#[test]
fn overfull_cell_is_sampled_deterministically() {
    let scene = create_cloud(50_000, "center: Vec3(0.2, 0.2, 0.2), size: Vec3(0.01, 0.01, 0.01)")
        .add_downstream("move", "count_neighbours", "");
    let scene = scene
        .with_size_from_attribute("count_neighbours", "neighbours")
        .with_force("attraction", "strength: Float(-1e-6)");
    let particles = scene.simulate_to(0.05).read_particles();
    assert_near(compute_mean(&particles, |particle| particle.size), 50_000.0, 50.0);
    assert!(particles == scene.simulate_to(0.05).read_particles());
}

#[test]
fn attraction_and_gravitation_equal_pairwise_sums() {
    let attraction = |offset: Vec3, _| offset.normalize() * 2.0 * (1.0 - offset.length() / 0.4).max(0.0);
    let gravitation =
        |offset: Vec3, mass: f32| 0.01 * mass * offset / (offset.length_squared() + 0.01).powf(1.5);
    let laws: [(_, _, &dyn Fn(Vec3, f32) -> Vec3); 2] = [
        ("attraction", "strength: Float(6), radius: Float(0.4)", &attraction),
        ("gravitation", "", &gravitation),
    ];
    for (kind, values, law) in laws {
        let mut playback =
            create_cloud(300, "").set("dots", "mass: Float(3)").with_force(kind, values).start();
        playback.runtime.spawn(playback.effect, Spawn::default());
        let before: Vec<_> = playback.read_particles();
        for (particle, after) in before.iter().zip(playback.run_to(1.0 / 60.0).read_particles()) {
            let acceleration: Vec3 = find_neighbours(&before, particle, 9.0)
                .map(|other| law(other.position - particle.position, 3.0))
                .sum();
            assert_vec3_near(after.velocity * 60.0, acceleration, 1e-3 * acceleration.length() + 1e-4);
        }
    }
}

#[test]
fn sampled_gravitation_matches_a_uniform_sphere() {
    let scene =
        Scene::burst(10_000, ENDLESS_LIFETIME).add_upstream("sphere", "radius: Float(1)", "dots.shape");
    let particles = scene
        .with_force("gravitation", "strength: Float(1e-4), softness: Float(0.05)")
        .simulate_to(1.0 / 60.0)
        .read_particles();
    // Inside a uniform sphere the acceleration is G M r / R³.
    assert_near(
        compute_mean(&particles, |particle| -60.0 * particle.velocity.dot(particle.position))
            / compute_mean(&particles, |particle| particle.position.length_squared()),
        1.0,
        0.04,
    );
}

#[test]
fn particle_collisions_conserve_momentum_and_apply_restitution() {
    let scene = Scene::burst(
        2,
        "lifetime: Float(9), fill: Choice(\"even_volume\"), radial_speed: Float(-1), size: Float(0.2)",
    );
    let scene = scene
        .add_upstream("line", "length: Float(2)", "dots.shape")
        .with_force("particle_collision", "restitution: Float(0.5)");
    for particle in scene.simulate_to(1.0).read_particles() {
        assert_vec3_near(particle.velocity, [0.5 * particle.position.x.signum(), 0.0, 0.0], 1e-3);
    }

    let pile = Scene::burst(300, ENDLESS_LIFETIME)
        .add_upstream("cylinder", "center: Vec3(0, 1.5, 0), height: Float(2.5)", "dots.shape")
        .with_force("gravity", "")
        .with_force("particle_collision", "");
    let particles = pile.with_box_container([1.0, 9.0, 1.0]).simulate_to(4.0).read_particles();
    assert!(particles.iter().all(|particle| find_neighbours(&particles, particle, 0.045).count() == 0));
    assert!(compute_mean(&particles, |particle| particle.velocity.length()) < 0.15);
}

#[test]
fn flock_aligns_at_its_target_speed() {
    let scene = create_cloud(200, "size: Vec3(2, 2, 2)")
        .set("dots", "velocity: Random(Vec3(-1, -1, -1), Vec3(1, 1, 1))");
    let particles = scene
        .with_force("flock", "radius: Float(3), speed: Float(1), alignment: Float(4)")
        .simulate_to(6.0)
        .read_particles();
    assert_near(
        (particles.iter().map(|particle| particle.velocity).sum::<Vec3>() / 200.0).length(),
        1.0,
        0.1,
    );
    assert!(particles.iter().all(|particle| find_neighbours(&particles, particle, 0.02).count() == 0));
}

#[test]
fn neighbour_forces_are_independent_of_slot_order() {
    let scene = Scene::layer(
        "rate",
        "per_second: Float(600)",
        "lifetime: Random(Float(0.2), Float(0.8)), radial_speed: Float(1)",
    );
    let scene = scene
        .with_force("flock", "radius: Float(0.3)")
        .with_force("gravitation", "")
        .with_force("particle_collision", "");
    let mut playback = scene.simulate_to(0.2);
    playback.runtime.spawn(playback.effect, Spawn::default());
    assert!(
        playback
            .run_to(1.2)
            .read_particles()
            .into_iter()
            .filter(|particle| particle.instance == 0)
            .eq(scene.simulate_to(1.2).read_particles())
    );
}
