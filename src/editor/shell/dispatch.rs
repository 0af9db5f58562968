//! Executes commands.

use eframe::egui::{self, ViewportCommand};

use super::state::EditorState;
use crate::editor::commands::{Command, FilePurpose};
use crate::editor::model::dock_layout::{Pane, activate_pane, default_dock_layout};
use crate::editor::panes::inspector::request_name_focus;

impl EditorState {
    pub fn execute_command(&mut self, ctx: &egui::Context, command: Command) {
        let (workspace, graph, transport) =
            (&mut self.workspace, &mut self.panes.graph, &mut self.player.transport);
        match command {
            Command::ReplaceDocument(replacement) => self.request_replacement(ctx, replacement),
            Command::Save => self.request_save(ctx, None),
            Command::ChooseFile(purpose) => self.dialogs.choose_file(ctx, purpose, workspace),
            Command::Render => self.render_dialog.open(workspace, &self.player),
            Command::Export => self.dialogs.choose_file(ctx, FilePurpose::Export, workspace),
            Command::SaveToLibrary => {
                let result = self.library.save_copy(workspace);
                self.report_error("Not kept", result);
                activate_pane(&mut self.settings.panes, Pane::Library);
            }
            Command::DropFile(path) => self.handle_dropped_file(ctx, path),
            Command::Undo => {
                let notice = if workspace.history.can_undo() { "Undone." } else { "Nothing to undo." };
                self.status_bar.set_notice(ctx, notice);
                workspace.undo();
            }
            Command::Redo => {
                let notice = if workspace.history.can_redo() { "Redone." } else { "Nothing to redo." };
                self.status_bar.set_notice(ctx, notice);
                workspace.redo();
            }
            Command::Copy => {
                if let Some(text) = workspace.serialize_selection() {
                    ctx.copy_text(text);
                }
            }
            Command::Cut => {
                self.execute_command(ctx, Command::Copy);
                self.workspace.delete_selection();
            }
            Command::Paste(None) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Paste(Some(text)) => {
                let result = workspace.paste_nodes(&text, graph.insert_position());
                self.report_error("Not pasted", result);
            }
            Command::Duplicate => workspace.duplicate_selection(),
            Command::Delete => workspace.delete_selection(),
            Command::SelectAll => {
                workspace.selection = workspace.effect.nodes.iter().map(|node| node.id.clone()).collect()
            }
            Command::Mute => workspace.mute_selection(),
            Command::Fold => workspace.fold_selection(),
            Command::Rename => {
                activate_pane(&mut self.settings.panes, Pane::Inspector);
                request_name_focus(ctx);
            }
            Command::AddFrame => {
                workspace.add_frame_around_selection();
                if !workspace.selection.is_empty() {
                    self.execute_command(ctx, Command::Rename);
                }
            }
            Command::Collapse => {
                let result = workspace.collapse_selection();
                self.report_error("Not collapsed", result);
            }
            Command::Expand => {
                let result = workspace.expand_selection();
                self.report_error("Not expanded", result);
            }
            Command::EnterSubsystem(id) => _ = workspace.enter_subsystem(&id),
            Command::LeaveSubsystem => {
                workspace.leave_to_depth(workspace.subsystems.depth().saturating_sub(1))
            }
            Command::LeaveToDepth(depth) => workspace.leave_to_depth(depth),
            Command::AddNode => graph.start_search(),
            Command::AddLayer => {
                workspace.add_layer(None);
                graph.frame_selection();
            }
            Command::AddNote => graph.add_note(workspace),
            Command::Arrange => {
                workspace.effect.positions.clear();
                workspace.assign_missing_positions();
                graph.frame_all();
            }
            Command::FrameAll => graph.frame_all(),
            Command::FrameSelection => graph.frame_selection(),
            Command::TogglePause => transport.toggle_pause(),
            Command::Restart => transport.restart(),
            Command::Step(step_count) => transport.step_by(step_count),
            Command::SetLoopStart => transport.set_loop_start(),
            Command::SetLoopEnd => transport.set_loop_end(),
            Command::SelectTool(tool) => self.panes.viewport.tool = tool,
            Command::ShowPane(pane) => activate_pane(&mut self.settings.panes, pane),
            Command::Zoom(delta) => ctx.set_zoom_factor((ctx.zoom_factor() + delta).clamp(0.5, 3.0)),
            Command::ResetLayout => self.settings.panes = default_dock_layout(),
            Command::ShowShortcuts => self.dialogs.show_shortcuts(),
        }
    }
}
