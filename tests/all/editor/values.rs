use super::*;

#[test]
fn paused_value_edit_renders_immediately_and_matches_cli_colors() {
    let emitter =
        "lifetime: Float(99), size: Float(0), color: Color(0.5, 0.5, 0.5, 1), velocity: Vec3(0.01, 0, 0)";
    let mut scene = Scene::burst(1, emitter).add_downstream("move", "sprite", "texture: Choice(\"none\")");
    scene.0.camera = Some(faisca::document::Camera { eye: [0.0, 0.0, 1.0], target: [0.0; 3], fov: 90.0 });
    let mut editor = EditorHarness::from_scene(scene);
    editor.click_label("Pause");
    editor.click_label("Move");
    editor.click(editor.locate_in_graph("Node dots"));
    assert_eq!(editor.count_bright_pixels(), 0);
    editor.click(editor.find_rect("Value of size").center());
    editor.press_shortcut(Key::A);
    editor.harness.event(egui::Event::Text("1".into()));
    editor.harness.run_steps(2);
    let paused = editor.capture_viewport();
    editor.harness.run_steps(20);
    assert!(paused == editor.capture_viewport());

    let shell = CliHarness::new();
    editor.effect().save(&shell.directory().join("grey.ron")).unwrap();
    shell.run_ok("render grey.ron -o grey.png --time 0 --size 16x16");
    for pixel in [paused[(paused.width() / 2, paused.height() / 2)], shell.read_image("grey.png")[(8, 8)]] {
        assert!(pixel[1].abs_diff(188) <= 1, "{pixel:?}");
    }
}

#[test]
fn gradient_editor_edits_color_alpha_hex_and_intensity() {
    let mut editor =
        EditorHarness::from_scene(Scene::burst(1, "").add_downstream("move", "color_over_life", ""));
    editor.select_node("color_over_life");
    editor.click_label("Alpha strip");
    editor.set_field("Alpha", "0.5");
    editor.click_label("Colour strip");
    let [first, last] = ["Colour key 1", "Colour key 3"].map(|key| editor.find_rect(key).center());
    editor.drag(editor.find_rect("Colour key 2").center(), first.lerp(last, 0.25));
    editor.set_field("Hex", "ff0000");
    editor.set_field("Glow", "4");
    let keys = vec![
        (0.0, [1.0; 4]),
        (0.25, [4.0, 0.0, 0.0, 0.75]),
        (0.5, [3.0, 0.3333, 0.3333, 0.5]),
        (1.0, [1.0; 4]),
    ];
    assert_eq!(editor.input_value("color_over_life", "gradient"), Value::Gradient(keys));

    editor.press_shortcut(Key::Z);
    editor.press_shortcut(Key::Y);
    assert!(!editor.shows_text("Colour key 4") && !editor.shows_text("Alpha key 4"));
}

#[test]
fn curve_editor_edits_keys_tangents_and_shapes() {
    let mut editor =
        EditorHarness::from_scene(Scene::burst(1, "").add_downstream("move", "size_over_life", ""));
    editor.select_node("size_over_life");
    editor.drag(editor.find_rect("Key 2").center(), editor.find_rect("Curve plot").right_bottom());
    assert_eq!(editor.input_value("size_over_life", "curve"), Value::Curve(vec![(0.0, 1.0), (1.0, 0.0)]));

    editor
        .drag(editor.find_rect("Tangent in").center(), editor.find_rect("Key 2").center() - vec2(60.0, 0.0));
    assert_eq!(
        editor.input_value("size_over_life", "curve").to_ron(),
        "Spline([(0.0, 1.0, None, None), (1.0, 0.0, 0.0, 0.0)])"
    );
    editor.click_label("Ease in");
    editor.set_field("Value of the key", "2");
    assert_eq!(
        editor.input_value("size_over_life", "curve").to_ron(),
        "Spline([(0.0, 0.0, 0.0, 0.0), (1.0, 2.0, 3.0, 3.0)])"
    );
}

#[test]
fn value_source_can_be_changed_and_escape_reverts_typing() {
    let mut editor = EditorHarness::from_scene(Scene::burst(1, "size: Float(2)"));
    editor.select_node("dots");
    editor.click_label("Value of size");
    editor.harness.event(Event::Text("7".into()));
    editor.press_key(Key::Escape);
    assert_eq!(editor.input_number("dots", "size"), 2.0);

    editor.click_label("Source of lifetime");
    editor.click_label("Random range");
    assert_eq!(editor.input_value("dots", "lifetime"), Value::random(Value::Float(0.7), Value::Float(1.3)));
    editor.click_label("Source of lifetime");
    editor.click_label("Reset");
    assert!(!editor.effect().node(&"dots".into()).unwrap().values.contains_key("lifetime"));

    editor.click_label("Source of size");
    editor.click_label("New parameter");
    editor.open_tab("Parameters");
    editor.set_field("Value of size", "0,5 m");
    assert_eq!(
        (editor.input_value("dots", "size"), &editor.effect().parameters[0].default),
        (Value::Param("size".into()), &Value::Float(0.5))
    );
}

#[test]
fn changing_solver_preserves_wires() {
    let mut editor = EditorHarness::from_scene(Scene::burst(3, "lifetime: Float(99)"));
    let wires = editor.effect().wires.clone();
    editor.select_node("move");
    editor.click_label("Change to Rigid Bodies");
    editor.wait_until(|editor| editor.alive_count() == 3);
    assert_eq!(editor.effect().node(&"move".into()).unwrap().kind, "rigid_bodies");
    assert_eq!(editor.effect().wires, wires);
}
