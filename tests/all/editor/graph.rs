use super::*;

#[test]
fn layer_built_from_empty_graph_plays_saves_and_reopens() {
    let mut editor = EditorHarness::new(Source::default());
    assert_eq!(editor.count_bright_pixels(), 0);
    editor.add_node("rate", pos2(30.0, 120.0));
    editor.add_node("emit", pos2(260.0, 120.0));
    editor.add_node("ball", pos2(30.0, 300.0));
    editor.add_node("simulate", pos2(500.0, 120.0));
    editor.connect("rate.spawn", "emitter.spawn");
    editor.connect("sphere.shape", "emitter.shape");
    editor.connect("emitter.particles", "simulate.particles");
    editor.drag(editor.locate_in_graph("Output simulate.particles"), pos2(600.0, 420.0));
    editor.submit_text("sprite");
    assert_eq!((editor.effect().nodes.len(), editor.effect().wires.len()), (5, 4));

    editor.click(editor.locate_in_graph("Node rate"));
    editor.click(editor.find_rect("Value of per_second").center());
    editor.submit_text("300");
    assert_eq!(editor.input_value("rate", "per_second"), Value::Float(300.0));
    editor.wait_until_idle();
    editor.harness.run_steps(12);
    assert!(
        editor.alive_count() > 50
            && editor.count_bright_pixels() > 300
            && editor.harness.state().diagnostics().is_empty()
    );

    let directory = tempfile::tempdir().unwrap();
    let (created, path) = (editor.effect().clone(), directory.path().join("my effect.ron"));
    editor.press_shortcut(Key::S);
    editor.submit_text(path.with_extension("").to_str().unwrap());
    editor.press_shortcut(Key::N);
    assert!(editor.effect().nodes.is_empty());
    editor.press_shortcut(Key::O);
    editor.submit_text(path.to_str().unwrap());
    assert_eq!(*editor.effect(), created);
    assert_eq!(std::fs::read_to_string(path).unwrap(), created.to_ron());
}

#[test]
fn invalid_wires_are_rejected_and_each_gesture_is_one_undo_step() {
    let mut editor = EditorHarness::from_scene(Scene::from_ron(FOUNTAIN_PRESET));
    editor.harness.run_steps(10);
    assert!(editor.alive_count() > 100);
    let original = editor.effect().clone();

    editor.connect("gravity.force", "move.colliders");
    editor.harness.get_by_label_contains("takes a collider, and Gravity gives a force");
    editor.connect("fade.particles", "fade.particles");
    editor.harness.get_by_label_contains("loop");
    assert_eq!(*editor.effect(), original);

    let header = editor.locate_in_graph("Node gravity");
    editor.drag(header, header + vec2(0.0, 250.0));
    let moved = editor.effect().clone();
    assert!(moved.positions != original.positions && moved.nodes == original.nodes);
    editor.drag(editor.locate_in_graph("Input water.shape"), pos2(700.0, 100.0));
    assert_eq!(editor.effect().wires.len(), original.wires.len() - 1);
    editor.click(editor.locate_in_graph("Node gravity"));
    editor.harness.key_press(Key::Delete);
    editor.harness.step();
    assert!(editor.effect().node(&"gravity".into()).is_none());

    (0..3).for_each(|_| editor.press_shortcut(Key::Z));
    assert_eq!(*editor.effect(), original);
    editor.press_shortcut(Key::Y);
    assert_eq!(*editor.effect(), moved);

    editor.press_shortcut(Key::N);
    editor.click(editor.find_rect("Cancel").center());
    assert_eq!(*editor.effect(), moved, "Cancel must keep the unsaved document");
}

