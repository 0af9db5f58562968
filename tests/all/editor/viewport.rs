use super::*;

#[test]
fn gizmos_select_move_scale_and_rotate_a_shape() {
    let mut editor = EditorHarness::from_scene(square_scene("").add_upstream(
        "box",
        "size: Vec3(0.4, 0.4, 0.4)",
        "dots.shape",
    ));
    let view = editor.find_rect("Effect image");
    let points_per_meter = view.height() / 2.0;
    editor.harness.hover_at(view.center() + vec2(40.0, 40.0));
    editor.harness.run_steps(2);
    editor.click_label("Handle box");
    editor.drag_by("Move Y", vec2(15.0, -0.25 * points_per_meter));
    assert_eq!(editor.input_value("box", "center"), Value::Vec3(0.0, 0.25, 0.0));
    editor.press_shortcut(Key::Z);

    editor.press_key(Key::S);
    editor.drag_by("Size size 1", vec2(0.3 * points_per_meter, 0.0));
    assert_eq!(editor.input_value("box", "size"), Value::Vec3(1.0, 0.4, 0.4));
    editor.press_key(Key::E);
    editor.drag(view.center() + vec2(45.0, -45.0), view.center() + vec2(0.0, -64.0));
    assert_eq!(editor.input_value("box", "rotation"), Value::Vec3(0.0, 0.0, 45.0));
}

#[test]
fn toolbar_sets_backdrop_motion_and_camera() {
    let mut editor = EditorHarness::from_scene(square_scene("size: Float(0.05), space: Choice(\"local\")"));
    let night_pixel_count = editor.count_bright_pixels();
    editor.click_label("Bright");
    assert!(editor.count_bright_pixels() > 50 * night_pixel_count);

    editor.click_label("Motion");
    editor.click_label("Circle");
    assert_near(editor.particles()[0].position.length(), 1.5, 1e-3);
    editor.click_label("Follow the mouse");
    editor.press_key(Key::Escape);
    let view = editor.find_rect("Effect image");
    editor.harness.hover_at(view.center() + vec2(0.25, -0.125) * view.height());
    editor.harness.run_steps(4);
    assert_vec3_near(editor.particles()[0].position, [0.5, 0.25, 0.0], 0.01);

    editor.drag_by("Effect image", vec2(-100.0, 0.0));
    editor.click_label("Keep this camera");
    assert!(editor.effect().camera.unwrap().eye[0] > 0.3);
}

#[test]
fn sent_event_is_replayed_when_seeking_past_its_time() {
    let mut editor = EditorHarness::from_scene(Scene::layer(
        "on_event",
        "name: Text(\"go\"), count: Int(7)",
        "lifetime: Float(99)",
    ));
    editor.click_label("Pause");
    editor.set_field("Time", "1");
    editor.click_label("Send go");
    for (time, alive) in [("2", 7), ("0.5", 0), ("1.5", 7)] {
        editor.set_field("Time", time);
        editor.wait_until_idle();
        assert_eq!(editor.particles().len(), alive);
    }
}

#[test]
fn editor_handles_zero_size_window() {
    let mut editor = EditorHarness::from_scene(Scene::burst(3, "lifetime: Float(99)"));
    for size in [[0.0, 0.0], [1.0, 1.0], [1400.0, 0.0], [1400.0, 800.0]] {
        editor.harness.set_size(size.into());
        editor.harness.run_steps(3);
    }
    editor.wait_until(|editor| editor.alive_count() == 3);
}
