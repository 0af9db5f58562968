//! The state that the shell draws and that commands act on.

use std::path::Path;

use super::dialogs::{Dialogs, FileDialogs};
use super::render_dialog::RenderDialog;
use super::status_bar::StatusBar;
use crate::editor::model::document::Document;
use crate::editor::model::workspace::Workspace;
use crate::editor::panes::graph::GraphPane;
use crate::editor::panes::library::LibraryPane;
use crate::editor::panes::particles::ParticlesPane;
use crate::editor::panes::shader_code::ShaderCodePane;
use crate::editor::panes::timeline::TimelinePane;
use crate::editor::panes::viewport::ViewportPane;
use crate::editor::services::compile_worker::CompileWorker;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::services::preset_library::PresetLibrary;
use crate::editor::services::recovery::{Autosave, find_recovered_document};
use crate::editor::services::settings::SettingsStore;
use crate::preview::Look;

/// The view state of each pane that has any.
#[derive(Default)]
pub struct PaneStates {
    pub graph: GraphPane,
    pub viewport: ViewportPane,
    pub timeline: TimelinePane,
    pub library: LibraryPane,
    pub particles: ParticlesPane,
    pub shader_code: ShaderCodePane,
}

pub struct EditorState {
    pub workspace: Workspace,
    pub compile_worker: CompileWorker,
    pub player: Player,
    pub monitor: Monitor,
    pub library: PresetLibrary,
    pub settings: SettingsStore,
    pub autosave: Autosave,
    pub panes: PaneStates,
    pub dialogs: Dialogs,
    pub render_dialog: RenderDialog,
    pub status_bar: StatusBar,
    /// True once the user has confirmed quitting.
    pub is_closing: bool,
}

impl EditorState {
    pub fn new(
        context: &eframe::CreationContext<'_>,
        document: Document,
        file_dialogs: FileDialogs,
        home: &Path,
    ) -> Self {
        let (workspace, mut settings) = (Workspace::new(document), SettingsStore::load(home));
        settings.add_recent_file(workspace.files.path.as_deref());
        let mut dialogs = Dialogs::new(file_dialogs);
        dialogs.offer_recovery(find_recovered_document(home));
        Self {
            player: Player::new(context, 0, Look::STUDIO),
            workspace,
            compile_worker: CompileWorker::new(&context.egui_ctx),
            monitor: Monitor::default(),
            library: PresetLibrary::new(home),
            settings,
            autosave: Autosave::new(home),
            panes: PaneStates::default(),
            dialogs,
            render_dialog: RenderDialog::default(),
            status_bar: StatusBar::default(),
            is_closing: false,
        }
    }

    /// Replaces the document, and resets all state that belongs to the previous one.
    pub fn set_workspace(&mut self, workspace: Workspace) {
        self.settings.add_recent_file(workspace.files.path.as_deref());
        self.workspace = workspace;
        let panes = &mut self.panes;
        (panes.graph, panes.timeline, panes.particles, panes.shader_code) = Default::default();
        (self.monitor, self.render_dialog) = Default::default();
        self.compile_worker.discard_pending_result();
        self.player.unload_program();
    }

    /// Returns true if there are unsaved changes that the user has not chosen to discard.
    pub fn has_unsaved_work(&self) -> bool {
        !self.is_closing && self.workspace.is_modified()
    }

    /// Shows the error of `result`, if any, in a dialog.
    pub fn report_error(&mut self, title: &'static str, result: Result<(), impl std::error::Error>) {
        if let Err(error) = result {
            self.dialogs.show_message(title, error.to_string());
        }
    }
}
