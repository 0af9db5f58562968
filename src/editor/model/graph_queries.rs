//! Layout queries on the level being edited.

use super::workspace::Workspace;
use crate::document::NodeId;
use crate::editor::model::layout::node::NodeLayouts;
use crate::editor::model::layout::wires::resolve_wire_endpoints;

pub fn compute_node_layouts(workspace: &Workspace, expanded_node: Option<NodeId>) -> NodeLayouts {
    NodeLayouts::new(&workspace.catalog, &workspace.effect, workspace.directory(), expanded_node)
}

/// Returns the index of the first wire of `node` that refers to a missing node or port.
pub fn find_unresolved_wire(workspace: &Workspace, node: &NodeId) -> Option<usize> {
    let layouts = compute_node_layouts(workspace, None);
    workspace.effect.wires.iter().position(|wire| {
        (wire.to.node == *node || wire.from.node == *node) && resolve_wire_endpoints(&layouts, wire).is_none()
    })
}
