//! Plays each fixture from its preset and from its version 1 bundle, and compares it with its snapshot.
//! The snapshots were recorded with the host scripts in this file, so the scripts must not change.

use std::time::Duration;

use faisca::compiler::Compiler;
use faisca::glam::{Quat, Vec2, Vec3, Vec4};
use faisca::program::Program;
use faisca::runtime::{Collider, Light, Payload, Shape, Spawn, Transform};
use faisca::source::Source;

use super::host::Host;
use super::snapshot::{Snapshot, Tolerance, assert_images_match};
use super::{get_fixture_path, read_fixture_text};

const DEFAULT_TOLERANCE: Tolerance = Tolerance(2e-3);
/// For fluids and rigid bodies, whose solvers amplify rounding errors.
#[cfg(feature = "rapier")]
const SOLVER_TOLERANCE: Tolerance = Tolerance(2e-2);

fn compile_preset(fixture: &str) -> Program {
    let source = Source::open(&get_fixture_path(&format!("{fixture}/effect.ron"))).unwrap();
    source.compile(&mut Compiler::default()).unwrap().0
}

fn read_bundle(fixture: &str) -> Program {
    faisca::bundle::read(&std::fs::read(get_fixture_path(&format!("{fixture}/effect.fxb"))).unwrap()).unwrap()
}

fn verify_fixture(fixture: &str, load: fn(&str) -> Program, script: fn(&mut Host), tolerance: Tolerance) {
    let mut host = Host::new(load(fixture));
    script(&mut host);
    let (snapshot, image) = host.capture();
    let expected: Snapshot =
        serde_json::from_str(&read_fixture_text(&format!("{fixture}/expected.json"))).unwrap();
    snapshot.assert_matches(&expected, tolerance);
    let expected_image = image::open(get_fixture_path(&format!("{fixture}/expected.png"))).unwrap();
    assert_images_match(&image, &expected_image.into_rgb8());
}

/// Defines the two tests of the fixture in the directory `$fixture`.
macro_rules! define_fixture_tests {
    ($fixture:ident, $script:ident, $tolerance:ident) => {
        mod $fixture {
            use super::*;

            #[test]
            fn preset_matches_snapshot() {
                verify_fixture(stringify!($fixture), compile_preset, $script, $tolerance);
            }

            #[test]
            fn bundle_matches_snapshot() {
                verify_fixture(stringify!($fixture), read_bundle, $script, $tolerance);
            }
        }
    };
}

define_fixture_tests!(host_events, play_host_events, DEFAULT_TOLERANCE);
define_fixture_tests!(subsystems, play_subsystems, DEFAULT_TOLERANCE);
define_fixture_tests!(custom_nodes, play_custom_nodes, DEFAULT_TOLERANCE);
define_fixture_tests!(renderers, play_renderers, DEFAULT_TOLERANCE);
define_fixture_tests!(instances, play_instances, DEFAULT_TOLERANCE);
#[cfg(feature = "rapier")]
define_fixture_tests!(physics, play_physics, SOLVER_TOLERANCE);

