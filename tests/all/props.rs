use faisca::document::DiagnosticKind;
use faisca::glam::{Quat, Vec3};
use faisca::preview::Look;

use crate::bodies::get_rotation;
use crate::compiler::expect_diagnostic;
use crate::support::*;

#[test]
fn all_solvers_collide_with_a_placed_prop_of_any_model() {
    let files = crate::assets::AssetDirectory::new();
    let models = [
        ("Choice(\"cube\")".into(), 1.0),
        ("Choice(\"sphere\")".into(), 1.0),
        ("Choice(\"cylinder\")".into(), 1.0),
        (files.write_cube(), 2.0),
    ];
    for (model, top) in models {
        for (solver, rest_height) in [("simulate", 0.0), ("fluid", 0.02), ("rigid_bodies", 0.05)] {
            let scene = Scene::burst(1, &format!("position: Vec3(3, {}, 0), lifetime: Float(9)", top + 0.3))
                .with_solver(solver, "")
                .with_force("gravity", "");
            let scene =
                scene.node("table", "prop", &format!("mesh: {model}, center: Vec3(3, 0, 0), size: Float(2)"));
            let landed =
                scene.wire_ports("table.collider", "move.colliders").simulate_to(1.0).read_layer("dots")[0];
            assert!(
                landed.position.distance(Vec3::new(3.0, top + rest_height, 0.0)) < 0.01,
                "{solver} on {model}: {landed:?}"
            );
        }
    }
}

#[test]
fn animated_prop_is_drawn_at_its_collider_position() {
    let scene = Scene::burst(1, "position: Vec3(0.4, 0, 0), lifetime: Float(9)").node(
        "ram",
        "prop",
        "size: Float(0.4), color: Color(1, 1, 1, 1)",
    );
    let scene = scene
        .add_upstream("expression", "expression: Text(\"vec3f(time, 0.0, 0.0)\")", "ram.center")
        .set("ram", "restitution: Float(0)");
    let mut harness = scene.wire_ports("ram.collider", "move.colliders").create_render_harness([100, 100]);
    harness.playback.run_to(0.5);
    assert_vec3_near(harness.playback.read_layer("dots")[0].position, [0.7, 0.0, 0.0], 2e-3);
    assert_vec3_near(harness.playback.read_layer("ram")[0].velocity, Vec3::X, 1e-3);
    let image = harness.render_image(Look::PLAIN);
    assert!(image[(75, 50)][0] > 100 && image[(50, 50)][0] == 0);
}

#[test]
fn dynamic_prop_falls_and_blocks_only_layers_wired_to_its_collider() {
    let scene = Scene::burst(2, "position: Vec3(0, 2, 0), fill: Choice(\"even_volume\"), lifetime: Float(9)")
        .add_upstream("line", "length: Float(4)", "dots.shape");
    let mut scene = scene
        .with_force("gravity", "")
        .node("plane", "plane", "")
        .node("floor", "collider", "")
        .wire("plane", "floor.shape");
    for (id, x) in [("left", -1), ("right", 1)] {
        scene = scene.node(id, "prop", &format!("motion: Choice(\"dynamic\"), center: Vec3({x}, 0.8, 0)"));
        scene = scene.wire("gravity", &format!("{id}.forces")).wire("floor", &format!("{id}.colliders"));
    }
    let playback = scene.wire_ports("left.collider", "move.colliders").simulate_to(2.0);
    let landed = playback.read_layer("right")[0].position;
    assert_near(landed.y, 0.5, 0.002);
    // The solver resolves the corner contacts sequentially, which causes a small lateral drift.
    assert_vec3_near(landed, [1.0, 0.5, 0.0], 0.03);
    assert!(playback.read_layer("dots").iter().all(|particle| if particle.position.x < 0.0 {
        (particle.position.y - 1.0).abs() < 0.01
    } else {
        particle.position.y < -9.0
    }));
}

#[test]
fn attached_emitters_and_subsystems_follow_prop_rotation() {
    let attachment =
        Scene::burst(1, "position: Vec3(1, 0, 0), lifetime: Choice(\"endless\"), space: Choice(\"local\")");
    let scene = Scene::default().node("wheel", "prop", "center: Vec3(0, 5, 0)").add_upstream(
        "expression",
        "expression: Text(\"vec3f(0.0, 90.0 * time, 0.0)\")",
        "wheel.rotation",
    );
    let scene = scene
        .with_subsystem("lamp", &attachment, "align_to: Choice(\"rotation\")")
        .wire_ports("wheel.particles", "lamp.rides_on");
    let scene = scene
        .node("every", "on_interval", "interval: Float(1)")
        .wire_ports("wheel.particles", "every.particles");
    let playback = scene
        .with_layer("every", "jet", "fly", "velocity: Vec3(2, 0, 0), align_to: Choice(\"rotation\")")
        .simulate_to(1.5);
    assert!(
        get_rotation(&playback.read_layer("wheel")[0])
            .angle_between(Quat::from_rotation_y(135_f32.to_radians()))
            < 0.005
    );
    assert_vec3_near(
        playback.read_layer("lamp/dots")[0].position,
        [-0.5_f32.sqrt(), 5.0, -0.5_f32.sqrt()],
        0.005,
    );
    assert_vec3_near(playback.read_layer("jet")[0].velocity, [0.0, 0.0, -2.0], 0.005);
}

#[test]
fn missing_model_gives_one_diagnostic_on_the_prop() {
    let diagnostic = expect_diagnostic(&Scene::default().node("statue", "prop", "mesh: File(\"gone.obj\")"));
    assert_eq!(diagnostic.node, Some("statue".into()));
    assert!(
        matches!(&diagnostic.kind, DiagnosticKind::Asset { name, .. } if name == "gone.obj"),
        "{diagnostic:?}"
    );
}
