//! A muted node behaves as if it were deleted and its chain reconnected.

use crate::support::*;

fn mute_nodes(scene: &Scene, ids: &[&str]) -> Scene {
    scene.clone().edit_effect(|effect| {
        effect.nodes.iter_mut().for_each(|node| node.muted = ids.contains(&&*node.id.0))
    })
}

#[test]
fn muted_chain_node_is_bypassed_and_muted_force_or_value_is_ignored() {
    let scene = Scene::burst(1, "size: Float(2)")
        .with_birth_node("cone_velocity", "")
        .with_force("gravity", "")
        .add_upstream("add", "a: Float(7)", "dots.size")
        .add_downstream("move", "tint", "size: Float(5)")
        .add_downstream("tint", "size_over_life", "curve: Curve([(0, 3)])");
    assert_eq!(scene.simulate_to(0.5).read_single_particle().size, 105.0);
    let muted_scene = mute_nodes(&scene, &["cone_velocity", "gravity", "add", "tint"]);
    let particle = Scene::from_ron(&muted_scene.0.to_ron()).simulate_to(0.5).read_single_particle();
    assert_eq!((particle.size, particle.position.length()), (6.0, 0.0));
}

#[test]
fn muting_an_emitter_or_a_subsystem_removes_its_layers_without_warnings() {
    let layer = Scene::burst(1, "").add_downstream("move", "sprite", "");
    let scene =
        layer.clone().with_subsystem("part", &layer.clone().with_sequence("(1.0, Stop(\"dots\"))", ""), "");
    let scene = scene.node("pop", "burst", "").wire("pop", "part.spawn");
    for (id, remaining_layer) in [("dots", "part/dots"), ("part", "dots")] {
        let muted_scene = mute_nodes(&scene, &[id]);
        assert_eq!(muted_scene.format_diagnostics(), [""; 0]);
        assert_eq!(
            muted_scene.simulate_to(0.1).read_counts().iter().map(|layer| &*layer.id).collect::<Vec<_>>(),
            [remaining_layer]
        );
    }
}

#[test]
fn subsystem_is_muted_with_its_last_spawn_source() {
    let scene = Scene::burst(1, "")
        .add_downstream("move", "on_death", "")
        .with_subsystem("part", &Scene::burst(1, ""), "")
        .wire("on_death", "part.spawn");
    assert!(mute_nodes(&scene, &["dots"]).simulate_to(0.1).read_counts().is_empty());
    assert_eq!(mute_nodes(&scene, &["on_death"]).simulate_to(0.1).read_counts().len(), 1);
}

#[test]
fn errors_of_muted_nodes_are_ignored() {
    let scene = Scene::burst(1, "")
        .with_force("custom_force", "expression: Text(\"oops(\")")
        .node("odd", "unknown", "")
        .node("gone", "subsystem", "effect: File(\"gone.ron\")")
        .with_subsystem(
            "broken",
            &Scene::burst(1, "sise: Int(1)").with_force("custom_force", "expression: Text(\"(\")"),
            "scale: Text(\"big\")",
        );
    assert!(scene.format_diagnostics().len() >= 5);
    assert_eq!(
        mute_nodes(&scene, &["custom_force", "odd", "gone", "broken"])
            .simulate_to(0.1)
            .read_particles()
            .len(),
        1
    );
}
