//! Requests from menus, shortcuts and panes, as data. The shell executes them after the panes are drawn.

use std::path::PathBuf;

use crate::document::{NodeId, PortRef};
use crate::editor::model::dock_layout::Pane;

#[derive(Clone, PartialEq)]
pub enum Command {
    ReplaceDocument(DocumentReplacement),
    Save,
    ChooseFile(FilePurpose),
    Render,
    Export,
    SaveToLibrary,
    /// A file was dropped on the window.
    DropFile(PathBuf),
    Undo,
    Redo,
    Cut,
    Copy,
    /// With `None`, requests the clipboard text, which arrives as another `Paste`.
    Paste(Option<String>),
    Duplicate,
    Delete,
    SelectAll,
    Mute,
    Fold,
    Rename,
    AddFrame,
    Collapse,
    Expand,
    EnterSubsystem(NodeId),
    LeaveSubsystem,
    LeaveToDepth(usize),
    AddNode,
    AddLayer,
    AddNote,
    Arrange,
    FrameAll,
    FrameSelection,
    TogglePause,
    Restart,
    Step(i32),
    SetLoopStart,
    SetLoopEnd,
    SelectTool(TransformTool),
    ShowPane(Pane),
    Zoom(f32),
    ResetLayout,
    ShowShortcuts,
}

impl Command {
    /// Returns true if the command focuses a text field in the next frame.
    pub fn starts_text_input(&self) -> bool {
        matches!(self, Self::AddNote | Self::AddNode | Self::Rename | Self::AddFrame)
    }
}

/// What replaces the open document.
#[derive(Clone, PartialEq)]
pub enum DocumentReplacement {
    Empty,
    BuiltInPreset(&'static str),
    Browse,
    File(PathBuf),
    Quit,
}

/// What a selected file is used for.
#[derive(Clone, PartialEq)]
pub enum FilePurpose {
    Open,
    /// Saves the document, and then performs the replacement if there is one.
    Save(Option<DocumentReplacement>),
    /// Saves the effect in this sub-system node as a preset.
    SaveSubsystem(NodeId),
    /// Adds a preset as a sub-system.
    Insert,
    /// Assigns a file with one of these extensions to the port.
    Asset(PortRef, &'static [&'static str]),
    /// Writes a bundle.
    Export,
    /// Renders to a file with this one extension. The slice is empty once the user has agreed to overwrite an
    /// image sequence.
    Render(&'static [&'static str]),
}

/// The operation of the viewport's gizmos.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TransformTool {
    #[default]
    Move,
    Rotate,
    Scale,
}