#[test]
fn value_wire_expands_hovered_node_and_connects_to_hidden_input() {
    let mut scene = Scene::burst(1, "").node("wave", "wave", "").node("noise", "noise", "");
    scene.0.positions.extend(
        [("wave", [0.0, 0.0]), ("noise", [0.0, 220.0]), ("dots", [300.0, 150.0])]
            .map(|(id, position)| (id.into(), position)),
    );
    let mut editor = EditorHarness::from_scene(scene);
    for (output, is_accepted) in [("noise", false), ("wave", true)] {
        editor.send_button(editor.locate_in_graph(&format!("Output {output}.value")), true);
        editor.harness.hover_at(editor.locate_in_graph("Node dots"));
        editor.harness.run_steps(3);
        editor.send_button(editor.locate_in_graph("Input dots.mass"), false);
        editor.harness.step();
        assert_eq!(editor.effect().wires.iter().any(|wire| wire.to.port == "mass"), is_accepted, "{output}");
    }
}

#[test]
fn invalid_node_file_reports_diagnostic_while_last_valid_program_plays() {
    let directory = tempfile::tempdir().unwrap();
    let (preset, file) = (directory.path().join("e.ron"), directory.path().join("lift.wgsl"));
    let source = "//! Lift\n//! @role force\nstruct Lift {\n/// @default Float(1)\nup: f32 }\nfn lift(node: Lift) -> Force { return push(UP); }";
    std::fs::write(&file, source).unwrap();
    Scene::layer("rate", "", "").with_force("lift", "").0.save(&preset).unwrap();
    let mut editor = EditorHarness::new(Source::open(&preset).unwrap());
    for (text, diagnostic_count) in [(source.replace("UP", "WRONG"), 1), (source.into(), 0)] {
        std::fs::write(&file, text).unwrap();
        editor.wait_until(|editor| {
            editor.harness.state().diagnostics().len() == diagnostic_count && editor.alive_count() > 0
        });
        editor.harness.step();

        assert_eq!(editor.harness.query_by_label_contains("lift.wgsl:6").iter().len(), diagnostic_count);
    }
}

#[test]
fn node_dropped_on_wire_is_inserted_and_deleting_it_reconnects_chain() {
    let mut editor = EditorHarness::from_scene(square_scene(""));
    editor.harness.hover_at(pos2(300.0, 80.0));
    editor.press_key(Key::Tab);
    editor.submit_text("size");
    let (from, to) =
        (editor.locate_in_graph("Output move.particles"), editor.locate_in_graph("Input sprite.particles"));
    editor.drag(editor.locate_in_graph("Node size_over_life"), from.lerp(to, 0.5));
    assert!(editor.is_wired("move", "size_over_life") && editor.is_wired("size_over_life", "sprite"));
    let node_x = |id: &str| editor.effect().positions[&faisca::document::NodeId::from(id)][0];
    assert!(!editor.is_wired("move", "sprite") && node_x("size_over_life") + 178.0 < node_x("sprite"));

    editor.press_key(Key::Delete);
    assert!(editor.is_wired("move", "sprite") && editor.effect().nodes.len() == 4);
}

#[test]
fn mute_fold_rename_box_select_and_notes_edit_the_document() {
    let mut editor = EditorHarness::from_scene(square_scene(""));
    editor.select_node("sprite");
    assert!(editor.count_bright_pixels() > 1000);
    editor.press_key(Key::M);
    editor.wait_until_idle();
    assert_eq!(editor.count_bright_pixels(), 0);

    editor.press_key(Key::H);
    assert!(editor.find_rect("Node sprite").height() < 40.0);
    editor.press_key(Key::F2);
    editor.submit_text("move");
    assert!(editor.is_wired("move", "sprite"), "a duplicate node id must be rejected");
    editor.press_key(Key::F2);
    editor.submit_text("the \"look\"");
    assert!(editor.is_wired("move", "the \"look\"") && editor.effect().folded == ["the \"look\"".into()]);

    editor.drag(pos2(5.0, 70.0), pos2(830.0, 500.0));
    editor.press_shortcut(Key::D);
    assert_eq!((editor.effect().nodes.len(), editor.effect().wires.len()), (8, 6));
    editor.harness.hover_at(pos2(300.0, 80.0));
    editor.press_key(Key::N);
    editor.harness.event(Event::Text("Mind the wind".into()));
    editor.harness.run_steps(2);
    editor.press_key(Key::Escape);
    assert_eq!(editor.effect().notes[0].text, "Mind the wind");
    assert_eq!(Effect::from_ron(&editor.effect().to_ron()).unwrap().0, *editor.effect());
}

