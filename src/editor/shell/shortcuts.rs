//! Turns key presses, clipboard events and dropped files into commands.

use eframe::egui::{self, Key, Modifiers};

use crate::editor::commands::Command;
use crate::editor::ui::menus::{MENUS, menu_item};

pub fn collect_input_commands(ctx: &egui::Context, is_typing: bool, is_graph_hovered: bool) -> Vec<Command> {
    let alternative_shortcuts = [
        menu_item("Redo", Modifiers::COMMAND, Key::Y, Command::Redo),
        menu_item("Add a node…", Modifiers::NONE, Key::Tab, Command::AddNode),
    ];
    let items = MENUS
        .iter()
        .flat_map(|menu| menu.1)
        .chain(&alternative_shortcuts[..1 + usize::from(is_graph_hovered)]);
    let mut items: Vec<_> = items.filter_map(|entry| Some((entry.shortcut?, &entry.command))).collect();
    // A focused text field handles its own keys. The graph pane handles Delete, which also removes wires.
    items.retain(|(shortcut, command)| match command {
        Command::ReplaceDocument(_) | Command::Save | Command::ChooseFile(_)
            if shortcut.modifiers.command =>
        {
            true
        }
        Command::Delete => false,
        _ => !is_typing,
    });
    // egui matches a shortcut even if Shift is also held, so shortcuts that need Shift are tested first.
    items.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
    let mut commands = Vec::new();
    for (shortcut, command) in items {
        let press_count =
            ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key));
        commands.extend(std::iter::repeat_n(command.clone(), press_count));
    }
    // A slow frame can also contain the keys typed after the shortcut. They are text, not shortcuts.
    if let Some(first) = commands.iter().find(|command| command.starts_text_input()) {
        commands = vec![first.clone()];
    }
    if !commands.is_empty() {
        // Prevents Tab and the arrow keys from also moving the keyboard focus.
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    let to_clipboard_command = |event: &egui::Event| match event {
        egui::Event::Cut => Some(Command::Cut),
        egui::Event::Copy => Some(Command::Copy),
        egui::Event::Paste(text) => Some(Command::Paste(Some(text.clone()))),
        _ => None,
    };
    ctx.input(|input| {
        commands.extend(input.events.iter().filter(|_| !is_typing).filter_map(to_clipboard_command));
        commands.extend(input.raw.dropped_files.iter().map(|file| Command::DropFile(file.path().into())));
    });
    commands
}
