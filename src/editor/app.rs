//! The editor's frame loop: draw, execute commands, compile, then simulate and render.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{self, ViewportCommand};

use super::commands::{Command, DocumentReplacement};
use super::model::document::Document;
use crate::document::{Diagnostic, Effect};
use crate::editor::shell::conflict_banner::show_conflict_banner;
use crate::editor::shell::dialogs::FileDialogs;
use crate::editor::shell::dock::show_dock;
use crate::editor::shell::menu_bar::show_menu_bar;
use crate::editor::shell::shortcuts::collect_input_commands;
use crate::editor::shell::state::EditorState;
use crate::editor::shell::window::{WindowError, run_window};
use crate::editor::ui::{theme, widgets};
use crate::preview::Timeline;
use crate::runtime::Counts;

/// Opens the editor on `document`, and returns when its window closes.
pub fn run_editor(document: impl Into<Document>) -> Result<(), WindowError> {
    let mut is_device_lost = Arc::default();
    run_window([1600, 940], |context| {
        let editor = Editor::new(context, document, FileDialogs::Native, crate::catalog::home_directory());
        is_device_lost = editor.is_device_lost.clone();
        editor
    })?;
    if is_device_lost.load(Ordering::Relaxed) { Err(WindowError::GpuLost) } else { Ok(()) }
}

/// The editor, as an eframe app.
pub struct Editor {
    state: EditorState,
    window_title: String,
    /// The text field that had the focus at the end of the previous frame.
    focused_text_field: Option<egui::Id>,
    /// True if a command of the previous frame focuses a text field in this one.
    is_text_input_pending: bool,
    is_device_lost: Arc<AtomicBool>,
}

impl Editor {
    /// `home` is the directory of the user's settings, presets, recovery files and extracted bundles.
    ///
    /// # Panics
    /// If eframe does not use the wgpu renderer.
    pub fn new(
        context: &eframe::CreationContext<'_>,
        document: impl Into<Document>,
        file_dialogs: FileDialogs,
        home: PathBuf,
    ) -> Self {
        let ctx = &context.egui_ctx;
        theme::apply(ctx);
        let state = EditorState::new(context, document.into(), file_dialogs, &home);
        ctx.set_zoom_factor(state.settings.zoom);
        Self {
            is_device_lost: state.player.watch_device_loss(ctx),
            state,
            window_title: String::new(),
            focused_text_field: None,
            is_text_input_pending: false,
        }
    }

    /// The level being edited: the root effect, or an entered sub-system.
    pub fn effect(&self) -> &Effect {
        &self.state.workspace.effect
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.state.workspace.diagnostics
    }

    /// The particle counts of the last completed readback, which is one or two frames old.
    pub fn counts(&self) -> &Counts {
        &self.state.monitor.counts
    }

    /// The timeline that the viewport plays.
    pub fn timeline(&self) -> &Timeline {
        &self.state.player.transport.timeline
    }

    /// Returns true while an edit or a seek is not yet visible in the viewport.
    pub fn is_compiling(&self) -> bool {
        let transport = &self.state.player.transport;
        self.state.compile_worker.is_busy() || transport.is_compiling() || transport.seek_progress().is_some()
    }

    /// Converts `point` from graph coordinates to window coordinates.
    pub fn canvas_to_screen(&self, point: egui::Pos2) -> egui::Pos2 {
        self.state.panes.graph.to_screen() * point
    }

