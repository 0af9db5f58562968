use super::*;

fn spray_scene() -> Scene {
    let emitter = "lifetime: Float(2), velocity: Random(Vec3(-1, 1, -1), Vec3(1, 3, 1))";
    Scene::layer("rate", "per_second: Float(50)", emitter)
        .with_force("gravity", "")
        .add_downstream("move", "sprite", "")
}

impl EditorHarness {
    /// The ruler's scale for an endless effect, which shows 10 s.
    fn points_per_second(&self) -> f32 {
        (self.find_rect("Ruler").width() - 38.0) / 10.0
    }

    fn scrub_to(&mut self, seconds: f32) {
        self.click(self.find_rect("Ruler").left_top() + vec2(8.0 + seconds * self.points_per_second(), 6.0));
        self.wait_until_idle();
    }
}

#[test]
fn scrubbing_stepping_and_paused_edits_match_playback() {
    let mut editor = EditorHarness::from_scene(spray_scene());
    for seconds in [3.0, 1.5, 4.0, 0.5] {
        editor.scrub_to(seconds);
        assert_eq!(editor.particles(), spray_scene().simulate_to(seconds.into()).read_particles());
    }
    editor.press_key(Key::ArrowLeft);
    assert_eq!(editor.particles(), spray_scene().simulate_to(29.0 / 60.0).read_particles());
    editor.click_label("Step on");

    editor.select_node("gravity");
    editor.set_field("Y of acceleration", "2");
    editor.wait_until_idle();
    let edited = spray_scene().set("gravity", "acceleration: Vec3(0, 2, 0)");
    assert_eq!(editor.particles(), edited.simulate_to(0.5).read_particles());
    editor.select_node("gravity");
    editor.press_key(Key::Delete);
    editor.wait_until_idle();
    assert_eq!(
        editor.particles(),
        edited.set("gravity", "acceleration: Vec3(0, 0, 0)").simulate_to(0.5).read_particles()
    );

    let before = editor.particles();
    editor.click_label("Another seed");
    assert!(editor.particles().len() == 25 && editor.particles() != before);
}

#[test]
fn playback_stays_within_loop_range() {
    let mut editor = EditorHarness::from_scene(spray_scene());
    editor.scrub_to(2.0);
    editor.press_key(Key::I);
    editor.scrub_to(3.0);
    editor.press_key(Key::O);
    editor.drag_by("Loop end", vec2(-0.5 * editor.points_per_second(), 0.0));
    editor.press_key(Key::P);
    let times: Vec<_> = (0..30)
        .map(|_| (editor.harness.step(), editor.harness.state().timeline().target().as_secs_f32()).1)
        .collect();
    assert!(times.iter().all(|time| (2.0..=2.5).contains(time)) && !times.is_sorted(), "{times:?}");
}

#[test]
fn dragging_bars_and_markers_edits_time_inputs() {
    let scene = spray_scene().node("pop", "burst", "time: Float(1)").with_layer("pop", "puff", "drift", "");
    let mut editor = EditorHarness::from_scene(
        scene
            .with_subsystem("part", &Scene::burst(1, ""), "")
            .with_sequence("(2.0, Send(event: \"go\"))", ""),
    );
    let second = vec2(editor.points_per_second(), 0.0);
    editor.drag_by("Bar dots", second);
    editor.drag_by("Marker puff 1", second * 2.0);
    editor.drag_by("Bar part", second * 1.5);
    editor.drag_by("Marker sequence 1", second * -5.0);
    editor.drag_by("End of dots", second * -6.0);
    let times =
        [("spawn", "start"), ("pop", "time"), ("part", "delay"), ("sequence", "cues"), ("spawn", "duration")];
    assert_eq!(times.map(|(node, port)| editor.input_number(node, port)), [1.0, 3.0, 1.5, 0.0, 3.0]);
    editor.press_shortcut(Key::Z);
    assert!(!editor.effect().nodes[0].values.contains_key("duration"));
}

#[test]
fn mute_and_solo_do_not_modify_the_document() {
    let mut editor = EditorHarness::from_scene(square_scene("position: Vec3(0.6, 0, 0)").with_subsystem(
        "part",
        &square_scene("position: Vec3(-0.6, 0, 0), size: Float(0.25)"),
        "",
    ));
    editor.wait_until(|editor| editor.shows_text("Mute dots"));
    let (original, total_pixels) = (editor.effect().clone(), editor.count_bright_pixels() as f32);
    for (button, expected_fraction) in [("Mute dots", 0.2), ("Solo dots", 0.8), ("Solo part", 1.0)] {
        editor.click_label(button);
        assert_near(editor.count_bright_pixels() as f32 / total_pixels, expected_fraction, 0.05);
    }
    assert_eq!(*editor.effect(), original);
}
