//! The node graph, built on `egui_graph`.

mod breadcrumbs;
mod frames;
mod node;
mod notes;
mod pane;
mod search;
mod sockets;
mod wires;
mod zoom;

pub use pane::GraphPane;
pub use wires::WireError;