    /// Draws the window, and returns the commands that this frame's input requests.
    fn show_window(&mut self, ui: &mut egui::Ui) -> Vec<Command> {
        let (ctx, state) = (&ui.ctx().clone(), &mut self.state);
        let mut commands = Vec::new();
        if !state.dialogs.is_open() && !state.render_dialog.is_open() {
            let is_typing = self.is_text_input_pending || ctx.text_edit_focused();
            commands = collect_input_commands(ctx, is_typing, state.panes.graph.is_hovered());
        }
        if ctx.input(|input| input.viewport().close_requested()) && state.has_unsaved_work() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::ReplaceDocument(DocumentReplacement::Quit));
        }
        egui::Panel::top("menu")
            .show(ui, |ui| show_menu_bar(ui, &state.workspace, &state.settings.recent, &mut commands));
        show_conflict_banner(ui, &mut state.workspace);
        egui::Panel::bottom("status").show(ui, |ui| {
            let playback_error = state.player.error();
            let service_error = match &playback_error {
                Some(error) => Some(error as &dyn std::error::Error),
                None => state.autosave.error.as_ref().map(|error| error as _),
            };
            let wire_error = state.panes.graph.wire_error();
            state.status_bar.show(ui, &mut state.workspace, wire_error, service_error, &mut commands);
        });
        egui::CentralPanel::no_frame().show(ui, |ui| show_dock(ui, state, &mut commands));
        if !state.dialogs.is_open() {
            state.render_dialog.show(ctx, &state.workspace, &state.player, &mut commands);
        }
        if let Some(result) = state.dialogs.show(ctx, &state.workspace) {
            state.handle_dialog_result(ctx, result);
        }
        commands
    }

    /// Commits one undo step when a drag ends or a text field loses the focus. Escape in a single-line field
    /// reverts the edit instead.
    fn commit_finished_gesture(&mut self, ctx: &egui::Context) {
        let focused = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let unfocused =
            std::mem::replace(&mut self.focused_text_field, focused).filter(|&field| Some(field) != focused);
        if unfocused.is_some_and(|field| !widgets::is_multiline_field(ctx, field))
            && ctx.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.state.workspace.revert();
        } else if unfocused.is_some() || focused.is_none() && !ctx.input(|input| input.pointer.any_down()) {
            self.state.workspace.commit();
        }
    }

    /// Propagates changes of the document to the compiler, the player, the recovery file and the window title.
    fn synchronize_document(&mut self, ctx: &egui::Context) {
        let EditorState { workspace, compile_worker, player, autosave, is_closing, .. } = &mut self.state;
        if compile_worker.poll_document_change(workspace) {
            workspace.check_external_change();
            ctx.request_repaint();
        }
        if let Some((result, catalog)) = compile_worker.update(workspace) {
            (workspace.diagnostics, workspace.catalog) = (result.problems, catalog);
            // With no program, the last valid one keeps playing.
            if let Some(program) = result.program.or(result.fallback_program) {
                player.load_program(program);
            }
            workspace.reload_changed_subsystems();
        }
        let is_modified = workspace.is_modified();
        autosave.update(ctx, workspace, is_modified && !*is_closing);
        let title = format!("{}{} - faisca", workspace.title(), if is_modified { " *" } else { "" });
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for Editor {
    // Unlike `ui`, this also runs while the window is minimized.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.state.autosave.write_if_overdue(&self.state.workspace);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        if self.is_device_lost.load(Ordering::Relaxed) {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        let commands = self.show_window(ui);
        self.is_text_input_pending = commands.iter().any(Command::starts_text_input);
        for command in commands {
            self.state.panes.graph.close_search();
            self.state.execute_command(ctx, command);
            self.state.workspace.commit();
            ctx.request_repaint();
        }
        self.commit_finished_gesture(ctx);
        self.synchronize_document(ctx);

        let EditorState { player, monitor, settings, .. } = &mut self.state;
        settings.zoom = ctx.zoom_factor();
        player.renderer.look.backdrop = settings.backdrop();
        monitor.before_frame(player);
        player.run_frame(ctx);
        monitor.after_frame(ctx, player);
    }
}

impl Drop for Editor {
    // Also runs after a panic or a device loss, so neither loses an edit.
    fn drop(&mut self) {
        let state = &mut self.state;
        if state.has_unsaved_work() {
            state.autosave.write(&state.workspace);
        } else {
            state.autosave.remove_recovery_file();
        }
        state.settings.save();
    }
}
