//! Resolves wires to the node ids and socket indices of `egui_graph`.

use super::node::NodeLayouts;
use crate::catalog::WireType;
use crate::document::{NodeId, Wire};

pub fn graph_node_id(node: &NodeId) -> egui_graph::NodeId {
    egui_graph::NodeId::new(node)
}

/// A wire's endpoints, as `egui_graph` node ids and socket indices.
pub struct WireEndpoints {
    pub from: (egui_graph::NodeId, usize),
    pub to: (egui_graph::NodeId, usize),
    pub ty: WireType,
}

/// Returns `None` if `wire` refers to a missing node or port.
pub fn resolve_wire_endpoints(layouts: &NodeLayouts, wire: &Wire) -> Option<WireEndpoints> {
    let (input, _) = layouts.get(&wire.to.node)?.kind.input(&wire.to.port)?;
    let (output, output_port) = layouts.get(&wire.from.node)?.kind.find_output(&wire.from.port)?;
    Some(WireEndpoints {
        from: (graph_node_id(&wire.from.node), output),
        to: (graph_node_id(&wire.to.node), input),
        ty: output_port.ty,
    })
}
