//! The dialog that renders the effect to an image, an animation, an image sequence or a flipbook.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue};

use crate::document::Diagnostic;
use crate::editor::commands::{Command, FilePurpose};
use crate::editor::model::workspace::Workspace;
use crate::editor::services::player::Player;
use crate::editor::services::render_job::{RenderError, RenderJob, RenderOutput};
use crate::editor::ui::theme;
use crate::preview::{Backdrop, Look};
use crate::recording::{OutputFormat, Recording, RecordingError};

#[derive(Clone, Copy, Default, PartialEq)]
enum OutputKind {
    #[default]
    Image,
    Animation,
    ImageSequence,
    Flipbook,
}

impl OutputKind {
    const ALL: [(Self, &str); 4] = [
        (Self::Image, "Picture"),
        (Self::Animation, "Animation"),
        (Self::ImageSequence, "Numbered frames"),
        (Self::Flipbook, "Flipbook"),
    ];

    fn extensions(self) -> &'static [&'static str] {
        if self == Self::Animation { &["gif", "apng", "mp4"] } else { &["png", "exr"] }
    }
}

#[derive(Default)]
pub struct RenderDialog {
    is_open: bool,
    kind: OutputKind,
    extension_index: usize,
    size: [u32; 2],
    cell_size: [u32; 2],
    grid: [u32; 2],
    time: f64,
    range: [f64; 2],
    fps: f64,
    is_transparent: bool,
    has_bloom: bool,
    job: Option<RenderJob>,
    result: Option<Result<RenderOutput, RenderError>>,
}

/// Why rendering cannot start.
#[derive(Debug, thiserror::Error)]
enum InvalidRender {
    #[error("the effect has errors")]
    CompileErrors,
    #[error(transparent)]
    Settings(RecordingError),
}

