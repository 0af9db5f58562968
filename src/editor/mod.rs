//! The editor, and the window of `faisca preview`.
//!
//! The document is the only source of truth. Each pane edits it in place. Once per frame, a changed document
//! is sent to the compiler; it is committed to the undo history when the gesture ends.
//!
//! Each module imports only those listed before it:
//!
//! | Module | Contents |
//! |---|---|
//! | `model` | The open document and the operations on it |
//! | `commands` | Requests from menus, shortcuts and panes, as data |
//! | `services` | Compilation, playback, GPU readback, settings, recovery and export |
//! | `ui` | The theme, and the widgets that panes share |
//! | `panes` | The dockable panes. None imports another |
//! | `shell` | Windows, docking, menus, dialogs and command dispatch |
//! | `app` | The frame loop |

mod app;
mod commands;
mod model;
mod panes;
mod services;
mod shell;
mod ui;

pub use app::{Editor, run_editor};
pub use model::document::Document;
pub use model::grouping::{GroupingError, collapse_nodes, expand_subsystem};
pub use shell::dialogs::FileDialogs;
pub use shell::preview_window::{PreviewOptions, run_preview_window};
pub use shell::window::WindowError;
