//! Everything around the panes: windows, docking, menus, dialogs and command dispatch.

pub mod conflict_banner;
pub mod dialogs;
mod dispatch;
pub mod dock;
mod file_operations;
pub mod menu_bar;
pub mod preview_window;
pub mod render_dialog;
pub mod shortcut_sheet;
pub mod shortcuts;
pub mod state;
pub mod status_bar;
pub mod window;