fn play_host_events(host: &mut Host) {
    let colliders = [
        Collider::new(Shape::Plane, [0.0; 3]),
        Collider::new(Shape::Box { size: Vec3::ONE }, [-0.6, 0.1, 0.0]),
    ];
    host.runtime.set_colliders(&colliders).unwrap();
    host.runtime.set_wind(Vec3::new(1.0, 0.0, 0.3));
    let first = host.spawn(Spawn::default().with_seed(1));
    let second = host.spawn(Spawn::at([0.4, -0.5, 0.0]).with_seed(2));
    host.runtime.set_parameter(second, "count", 2).unwrap();
    host.runtime.set_parameter(second, "glowing", true).unwrap();
    host.runtime.set_parameter(second, "spread", Vec2::new(0.8, 0.1)).unwrap();
    host.runtime.set_parameter(second, "tint", Vec4::new(0.1, 0.5, 0.1, 1.0)).unwrap();
    host.run_frames(3);

    host.runtime.send(first, "ignite", Payload::default()).unwrap();
    host.runtime.send(second, "open", Payload::default()).unwrap();
    host.run_frames(14);

    let payload = Payload {
        position: Some(Vec3::new(-0.7, 1.2, 0.0)),
        velocity: Vec3::new(0.5, -1.0, 0.0),
        normal: Vec3::X,
        color: Vec4::new(0.2, 1.0, 0.2, 1.0),
        size: 1.5,
    };
    host.runtime.send(first, "hit", payload).unwrap();
    host.runtime.send(first, "close", Payload::default()).unwrap();
    host.runtime.send(second, "ignite", Payload::default()).unwrap();
    host.runtime.set_parameter(second, "center", Vec3::new(-1.8, 1.0, 0.0)).unwrap();
    host.run_frames(20);

    host.runtime.send(first, "echo", Payload::at([-1.0, 0.2, 0.0])).unwrap();
    host.runtime.send(first, "mute", Payload::default()).unwrap();
    host.runtime.send(second, "douse", Payload::default()).unwrap();
    host.runtime.send(second, "hit", Payload::at([1.5, 2.0, 0.0])).unwrap();
    // Continues past the end of the first loop, at frame 48.
    host.run_frames(23);
}

fn play_subsystems(host: &mut Host) {
    let first = host.spawn(Spawn::default().with_seed(1));
    let second = host.spawn(Spawn::at([0.3, -0.4, 0.0]).with_seed(2));
    host.runtime.set_parameter(second, "breeze", Vec3::new(-2.0, 0.0, 0.0)).unwrap();
    host.run_frames(40);
    host.runtime.send(first, "disarm", Payload::default()).unwrap();
    host.run_frames(10);
    host.runtime.send(first, "arm", Payload::default()).unwrap();
    host.run_frames(16);
}

fn play_custom_nodes(host: &mut Host) {
    let first = host.spawn(Spawn::at([-1.0, 0.0, 0.0]).with_seed(1));
    host.spawn(Spawn { prewarm: Duration::from_millis(300), ..Spawn::at([1.0, 0.0, 0.0]).with_seed(2) });
    host.run_frames(10);
    let rotation = Quat::from_rotation_z(0.3);
    host.runtime
        .set_transform(first, Transform { translation: Vec3::new(-0.7, 0.1, 0.0), rotation, scale: 0.8 });
    host.run_frames(14);
}

fn play_renderers(host: &mut Host) {
    let position = Vec3::new(-0.5, -0.2, 1.0);
    host.runtime
        .set_lights(&[Light { position, range: 5.0, color: Vec3::new(0.2, 0.4, 1.0), radius: 0.1 }])
        .unwrap();
    host.spawn(Spawn::default().with_seed(1));
    host.run_frames(24);
}

fn play_instances(host: &mut Host) {
    // Full, medium and minimum detail, and a second instance at full detail.
    let positions = [[-1.1, 0.3, 0.5], [1.3, 0.6, -0.9], [4.2, 4.2, -0.5], [0.2, 0.0, 0.3]];
    let instances: Vec<_> = (1..)
        .zip(positions)
        .map(|(seed, position)| host.spawn(Spawn::at(position).with_seed(seed)))
        .collect();
    host.runtime.set_parameter(instances[1], "tint", Vec4::new(0.2, 0.5, 1.0, 1.0)).unwrap();
    host.runtime.set_time_scale(instances[3], 0.5);
    host.run_frames(10);
    host.runtime.stop(instances[3]);
    host.run_frames(10);
}

#[cfg(feature = "rapier")]
fn play_physics(host: &mut Host) {
    let collider = Collider::new(Shape::Sphere { radius: 0.25 }, [0.2, 0.1, 0.0]);
    host.runtime.set_colliders(&[collider]).unwrap();
    host.spawn(Spawn::default().with_seed(1));
    host.run_frames(12);
}
