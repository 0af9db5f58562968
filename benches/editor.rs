//! Times the editor's frames, edits and seeks, with no window: `cargo bench --bench editor`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers};
use eframe::egui_wgpu::{RenderState, WgpuSetup};
use eframe::{App, CreationContext, Frame};
use faisca::compiler::Compiler;
use faisca::document::{Effect, Value};
use faisca::editor::{Editor, FileDialogs};
use faisca::preview::{Gpu, Timeline, create_device_descriptor};
use faisca::runtime::Runtime;
use faisca::source::Source;

const FILE: &str = "effect.ron";

/// Runs the editor as eframe does, up to and including tessellation.
struct BenchHarness {
    ctx: egui::Context,
    editor: Editor,
    gpu: Gpu,
    start: Instant,
    is_repaint_requested: bool,
    home: tempfile::TempDir,
}

impl BenchHarness {
    fn new(effect: &Effect) -> Self {
        let mut setup = egui_kittest::wgpu::default_wgpu_setup();
        if let WgpuSetup::CreateNew(setup) = &mut setup {
            (setup.device_descriptor, setup.native_adapter_selector) =
                (Arc::new(create_device_descriptor), None);
        }
        let state: RenderState = egui_kittest::wgpu::create_render_state(setup, Default::default());
        let (ctx, home) = (egui::Context::default(), tempfile::tempdir().unwrap());
        effect.save(&home.path().join(FILE)).unwrap();
        let source = Source::open(&home.path().join(FILE)).unwrap();
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let mut context = CreationContext::_new_kittest(ctx.clone());
        context.wgpu_render_state = Some(state);
        let editor = Editor::new(&context, source, FileDialogs::Typed, home.path().into());
        let mut harness = Self { ctx, editor, gpu, start: Instant::now(), is_repaint_requested: true, home };
        harness.run_until_idle(None);
        harness
    }

    /// Runs one frame, and returns its CPU time in milliseconds.
    fn run_frame(&mut self, event: Option<Event>) -> f64 {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 940.0))),
            time: Some(self.start.elapsed().as_secs_f64()),
            events: event.into_iter().collect(),
            ..Default::default()
        };
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui, &mut Frame::_new_kittest()));
        self.is_repaint_requested =
            output.viewport_output.values().any(|view| view.repaint_delay < Duration::from_secs(60));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
        let cpu_time = elapsed_milliseconds(start);
        self.gpu.wait();
        cpu_time
    }

    /// Returns the milliseconds and the number of frames until the result of `event` is rendered.
    fn run_until_idle(&mut self, event: Option<Event>) -> (f64, usize) {
        let (start, mut frame_count) = (Instant::now(), 1);
        self.run_frame(event);
        while self.editor.is_compiling() {
            std::thread::sleep(Duration::from_millis(2));
            self.run_frame(None);
            frame_count += 1;
        }
        (elapsed_milliseconds(start), frame_count)
    }

    fn press_key(&mut self, modifiers: Modifiers, key: Key) -> (f64, usize) {
        self.run_until_idle(Some(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }))
    }

    /// Pauses playback. Returns true if the editor then stops requesting repaints.
    fn pause_until_idle(&mut self) -> bool {
        self.press_key(Modifiers::NONE, Key::P);
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.run_frame(None);
            !self.is_repaint_requested
        })
    }

    fn measure_pointer_frames(&mut self) -> f64 {
        median(
            (0..60).map(|index| {
                self.run_frame(Some(Event::PointerMoved(egui::pos2(300.0 + index as f32, 300.0))))
            }),
        )
    }
}

fn elapsed_milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn build_fountain(rate: f32) -> Effect {
    let mut effect = Effect::from_ron(include_str!("scenes/fountain.ron")).unwrap().0;
    effect.parameters[0].default = Value::Float(rate);
    effect
}

