//! Follows docs/tutorial.md. If `FAISCA_PICTURES` is set, saves that page's images in that directory.

use super::*;

impl EditorHarness {
    fn add_layer(&mut self, name: &str, settings: &[(&str, &str)]) {
        self.press_shortcut(Key::L);
        self.press_key(Key::F2);
        self.submit_text(name);
        self.click_label("Source of radial_speed");
        self.click_label("Reset");
        settings.iter().for_each(|(field, text)| self.set_field(field, text));
    }

    fn drag_wire_to_new_node(&mut self, socket: &str, offset: egui::Vec2, search: &str) {
        let from = self.locate_in_graph(socket);
        self.drag(from, from + offset);
        self.submit_text(search);
    }

    fn select_choice(&mut self, port: &str, choice: &str) {
        self.click_label(&format!("Choice of {port}"));
        self.click_label(choice);
    }

    fn save_tutorial_image(&mut self, name: &str) {
        self.wait_until_idle();
        self.harness.event(Event::PointerGone);
        self.harness.run_steps(50);
        self.save_screenshot(&format!("tutorial-{name}"));
    }
}

#[test]
fn tutorial_steps_produce_a_campfire() {
    let mut editor = EditorHarness::new(Source::default());
    let sizes = |from, to| [("Value of size from", from), ("Value of size to", to)];

    editor.add_layer(
        "flames",
        &[&sizes("0.8", "1.3")[..], &[("Y of velocity", "0.2"), ("Y of position", "0.45")]].concat(),
    );
    editor.select_node("rate");
    editor.set_field("Value of per_second", "10");
    editor.select_node("gravity");
    editor.press_key(Key::Delete);
    editor.select_node("color_over_life");
    editor.click_label("Fade in and out");
    editor.select_node("sprite");
    editor.select_choice("blend", "Alpha");
    editor.select_choice("texture", "Flame");
    editor.drag_wire_to_new_node("Input sprite.material", vec2(-60.0, 60.0), "gradient map");
    editor.click_label("Fire");
    editor.drag_wire_to_new_node("Output color_over_life.particles", vec2(40.0, -90.0), "light");
    editor.set_field("Hex", "ff9a50");
    editor.harness.hover_at(editor.find_rect("Effect image").center());
    editor.harness.event(Event::Zoom(1.7));
    editor.harness.run_steps(2);
    editor.click_label("Keep this camera");
    editor.save_tutorial_image("flames");

    editor.add_layer(
        "embers",
        &[&sizes("0.02", "0.05")[..], &[("Y of velocity", "1.2"), ("Y of position", "0.3")]].concat(),
    );
    editor.select_node("rate_2");
    editor.set_field("Value of per_second", "30");
    editor.select_node("gravity");
    editor.set_field("Y of acceleration", "0.5");
    editor.drag_wire_to_new_node("Input simulate_2.forces", vec2(20.0, 150.0), "curl");

    let smoke = [("Value of lifetime to", "4"), ("Y of velocity", "0.8"), ("Y of position", "1")];
    editor.add_layer("smoke", &[&sizes("1.2", "2")[..], &smoke].concat());
    editor.select_node("rate_3");
    editor.set_field("Value of per_second", "6");
    editor.select_node("gravity_2");
    editor.press_key(Key::Delete);
    editor.select_node("color_over_life_3");
    editor.click_label("Soot");
    editor.select_node("sprite_3");
    editor.select_choice("blend", "Alpha");
    editor.select_choice("texture", "Smoke");
    editor.click_label("Order and edges");
    editor.set_field("Value of order", "-1");
    editor.add_node("size", pos2(500.0, 480.0));
    editor.click_label("Ease out");
    let endpoints = ["Output simulate_3.particles", "Input color_over_life_3.particles"]
        .map(|socket| editor.locate_in_graph(socket));
    editor.drag(editor.locate_in_graph("Node size_over_life"), endpoints[0].lerp(endpoints[1], 0.5));
    editor.press_key(Key::F);
    editor.save_tutorial_image("campfire");

    let path = editor.home.path().join("campfire.ron");
    editor.press_shortcut(Key::S);
    editor.submit_text(path.to_str().unwrap());
    assert!(
        editor.harness.state().diagnostics().is_empty()
            && editor.is_wired("size_over_life", "color_over_life_3")
    );
    let layers = Scene(Effect::open(&path).unwrap().0).simulate_to(5.0).read_counts();
    assert_eq!(
        layers.iter().map(|layer| (&*layer.id, layer.born)).collect::<Vec<_>>(),
        [("flames", 50), ("embers", 150), ("smoke", 30)]
    );
    let is_flame_color = |pixel: &&image::Rgba<u8>| pixel[0] > 220 && pixel[2] < 140;
    assert!(editor.capture_viewport().pixels().filter(is_flame_color).count() > 500);
}
