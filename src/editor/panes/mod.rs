//! The dockable panes. No pane imports another: they communicate through the model and through commands.

pub mod diagnostics;
pub mod graph;
pub mod inspector;
pub mod library;
pub mod parameters;
pub mod particles;
pub mod shader_code;
pub mod statistics;
pub mod timeline;
pub mod viewport;
