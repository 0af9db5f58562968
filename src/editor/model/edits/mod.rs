//! Operations that change the graph being edited, as methods of `Workspace`.

pub mod assets;
mod camera;
mod chain;
pub mod clipboard;
mod frames;
mod interface;
mod nodes;
mod subsystems;
mod templates;
