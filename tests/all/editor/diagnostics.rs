use super::*;

#[test]
fn invisible_layer_reports_reason_and_clicking_it_selects_the_node() {
    let unwired = |to: &'static str| {
        square_scene("").edit_effect(|effect| effect.wires.retain(|wire| wire.to.node.0 != to))
    };
    let cases = [
        (unwired("dots"), "spawn input has no source"),
        (square_scene("").set("spawn", "count: Int(0)"), "its rate or count is 0"),
        (Scene::burst(1, ""), "Nothing draws it"),
        (square_scene("size: Float(0)"), "no size"),
        (square_scene("color: Color(1, 1, 1, 0)"), "alpha is 0"),
        (square_scene("lifetime: Float(0)"), "die at birth"),
        (square_scene("").add_downstream("move", "kill", "when: Bool(true)"), "killed at birth"),
        (square_scene("position: Vec3(0, 0, 9)"), "out of view"),
    ];
    let mut editor = EditorHarness::new(Source::default());
    editor.open_tab("Problems");
    for (scene, reason) in cases {
        let path = editor.home.path().join("e.ron");
        Scene(Effect { camera: scene.0.camera, ..Effect::default() })
            .with_subsystem("part", &scene, "")
            .0
            .save(&path)
            .unwrap();
        editor.press_shortcut(Key::O);
        editor.submit_text(path.to_str().unwrap());
        editor.wait_until(|editor| editor.shows_text(reason));
        let entry = editor
            .harness
            .get_all_by_label_contains(reason)
            .map(|node| node.rect())
            .min_by(|a, b| a.top().total_cmp(&b.top()));
        editor.click(entry.unwrap().center());
        assert_eq!(
            editor.harness.get_by_label("Name of the node").value().as_deref(),
            Some("dots"),
            "{reason}"
        );
    }
}

#[test]
fn panes_show_timings_particles_shader_code_and_overdraw() {
    let mut editor = EditorHarness::from_scene(
        square_scene("position: Vec3(0.125, 0, 0), color: Color(1, 1, 1, 0.01)")
            .set("spawn", "count: Int(16)"),
    );
    editor.open_tab("Statistics");
    editor.wait_until(|editor| editor.shows_text(" ms"));
    editor.open_tab("Particles");
    editor.wait_until(|editor| {
        editor.shows_text("16 of 16 alive") && editor.shows_text("99.00   0.500     0.12")
    });
    editor.open_tab("WGSL");
    assert!(editor.shows_text("    1  "));
    editor.open_tab("Problems");
    assert!(editor.shows_text("No problems"));

    editor.click_label("Overdraw");
    let image = editor.capture_viewport();
    let (actual, expected) =
        (image[(image.width() / 2, image.height() / 2)], faisca::preview::OVERDRAW_COLORS[2]);
    assert!((0..3).all(|channel| actual[channel].abs_diff(expected[channel]) <= 2), "{actual:?}");
}
