//! Drives the editor through pointer and keyboard events only.

use std::sync::Arc;

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use faisca::document::{Effect, Value};
use faisca::editor::{Document, Editor, FileDialogs};
use faisca::source::Source;
use tempfile::TempDir;

use crate::cli::CliHarness;
use crate::support::*;

mod bundles;
mod diagnostics;
mod graph;
mod library;

mod saving;
mod subsystems;
mod timeline;
mod tutorial;
mod values;
mod viewport;

#[derive(Debug)]
struct DroppedPath(std::path::PathBuf);

impl egui::DroppedFile for DroppedPath {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct EditorHarness {
    harness: Harness<'static, Editor>,
    /// The editor's home directory.
    home: Arc<TempDir>,
}

impl EditorHarness {
    fn new(source: Source) -> Self {
        Self::with_home(source, tempfile::tempdir().unwrap().into())
    }

    fn with_home(document: impl Into<Document>, home: Arc<TempDir>) -> Self {
        let mut setup = egui_kittest::wgpu::default_wgpu_setup();
        if let eframe::egui_wgpu::WgpuSetup::CreateNew(setup) = &mut setup {
            setup.device_descriptor = Arc::new(faisca::preview::create_device_descriptor);
        }
        let builder =
            Harness::builder().with_size([1400.0, 800.0]).with_step_dt(1.0 / 20.0).wgpu_setup(setup);
        let mut editor = Self {
            harness: builder.build_eframe(|context| {
                Editor::new(context, document, FileDialogs::Typed, home.path().into())
            }),
            home: home.clone(),
        };
        editor.wait_until_idle();
        editor
    }

    fn from_scene(scene: Scene) -> Self {
        let mut source = Source::default();
        source.effect = scene.0;
        Self::new(source)
    }

    fn effect(&self) -> &Effect {
        self.harness.state().effect()
    }

    fn input_value(&self, node: &str, port: &str) -> Value {
        self.effect().node(&node.into()).unwrap().values[port].clone()
    }

    fn alive_count(&self) -> u64 {
        self.harness.state().counts().layers.iter().map(|layer| layer.alive).sum()
    }

    fn wait_until_idle(&mut self) {
        self.harness.run_steps(2);
        while self.harness.state().is_compiling() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    fn find_rect(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    /// Returns the window position of a socket, or of a node's header.
    fn locate_in_graph(&self, label: &str) -> Pos2 {
        let rect = self.find_rect(label);
        self.harness.state().canvas_to_screen(match label.split(' ').next() {
            Some("Input") => rect.center() - vec2(6.0, 0.0),
            Some("Output") => rect.center() + vec2(6.0, 0.0),
            _ => rect.center_top() + vec2(0.0, 10.0),
        })
    }

    fn send_button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.step();
    }

    fn click(&mut self, position: Pos2) {
        self.send_button(position, true);
        self.send_button(position, false);
        self.harness.step();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.send_button(from, true);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.send_button(to, false);
        self.harness.step();
    }

    fn connect(&mut self, output: &str, input: &str) {
        self.drag(
            self.locate_in_graph(&format!("Output {output}")),
            self.locate_in_graph(&format!("Input {input}")),
        );
    }

    fn press_shortcut(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.harness.run_steps(2);
    }

    fn submit_text(&mut self, text: &str) {
        self.press_shortcut(Key::A);
        self.harness.event(Event::Text(text.into()));
        self.harness.key_press(Key::Enter);
        self.harness.run_steps(2);
    }

    fn add_node(&mut self, search: &str, position: Pos2) {
        self.harness.hover_at(position);
        self.harness.key_press(Key::Space);
        self.harness.step();
        self.submit_text(search);
    }

    fn click_label(&mut self, label: &str) {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(3);
        self.click(self.find_rect(label).center());
        self.wait_until_idle();
    }

    fn press_key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run_steps(2);
    }

    fn drop_file(&mut self, path: &std::path::Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(DroppedPath(path.into())));
        self.wait_until_idle();
    }

    fn open_tab(&mut self, title: &str) {
        let tabs = self.harness.get_all_by_label_contains(title).map(|node| node.rect());
        let tab = tabs.min_by(|a, b| a.top().total_cmp(&b.top())).unwrap();
        self.click(tab.center());
    }

    fn select_node(&mut self, node: &str) {
        self.harness.run_steps(8);
        self.click(self.locate_in_graph(&format!("Node {node}")));
    }

    fn set_field(&mut self, label: &str, text: &str) {
        self.click_label(label);
        self.submit_text(text);
    }

    fn drag_by(&mut self, label: &str, offset: egui::Vec2) {
        let from = self.find_rect(label).center();
        self.drag(from, from + offset);
        self.wait_until_idle();
    }

    fn shows_text(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn is_wired(&self, from: &str, to: &str) -> bool {
        self.effect().wires.iter().any(|wire| wire.from.node.0 == from && wire.to.node.0 == to)
    }

    fn input_number(&self, node: &str, port: &str) -> f32 {
        self.input_value(node, port).numbers()[0]
    }

    fn particles(&self) -> Vec<faisca::runtime::Particle> {
        self.harness.state().timeline().playback.read_particles()
    }

    fn double_click(&mut self, position: Pos2) {
        self.harness.run_steps(20);
        (0..4).for_each(|index| self.send_button(position, index % 2 == 0));
        self.wait_until_idle();
    }

    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        assert!(
            (0..600).any(|_| {
                std::thread::sleep(std::time::Duration::from_millis(50));
                self.harness.step();
                condition(self)
            }),
            "timed out after 600 frames"
        );
    }

    fn capture_viewport(&mut self) -> image::RgbaImage {
        // Excludes the captions at the top and bottom.
        let rect = self.find_rect("Effect image").shrink2(vec2(2.0, 30.0));
        let window = self.harness.render().unwrap();
        image::imageops::crop_imm(
            &window,
            rect.left() as u32,
            rect.top() as u32,
            rect.width() as u32,
            rect.height() as u32,
        )
        .to_image()
    }

    /// Saves the window as `name.jpg` in the directory `FAISCA_PICTURES`, if that variable is set.
    fn save_screenshot(&mut self, name: &str) {
        if let Some(directory) = std::env::var_os("FAISCA_PICTURES") {
            let image = image::DynamicImage::from(self.harness.render().unwrap()).into_rgb8();
            image.save(std::path::Path::new(&directory).join(format!("{name}.jpg"))).unwrap();
        }
    }

    fn count_bright_pixels(&mut self) -> usize {
        self.capture_viewport().pixels().filter(|pixel| pixel[2] > 120).count()
    }
}

impl Drop for EditorHarness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.save_screenshot(std::thread::current().name().unwrap_or("failure"));
        }
    }
}

/// A static white square, 0.5 m wide and 1 m from the camera. `emitter` overrides emitter inputs.
fn square_scene(emitter: &str) -> Scene {
    let scene = Scene::burst(1, "lifetime: Float(99), size: Float(0.5)").set("dots", emitter);
    let camera = faisca::document::Camera { eye: [0.0, 0.0, 1.0], target: [0.0; 3], fov: 90.0 };
    scene
        .add_downstream("move", "sprite", "texture: Choice(\"none\")")
        .edit_effect(|effect| effect.camera = Some(camera))
}
