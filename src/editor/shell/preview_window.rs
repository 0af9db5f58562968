//! The window of `faisca preview`: the viewport alone, which reloads the effect when its files change.

use std::io::Write;
use std::sync::mpsc::{self, Receiver};

use eframe::egui;

use super::window::{WindowError, run_window};
use crate::compiler::{Compiler, FileFingerprints};
use crate::editor::services::compile_worker::FILE_POLL_INTERVAL;
use crate::editor::services::player::Player;
use crate::editor::ui::effect_view::show_effect_view;
use crate::editor::ui::theme;
use crate::preview::Look;
use crate::program::{Program, Viewpoint};
use crate::source::{DiagnosticReport, Playable};

/// Modifies each compiled program before it is played.
type AdjustProgram = Box<dyn Fn(&mut Program) -> Result<(), DiagnosticReport> + Send>;

/// The options of the preview window.
pub struct PreviewOptions {
    pub source: Playable,
    pub seed: u32,
    pub size: Option<[u32; 2]>,
    pub look: Look,
    pub adjust_program: AdjustProgram,
    /// Maps the effect's saved or framed viewpoint to the one that is shown.
    pub adjust_viewpoint: Box<dyn Fn(Viewpoint) -> Viewpoint>,
}

struct PreviewWindow {
    player: Player,
    results: Receiver<Result<Program, DiagnosticReport>>,
    error: Option<DiagnosticReport>,
}

/// Opens the window, and returns when it closes.
pub fn run_preview_window(watch: PreviewOptions) -> Result<(), WindowError> {
    run_window(watch.size.unwrap_or([1280, 720]), |context| {
        theme::apply(&context.egui_ctx);
        let mut player = Player::new(context, watch.seed, watch.look);
        player.camera.adjust_viewpoint = watch.adjust_viewpoint;
        let (sender, results) = mpsc::channel();
        let ctx = context.egui_ctx.clone();
        let send_result = move |result| sender.send(result).inspect(|()| ctx.request_repaint()).is_ok();
        std::thread::spawn(move || compile_on_change(watch.source, &watch.adjust_program, &send_result));
        PreviewWindow { player, results, error: None }
    })
}

/// Compiles `source` now and after each file change, until `send_result` returns false.
fn compile_on_change(
    source: Playable,
    adjust: &AdjustProgram,
    send_result: &dyn Fn(Result<Program, DiagnosticReport>) -> bool,
) {
    let mut compiler = Compiler::default();
    let (path, mut source) = (source.path().map(std::path::PathBuf::from), Ok(source));
    let mut fingerprint = FileFingerprints::from_paths(path.clone());
    loop {
        let result = source.clone().and_then(|source| source.load_program(&mut compiler));
        if !send_result(result.and_then(|(mut program, _)| adjust(&mut program).map(|()| program))) {
            return;
        }
        while fingerprint.is_up_to_date()
            && !(matches!(source, Ok(Playable::Preset(_))) && compiler.is_stale())
        {
            std::thread::sleep(FILE_POLL_INTERVAL);
        }
        fingerprint = FileFingerprints::from_paths(path.clone());
        source = path.as_deref().map_or(source, Playable::find);
    }
}

impl eframe::App for PreviewWindow {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        for result in self.results.try_iter() {
            self.error =
                result.as_ref().err().cloned().inspect(|report| _ = writeln!(std::io::stderr(), "{report}"));
            if let Ok(program) = result {
                self.player.load_program(program);
            }
        }
        if ui.input(|input| input.key_pressed(egui::Key::P) || input.key_pressed(egui::Key::Space)) {
            self.player.transport.toggle_pause();
        }
        if ui.input(|input| input.key_pressed(egui::Key::R)) {
            self.player.transport.restart();
        }
        if let Some(error) = self
            .error
            .as_ref()
            .map(DiagnosticReport::to_string)
            .or(self.player.error().map(|error| error.to_string()))
        {
            egui::Panel::bottom("error").show(ui, |ui| ui.colored_label(theme::ERROR, error));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| show_effect_view(ui, &mut self.player));
        self.player.run_frame(ui.ctx());
    }
}
