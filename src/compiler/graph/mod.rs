//! The front end: resolves a document against the catalog into one validated, typed graph.
//!
//! `scope_tree` expands the sub-systems. `build` then creates the nodes (`port_value`, `props`), connects
//! them (`wiring`), sorts them topologically (`sort`), bypasses the muted ones (`muting`), and infers types
//! and attribute access (`inference`, `expression`).

mod build;
mod expression;
mod index;
mod inference;
mod model;
mod muting;
mod node;
mod port_value;
mod props;
mod scope_tree;
mod sort;
mod wiring;

pub use build::connect;
pub use expression::format_expression_statement;
pub(super) use index::define_index;
pub use index::{IndexVec, NodeIndex, PortIndex, ScopeIndex, TypedIndex, find_or_push};
pub use model::Graph;
pub use node::GraphNode;
pub use port_value::{AttributeName, Key, MAX_KEYS, Operand, PortValue, to_parameter_value};
pub use scope_tree::{MAX_NODES, MAX_SUBSYSTEMS, ScopeTree};
