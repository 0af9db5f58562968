//! The table of menu items and their shortcuts, and the widgets that list them.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

use crate::editor::commands::{Command, DocumentReplacement, FilePurpose, TransformTool};
use crate::editor::model::dock_layout::Pane;

pub struct MenuItem {
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub command: Command,
}

const NO_MODIFIERS: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const fn menu_item(label: &'static str, modifiers: Modifiers, key: Key, command: Command) -> MenuItem {
    MenuItem { label, shortcut: Some(KeyboardShortcut::new(modifiers, key)), command }
}

const NODE_MENU: &[MenuItem] = &[
    menu_item("Rename", NO_MODIFIERS, Key::F2, Command::Rename),
    menu_item("Mute", NO_MODIFIERS, Key::M, Command::Mute),
    menu_item("Fold", NO_MODIFIERS, Key::H, Command::Fold),
    menu_item("Duplicate", COMMAND, Key::D, Command::Duplicate),
    menu_item("Delete", NO_MODIFIERS, Key::Delete, Command::Delete),
    menu_item("Put in a frame", COMMAND, Key::J, Command::AddFrame),
    menu_item("Collapse into a sub-system", COMMAND, Key::G, Command::Collapse),
    menu_item("Expand the sub-system", COMMAND_SHIFT, Key::G, Command::Expand),
];

pub const MENUS: [(&str, &[MenuItem]); 7] = [
    (
        "File",
        &[
            menu_item("New", COMMAND, Key::N, Command::ReplaceDocument(DocumentReplacement::Empty)),
            menu_item("Open…", COMMAND, Key::O, Command::ReplaceDocument(DocumentReplacement::Browse)),
            menu_item("Open a preset", COMMAND, Key::P, Command::ShowPane(Pane::Library)),
            menu_item("Save", COMMAND, Key::S, Command::Save),
            menu_item("Save as…", COMMAND_SHIFT, Key::S, Command::ChooseFile(FilePurpose::Save(None))),
            MenuItem { label: "Keep a copy in the library", shortcut: None, command: Command::SaveToLibrary },
            menu_item("Render…", COMMAND, Key::R, Command::Render),
            menu_item("Export for a game…", COMMAND, Key::E, Command::Export),
            menu_item("Quit", COMMAND, Key::Q, Command::ReplaceDocument(DocumentReplacement::Quit)),
        ],
    ),
    (
        "Edit",
        &[
            menu_item("Undo", COMMAND, Key::Z, Command::Undo),
            menu_item("Redo", COMMAND_SHIFT, Key::Z, Command::Redo),
            menu_item("Cut", COMMAND, Key::X, Command::Cut),
            menu_item("Copy", COMMAND, Key::C, Command::Copy),
            menu_item("Paste", COMMAND, Key::V, Command::Paste(None)),
            menu_item("Select all", COMMAND, Key::A, Command::SelectAll),
        ],
    ),
    (
        "Graph",
        &[
            menu_item("Add a node…", NO_MODIFIERS, Key::Space, Command::AddNode),
            menu_item("Add a layer", COMMAND, Key::L, Command::AddLayer),
            menu_item("Add a preset file…", COMMAND, Key::I, Command::ChooseFile(FilePurpose::Insert)),
            menu_item("Add a note", NO_MODIFIERS, Key::N, Command::AddNote),
            menu_item("Leave the sub-system", COMMAND, Key::ArrowUp, Command::LeaveSubsystem),
            menu_item("Arrange", COMMAND_SHIFT, Key::L, Command::Arrange),
            menu_item("Show the selection", NO_MODIFIERS, Key::F, Command::FrameSelection),
            menu_item("Show all", NO_MODIFIERS, Key::A, Command::FrameAll),
        ],
    ),
    ("Node", NODE_MENU),
    (
        "Playback",
        &[
            menu_item("Play or pause", NO_MODIFIERS, Key::P, Command::TogglePause),
            menu_item("Restart", NO_MODIFIERS, Key::R, Command::Restart),
            menu_item("Step back", NO_MODIFIERS, Key::ArrowLeft, Command::Step(-1)),
            menu_item("Step on", NO_MODIFIERS, Key::ArrowRight, Command::Step(1)),
            menu_item("Loop from here", NO_MODIFIERS, Key::I, Command::SetLoopStart),
            menu_item("Loop to here", NO_MODIFIERS, Key::O, Command::SetLoopEnd),
        ],
    ),
    (
        "View",
        &[
            menu_item("Handles move", NO_MODIFIERS, Key::W, Command::SelectTool(TransformTool::Move)),
            menu_item("Handles turn", NO_MODIFIERS, Key::E, Command::SelectTool(TransformTool::Rotate)),
            menu_item("Handles size", NO_MODIFIERS, Key::S, Command::SelectTool(TransformTool::Scale)),
            menu_item("Larger", COMMAND, Key::Plus, Command::Zoom(0.1)),
            menu_item("Smaller", COMMAND, Key::Minus, Command::Zoom(-0.1)),
            MenuItem { label: "Reset the layout", shortcut: None, command: Command::ResetLayout },
        ],
    ),
    ("Help", &[menu_item("Shortcuts", NO_MODIFIERS, Key::F1, Command::ShowShortcuts)]),
];

pub fn show_menu_items(
    ui: &mut egui::Ui,
    items: &[MenuItem],
    is_enabled: impl Fn(&Command) -> bool,
    commands: &mut Vec<Command>,
) {
    for MenuItem { label, shortcut, command } in items {
        let shortcut_text = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        if ui
            .add_enabled(is_enabled(command), egui::Button::new(*label).shortcut_text(shortcut_text))
            .clicked()
        {
            commands.push(command.clone());
        }
    }
}

/// Shows the context menu of a node.
pub fn show_node_menu(ui: &mut egui::Ui, is_subsystem: bool, commands: &mut Vec<Command>) {
    show_menu_items(ui, &[menu_item("Copy", COMMAND, Key::C, Command::Copy)], |_| true, commands);
    show_menu_items(ui, NODE_MENU, |command| is_subsystem || *command != Command::Expand, commands);
}