#[test]
fn undo_and_redo_restore_500_random_edits() {
    // A node of an unknown kind prevents compilation, which this test does not need.
    let mut editor = EditorHarness::from_scene(square_scene("").node("odd", "unknown", ""));
    let (mut states, mut rng) = (vec![editor.effect().to_ron()], fastrand::Rng::with_seed(6));
    while states.len() <= 500 {
        let nodes = &editor.effect().nodes;
        let (count, id) = (nodes.len(), nodes[rng.usize(..nodes.len())].id.clone());
        let target = pos2(20.0 + 700.0 * rng.f32(), 70.0 + 400.0 * rng.f32());
        let header = editor
            .harness
            .query_by_label(&format!("Node {id}"))
            .map(|_| editor.locate_in_graph(&format!("Node {id}")));
        let header = header
            .filter(|position| Rect::from_min_max(pos2(40.0, 90.0), pos2(800.0, 500.0)).contains(*position));
        let kinds = ["gravity", "tint", "sphere", "multiply", "sprite"];
        match (rng.u8(..8), header) {
            (0, _) if count < 12 => editor.add_node(kinds[rng.usize(..kinds.len())], target),
            (1, Some(header)) => editor.drag(header, target),
            (2, Some(header)) => editor.click(header),
            (3, _) => editor.press_key([Key::M, Key::H][rng.usize(..2)]),
            (4, _) if count < 12 => editor.press_shortcut(Key::D),
            (5, _) => {
                editor.press_shortcut(Key::J);
                editor.press_key(Key::Enter);
            }
            (6, Some(header)) if count > 5 && id.0 != "odd" => {
                editor.click(header);
                editor.press_key(Key::Delete);
            }
            (_, None) => editor.press_key(Key::A),
            _ => {}
        }
        states.extend(Some(editor.effect().to_ron()).filter(|state| Some(state) != states.last()));
    }
    for (key, expected) in states[..500]
        .iter()
        .rev()
        .map(|state| (Key::Z, state))
        .chain(states[1..].iter().map(|state| (Key::Y, state)))
    {
        editor.harness.key_press_modifiers(Modifiers::COMMAND, key);
        editor.harness.step();
        assert_eq!(editor.effect().to_ron(), *expected);
    }
}

#[test]
fn shortcut_sheet_lists_keys_and_gestures() {
    let mut editor = EditorHarness::new(Source::default());
    editor.press_key(Key::F1);
    assert!(editor.shows_text("Collapse into a sub-system") && editor.shows_text("Drop it on a wire"));
}

#[test]
fn growing_node_displaces_neighbor_and_dropped_event_wire_adds_layer() {
    let mut scene = square_scene("").add_downstream("move", "on_death", "");
    scene.0.positions.extend(
        [("on_death", [0.0, 0.0]), ("spawn", [0.0, 100.0]), ("dots", [300.0, 200.0])]
            .map(|(id, position)| (id.into(), position)),
    );
    let mut editor = EditorHarness::from_scene(scene);
    editor.select_node("on_death");
    editor.set_field("Value of probability", "0.5");
    assert!(editor.find_rect("Node on_death").bottom() < editor.find_rect("Node spawn").top());

    let output = editor.locate_in_graph("Output on_death.spawn");
    editor.drag(output, output + vec2(150.0, 20.0));
    editor.press_key(Key::Enter);
    editor.wait_until_idle();
    assert!(editor.is_wired("on_death", "emitter") && editor.harness.state().diagnostics().is_empty());
}
