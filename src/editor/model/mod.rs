//! The open document and the operations on it. Nothing here draws or uses the GPU.
//!
//! `workspace` defines the state. `navigation`, `history`, `persistence`, `diagnostics` and `edits` each add
//! one group of operations to it.

mod diagnostics;
pub mod dock_layout;
pub mod document;
pub mod document_files;
pub mod edits;
pub mod extracted_bundle;
pub mod graph_queries;
pub mod grouping;
mod history;
pub mod layer_visibility;
pub mod layout;
mod navigation;
pub mod paths;
mod persistence;
pub mod preset_ref;
pub mod relocation;
pub mod save_error;
pub mod subsystem_stack;
pub mod workspace;
