use super::*;

#[test]
fn nodes_are_collapsed_entered_exposed_and_expanded() {
    let scene = Scene::layer("rate", "", "").with_force("gravity", "").add_downstream("move", "sprite", "");
    let mut editor = EditorHarness::from_scene(scene.clone());
    editor.click(editor.locate_in_graph("Node move"));
    editor.press_shortcut(Key::G);
    editor.wait_until_idle();
    assert_eq!(editor.effect().nodes.len(), 4);

    editor.double_click(editor.locate_in_graph("Node dots"));
    assert_eq!(editor.effect().nodes.len(), 2);
    editor.click(editor.locate_in_graph("Node move"));
    editor.harness.get_by_label("Expose Colliders in").scroll_to_me();
    editor.harness.run_steps(10);
    editor.click_label("Expose Colliders in");
    editor.click_label("Untitled");
    editor.find_rect("Input dots.colliders");
    editor.wait_until(|editor| {
        editor.harness.state().counts().layers.iter().any(|layer| layer.id == "dots/dots" && layer.alive > 0)
    });

    editor.click_label("Expand");
    assert!(
        scene.0.nodes.iter().all(|node| editor.effect().nodes.contains(node))
            && editor.effect().wires.len() == 4
    );
    editor.press_shortcut(Key::Z);
    assert_eq!(editor.effect().nodes.len(), 4);
}

#[test]
fn subsystem_is_saved_as_preset_edited_in_place_and_reloaded() {
    let directory = tempfile::tempdir().unwrap();
    let (root_path, subsystem_path) = (directory.path().join("e.ron"), directory.path().join("part.ron"));
    let inner = Scene::layer("rate", "", "").with_force("gravity", "");
    Scene::default().with_subsystem("part", &inner, "").0.save(&root_path).unwrap();
    let mut editor = EditorHarness::new(Source::open(&root_path).unwrap());
    editor.click(editor.locate_in_graph("Node part"));
    editor.click_label("Save as a preset…");
    editor.click_label("OK");
    assert_eq!(editor.input_value("part", "effect"), Value::File("part.ron".into()));

    editor.click_label("Enter");
    editor.click(editor.locate_in_graph("Node gravity"));
    editor.harness.key_press(Key::Delete);
    editor.wait_until_idle();
    let count_saved_nodes = || Effect::open(&subsystem_path).unwrap().0.nodes.len();
    assert_eq!(count_saved_nodes(), 4);
    editor.press_shortcut(Key::S);
    assert!(
        count_saved_nodes() == 3
            && Effect::open(&root_path).unwrap().0.nodes[0].values["effect"]
                == Value::File("part.ron".into())
    );
    editor.press_shortcut(Key::Z);
    editor.press_shortcut(Key::S);
    assert_eq!(count_saved_nodes(), 4);

    inner.set("dots", "sise: Float(1)").0.save(&subsystem_path).unwrap();
    editor.wait_until(|editor| editor.harness.state().diagnostics().len() == 1);
    assert_eq!(editor.harness.state().diagnostics()[0].node, Some("part".into()));
    editor.click(editor.locate_in_graph("Node dots"));
    assert!(editor.harness.query_by_label_contains("Sise: unknown port").is_some());
}

#[test]
fn renaming_subsystem_parameter_keeps_parent_value() {
    let inner = Scene::burst(1, "size: Param(\"girth\")").with_parameter("girth", Value::Float(1.0));
    let mut editor =
        EditorHarness::from_scene(Scene::default().with_subsystem("part", &inner, "girth: Float(3)"));
    editor.double_click(editor.locate_in_graph("Node part"));
    editor.open_tab("Parameters");
    editor.set_field("Name of girth", "width");
    assert_eq!(editor.input_value("dots", "size"), Value::Param("width".into()));
    editor.click_label("Untitled");
    assert!(
        editor.input_value("part", "width") == Value::Float(3.0)
            && editor.harness.state().diagnostics().is_empty()
    );
}
