use std::f32::consts::PI;

use faisca::glam::{Quat, Vec3, Vec3Swizzles};
use faisca::preview::compute_camera;
use faisca::program::Viewpoint;
use faisca::runtime::{Particle, Transform};

use crate::support::*;

pub const SHAPES: [&str; 13] = [
    "point",
    "line",
    "rectangle",
    "disc",
    "ring",
    "plane",
    "box",
    "sphere",
    "hemisphere",
    "cylinder",
    "cone",
    "capsule",
    "torus",
];

pub fn sample_shape(shape: &str, values: &str, fill: &str) -> Vec<Particle> {
    Scene::burst(100_000, &format!("fill: Choice({fill:?})"))
        .add_upstream(shape, values, "dots.shape")
        .start()
        .read_particles()
}

#[test]
fn shapes_are_sampled_uniformly() {
    type Case = (&'static str, &'static str, &'static str, fn(Vec3) -> bool, f32);
    let cases: &[Case] = &[
        ("sphere", "radius: Float(1)", "volume", |position| position.length() < 0.5, 0.125),
        ("sphere", "radius: Float(1)", "surface", |position| position.z.abs() < 0.5, 0.5),
        ("ring", "", "volume", |position| position.length() < 0.75, 0.417),
        (
            "ring",
            "arc: Float(90)",
            "surface",
            |position| position.x > 0.0 && position.z < 0.0 && position.length() > 0.999,
            1.0,
        ),
        // The faces across x, y and z have areas 6, 3 and 2.
        ("box", "size: Vec3(1, 2, 3)", "surface", |position| position.x == 0.5, 3.0 / 11.0),
        ("box", "size: Float(2)", "volume", |position| position.min_element() > 0.0, 0.125),
        ("plane", "normal: Vec3(1, 1, 0)", "volume", |position| (position.x + position.y).abs() < 1e-5, 1.0),
        ("rectangle", "size: Vec2(3, 1)", "surface", |position| position.z.abs() == 0.5, 0.75),
        ("disc", "radius: Vec2(2, 1)", "volume", |position| (position.x / 2.0).hypot(position.z) < 0.5, 0.25),
        // An ellipse this thin approximates a line.
        ("disc", "radius: Vec2(1, 0.01)", "surface", |position| position.x.abs() < 0.5, 0.5),
        ("hemisphere", "radius: Float(1)", "volume", |position| position.y > 0.5, 5.0 / 16.0),
        ("cylinder", "", "surface", |position| position.y == 0.5, 1.0 / 6.0),
        ("cylinder", "", "volume", |position| position.xz().length() < 0.25, 0.25),
        ("cone", "", "volume", |position| position.y > 0.0, 0.125),
        (
            "cone",
            "radius: Float(3), height: Float(4)",
            "surface",
            |position| position.y > 0.0,
            15.0 / 24.0 / 4.0,
        ),
        ("capsule", "", "volume", |position| position.y.abs() < 0.25, 0.6),
        ("capsule", "", "surface", |position| position.y.abs() < 0.25, 0.5),
        // By Pappus's theorems.
        (
            "torus",
            "tube_radius: Float(0.5)",
            "surface",
            |position| position.xz().length() > 1.0,
            0.5 + 0.5 / PI,
        ),
        (
            "torus",
            "tube_radius: Float(0.5)",
            "volume",
            |position| position.xz().length() > 1.0,
            0.5 + 1.0 / (3.0 * PI),
        ),
    ];
    for &(shape, values, fill, predicate, expected) in cases {
        let actual = compute_fraction(&sample_shape(shape, values, fill), predicate);
        assert!(
            (actual - expected).abs() < 0.007,
            "{shape} {fill}: fraction is {actual}; expected {expected}"
        );
    }
}

#[test]
fn shape_distance_is_consistent_with_samples_and_normals() {
    for shape in SHAPES {
        let scene = Scene::burst(2000, "").add_upstream(
            shape,
            "center: Vec3(1, 2, 3), rotation: Vec3(20, 30, 40)",
            "dots.shape",
        );
        let scene = scene
            .add_downstream("move", "tint", "")
            .add_upstream("shape_distance", "", "tint.color")
            .wire(shape, "shape_distance.shape");
        assert!(
            scene.start().read_particles().iter().all(|particle| particle.color.x < 1e-4),
            "{shape}: volume samples must be inside the shape"
        );
        let moving_outwards =
            scene.set("dots", "fill: Choice(\"surface\")").with_birth_node("normal_velocity", "");
        for particle in moving_outwards.simulate_to(0.1).read_particles() {
            assert!(
                (particle.color.x - 0.1).abs() < 1e-3,
                "{shape}: distance is {}; expected 0.1",
                particle.color.x
            );
        }
    }
}

#[test]
fn even_fills_are_evenly_spaced() {
    let ring = Scene::burst(12, "fill: Choice(\"even_surface\")")
        .add_upstream("ring", "", "dots.shape")
        .start()
        .read_particles();
    for pair in ring.windows(2) {
        assert_near(pair[0].position.distance(pair[1].position), 2.0 * (PI / 12.0).sin(), 1e-3);
    }
    // With random sampling, the closest pair would be about 0.01 apart.
    let burst = Scene::burst(200, "lifetime: Float(9), fill: Choice(\"even_surface\")").add_upstream(
        "sphere",
        "radius: Float(1)",
        "dots.shape",
    );
    let stream =
        Scene::layer("rate", "per_second: Float(200)", "lifetime: Float(9), fill: Choice(\"even_surface\")")
            .add_upstream("sphere", "radius: Float(1)", "dots.shape");
    for (scene, min_distance) in [(burst, 0.2), (stream, 0.04)] {
        let points = scene.simulate_to(1.0).read_particles();
        assert!(
            points.iter().all(|a| points
                .iter()
                .all(|b| a.id == b.id || a.position.distance(b.position) > min_distance))
        );
    }
}

#[test]
fn every_shape_applies_translation_rotation_and_scale() {
    let rotation = Quat::from_rotation_z(PI / 2.0);
    for shape in SHAPES {
        let scene = Scene::layer("burst", "count: Int(20), time: Float(0.1)", "").add_upstream(
            shape,
            "",
            "dots.shape",
        );
        let untransformed = scene.simulate_to(0.2).read_particles();
        // About X, then Y, then Z, these three rotations equal 90° about Y.
        let mut playback = scene.set(shape, "center: Vec3(1, 0, 0), rotation: Vec3(90, 90, 90)").start();
        playback
            .runtime
            .teleport(playback.instance, Transform { translation: Vec3::X * 10.0, rotation, scale: 2.0 });
        for (transformed, untransformed) in playback.run_to(0.2).read_particles().iter().zip(untransformed) {
            assert_vec3_near(
                transformed.position,
                Vec3::new(10.0, 2.0, 0.0)
                    + rotation * Quat::from_rotation_y(PI / 2.0) * untransformed.position * 2.0,
                1e-4,
            );
        }
    }
}

#[test]
fn animated_shape_interpolates_births_and_passes_on_its_velocity() {
    let scene = Scene::layer("rate", "per_second: Float(600)", "inherit_velocity: Float(0.5)").add_upstream(
        "point",
        "",
        "dots.shape",
    );
    let scene = scene.add_upstream("make_vector", "", "point.center").add_upstream(
        "time",
        "speed: Float(60)",
        "make_vector.x",
    );
    for particle in scene.simulate_to(0.5).read_particles() {
        assert_vec3_near(particle.velocity, [30.0, 0.0, 0.0], 0.01);
        assert_near(particle.position.x, 60.0 * (0.5 - particle.age) + 30.0 * particle.age, 0.01);
    }
}

#[test]
fn camera_volume_wraps_particles_around_the_observer() {
    let scene = Scene::burst(1000, "").add_upstream("box", "size: Float(10)", "dots.shape").add_downstream(
        "move",
        "camera_volume",
        "size: Vec3(10, 0, 10)",
    );
    let (unobserved, mut playback) = (scene.simulate_to(0.1).read_particles(), scene.start());
    let eye = Vec3::new(103.0, 50.0, -7.0);
    playback.runtime.observe(&compute_camera(&Viewpoint { eye, ..FRONT_VIEWPOINT }, [1, 1]), None).unwrap();
    for (wrapped, unwrapped) in playback.run_to(0.1).read_particles().iter().zip(unobserved) {
        let tiles = (wrapped.position - unwrapped.position) / 10.0;
        assert!((wrapped.position - eye).xz().abs().max_element() < 5.001 && tiles.y == 0.0);
        assert_vec3_near(tiles, tiles.round(), 1e-4);
    }
}