fn bench_graph() {
    let mut effect = build_fountain(10.0);
    while effect.nodes.len() < 500 {
        effect.paste(build_fountain(10.0), [0.0; 2]);
    }
    let grid =
        effect.nodes.iter().enumerate().map(|(index, node)| {
            (node.id.clone(), [(index % 27) as f32 * 220.0, (index / 27) as f32 * 200.0])
        });
    effect.positions = grid.collect();
    let mut harness = BenchHarness::new(&effect);
    println!(
        "{} nodes, paused and idle: {}",
        harness.editor.effect().nodes.len(),
        if harness.pause_until_idle() { "no frames" } else { "still drawing" }
    );
    harness.press_key(Modifiers::NONE, Key::A);
    println!("  CPU for a frame, all in view: {:.1} ms", harness.measure_pointer_frames());
    harness.run_frame(Some(Event::PointerMoved(egui::pos2(400.0, 300.0))));
    let scroll = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, 6.0),
        phase: egui::TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    (0..200).for_each(|_| _ = harness.run_frame(Some(scroll.clone())));
    assert!(
        harness.editor.canvas_to_screen(egui::pos2(100.0, 0.0)).x
            - harness.editor.canvas_to_screen(egui::Pos2::ZERO).x
            > 99.0
    );
    println!("  CPU for a frame, at full size: {:.1} ms", harness.measure_pointer_frames());
}

/// Each edit is undone and redone while the effect plays.
fn bench_edits() {
    let mut effect = Source::built_in("campfire").unwrap().effect;
    let mut harness = BenchHarness::new(&effect);
    effect.set_value(&"embers".into(), "size", Some(Value::random(Value::Float(0.02), Value::Float(0.03))));
    effect.save(&harness.home.path().join(FILE)).unwrap();
    while harness.editor.effect().nodes != effect.nodes {
        harness.run_until_idle(None);
    }
    let measure_undo_redo = |harness: &mut BenchHarness| {
        [Key::Z, Key::Y]
            .repeat(4)
            .into_iter()
            .map(|key| harness.press_key(Modifiers::COMMAND, key))
            .collect::<Vec<_>>()
    };
    println!(
        "campfire, a number changed: in frame {}",
        measure_undo_redo(&mut harness).iter().map(|time| time.1).max().unwrap()
    );
    harness.press_key(Modifiers::COMMAND, Key::L);
    let times = measure_undo_redo(&mut harness);
    println!("  a layer added or removed: {:.0} ms", median(times.iter().map(|time| time.0)));

    let mut compiler = Compiler::default();
    let effect = harness.editor.effect();
    let mut compile = || {
        let start = Instant::now();
        assert!(compiler.compile(effect, ".".as_ref()).program.is_some());
        elapsed_milliseconds(start)
    };
    println!(
        "  its {} nodes to WGSL: {:.0} ms at first, then {:.1} ms",
        effect.nodes.len(),
        compile(),
        median((0..20).map(|_| compile()))
    );
}

fn bench_seeks() {
    let gpu = Gpu::headless().unwrap();
    let program = Compiler::default().compile(&build_fountain(50_000.0), ".".as_ref()).program.unwrap();
    let mut timeline = Timeline::new(&gpu, Runtime::new(&gpu.device, &gpu.queue), program.into(), 0);
    timeline.playback.runtime.wait(timeline.playback.effect).unwrap();
    timeline.advance(Duration::MAX);
    let mut seek = |seconds: f64| {
        let start = Instant::now();
        timeline.seek(Duration::from_secs_f64(seconds));
        timeline.advance(Duration::MAX);
        gpu.wait();
        elapsed_milliseconds(start)
    };
    println!("100,000 particles, the first seek to 10 s: {:.0} ms", seek(10.0));
    let mut rng = fastrand::Rng::with_seed(0);
    let times: Vec<_> = (0..40).map(|_| seek(10.0 * rng.f64())).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("  then anywhere: {:.0} ms, at worst {slowest:.0} ms", median(times.into_iter()));
    println!("On {}", gpu.device.adapter_info().name);
}

fn main() {
    bench_graph();
    bench_edits();
    bench_seeks();
}