fn edit_number_pair<T: egui::emath::Numeric>(
    ui: &mut egui::Ui,
    numbers: &mut [T; 2],
    separator: &str,
    style: impl Fn(DragValue<'_>) -> DragValue<'_>,
) {
    let [first, second] = numbers;
    ui.horizontal(|ui| {
        (ui.add(style(DragValue::new(first))), ui.weak(separator), ui.add(style(DragValue::new(second))))
    });
    ui.end_row();
}

impl RenderDialog {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open(&mut self, workspace: &Workspace, player: &Player) {
        if self.fps == 0.0 {
            (self.size, self.cell_size, self.grid, self.fps, self.has_bloom) =
                ([1280, 720], [256; 2], [8; 2], 30.0, true);
        }
        let loop_length =
            Some(f64::from(workspace.compose_document().loop_length)).filter(|&length| length > 0.0);
        self.range = player
            .transport
            .custom_loop
            .unwrap_or([0.0, player.transport.end_time().or(loop_length).unwrap_or(4.0)]);
        (self.is_open, self.time, self.result) = (true, player.transport.seconds(), None);
    }

    fn build_recording(&self, path: &Path, player: &Player) -> Result<Recording, RecordingError> {
        let path = match self.kind {
            OutputKind::ImageSequence
                if !path.file_name().unwrap_or_default().to_string_lossy().contains('%') =>
            {
                path.with_file_name(format!(
                    "{}_%04d.{}",
                    path.file_stem().unwrap_or_default().display(),
                    path.extension().unwrap_or_default().display()
                ))
            }
            _ => path.into(),
        };
        let flipbook_grid = (self.kind == OutputKind::Flipbook).then_some(self.grid);
        let (output, size) = (
            OutputFormat::from_path(&path, flipbook_grid)?,
            if flipbook_grid.is_some() { self.cell_size } else { self.size },
        );
        let backdrop =
            if self.is_transparent { Backdrop::Transparent } else { player.renderer.look.backdrop };
        let look = Look { backdrop, has_bloom: self.has_bloom };
        output.validate(size, self.fps, look)?;
        let start_time = if self.kind == OutputKind::Image { self.time } else { self.range[0] };
        Ok(Recording {
            frame_times: output.compute_frame_times(start_time, self.range[1], self.fps)?,
            path,
            format: output,
            size,
            fps: self.fps,
            look,
            viewpoint: player.camera.viewpoint,
            seed: player.transport.timeline.seed(),
            scheduled_events: player.transport.timeline.scheduled_events().into(),
        })
    }

    /// Returns the first file of an image sequence at `path` that already exists.
    pub fn find_existing_frame(&self, path: &Path, player: &Player) -> Option<PathBuf> {
        self.build_recording(path, player)
            .ok()?
            .list_output_paths()
            .into_iter()
            .find(|file| file != path && file.exists())
    }

    pub fn start_render(&mut self, ctx: &egui::Context, path: &Path, player: &Player) {
        let Some(program) = player.transport.latest_program().cloned() else { return };
        match self.build_recording(path, player) {
            Ok(prepared) => (self.job, self.result) = (Some(RenderJob::start(ctx, prepared, program)), None),
            Err(failure) => self.result = Some(Err(failure.into())),
        }
    }

    fn show_form(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            for (kind, title) in OutputKind::ALL {
                if ui.selectable_value(&mut self.kind, kind, title).changed() {
                    (self.extension_index, self.is_transparent) = (0, kind == OutputKind::Flipbook);
                }
            }
        });
        ui.separator();
        egui::Grid::new("render").min_col_width(90.0).show(ui, |ui| {
            ui.label("Format");
            ui.horizontal(|ui| {
                for (index, extension) in self.kind.extensions().iter().enumerate() {
                    ui.selectable_value(&mut self.extension_index, index, extension.to_uppercase());
                }
            });
            ui.end_row();
            if self.kind == OutputKind::Flipbook {
                ui.label("Cells");
                edit_number_pair(ui, &mut self.grid, "×", |field| field.range(1..=64).speed(0.05));
            }
            let (title, size) = if self.kind == OutputKind::Flipbook {
                ("Each cell", &mut self.cell_size)
            } else {
                ("Size", &mut self.size)
            };
            ui.label(title);
            edit_number_pair(ui, size, "×", |field| field.range(1..=8192).suffix(" px"));
            fn style_as_seconds(field: DragValue<'_>) -> DragValue<'_> {
                field.range(0.0..=3600.0).speed(0.02).fixed_decimals(2).suffix(" s")
            }
            ui.label("Time");
            if self.kind == OutputKind::Image {
                ui.add(style_as_seconds(DragValue::new(&mut self.time)));
                ui.end_row();
            } else {
                edit_number_pair(ui, &mut self.range, "to", style_as_seconds);
            }
            if matches!(self.kind, OutputKind::Animation | OutputKind::ImageSequence) {
                ui.label("Rate");
                ui.add(
                    DragValue::new(&mut self.fps)
                        .range(1.0..=240.0)
                        .fixed_decimals(0)
                        .suffix(" frames a second"),
                );
                ui.end_row();
            }
            ui.label("Look");
            ui.horizontal(|ui| {
                (
                    ui.checkbox(&mut self.is_transparent, "Transparent"),
                    ui.checkbox(&mut self.has_bloom, "Bloom"),
                )
            });
        });
        ui.weak("The camera, backdrop, seed and events sent are the viewport's.");
    }

    pub fn show(
        &mut self,
        ctx: &egui::Context,
        workspace: &Workspace,
        player: &Player,
        commands: &mut Vec<Command>,
    ) {
        if !self.is_open {
            return;
        }
        if let Some(result) = self.job.as_mut().and_then(RenderJob::poll_result) {
            (self.job, self.result) = (None, Some(result));
        }
        egui::Modal::new("render".into()).show(ctx, |ui| {
            ui.set_width(430.0);
            ui.heading("Render");
            ui.add_enabled_ui(self.job.is_none(), |ui| self.show_form(ui));
            ui.add_space(6.0);
            let is_escape_pressed =
                ui.input(|input| input.key_pressed(egui::Key::Escape)) && !ui.ctx().text_edit_focused();
            if let Some(job) = &self.job {
                ui.add(egui::ProgressBar::new(job.progress()).show_percentage());
                if ui.button("Cancel").clicked() || is_escape_pressed {
                    job.cancel();
                }
                return ctx.request_repaint_after_secs(0.1);
            }
            let extension = &self.kind.extensions()[self.extension_index..][..1];
            let error = match self.build_recording(&Path::new("out").with_extension(extension[0]), player) {
                _ if workspace.diagnostics.iter().any(Diagnostic::is_error) => {
                    Some(InvalidRender::CompileErrors)
                }
                result => result.err().map(InvalidRender::Settings),
            };
            match (&error, &self.result) {
                (Some(error), _) => _ = ui.colored_label(theme::WARNING, format!("Not yet: {error}.")),
                (_, Some(Err(error))) => _ = ui.colored_label(theme::ERROR, error.to_string()),
                (_, Some(Ok(RenderOutput::File(path)))) => _ = ui.label(format!("Wrote {}", path.display())),
                (_, Some(Ok(RenderOutput::Sequence(files)))) => {
                    _ = ui.label(format!("Wrote {} files like {}", files.len(), files[0].display()))
                }
                (_, Some(Ok(RenderOutput::Cancelled))) => _ = ui.label("Cancelled."),
                _ => {}
            }
            ui.horizontal(|ui| {
                if ui.add_enabled(error.is_none(), egui::Button::new("Render to…")).clicked() {
                    commands.push(Command::ChooseFile(FilePurpose::Render(extension)));
                }
                self.is_open = !(ui.button("Close").clicked() || is_escape_pressed);
            });
        });
    }
}
