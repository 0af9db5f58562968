//! The geometry of the graph: node sizes, frame and note bounds, and automatic layout.

pub mod annotations;
pub mod auto_layout;
pub mod node;
pub mod wires;
