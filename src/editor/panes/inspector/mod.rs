//! The inspector: the inputs of the selected node, or the effect's settings if nothing is selected.

mod cues;
mod effect;
mod form;
mod frame;
mod heading;
mod inputs;
mod pane;
mod subsystem;
mod value;

pub use form::request_name_focus;
pub use pane::show_inspector_pane;
