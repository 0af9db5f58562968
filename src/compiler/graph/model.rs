//! The graph of an effect with all its sub-systems, and queries on it.

use std::collections::HashMap;

use super::index::{IndexVec, NodeIndex, PortIndex, ScopeIndex};
use super::node::GraphNode;
use super::port_value::PortValue;
use super::scope_tree::ScopeTree;
use crate::catalog::{Attribute, WireType};
use crate::document::{Diagnostic, DiagnosticKind, Effect, Location, NodeId, Severity};
use crate::program::{LevelOfDetail, Parameter};

const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

pub struct Graph<'a> {
    pub tree: &'a ScopeTree,
    pub scopes: IndexVec<ScopeIndex, GraphScope<'a>>,
    /// In document order. Each sub-system node is followed by the nodes of its scope.
    pub nodes: IndexVec<NodeIndex, GraphNode<'a>>,
    /// Each node comes after its sources, and after the sub-system node that contains it.
    pub topological_order: Vec<NodeIndex>,
    pub custom_attributes: Vec<Attribute>,
    pub(super) props: HashMap<NodeIndex, PropParts>,
}

#[derive(Clone, Default)]
pub struct GraphScope<'a> {
    /// The sub-system node that contains the scope, or `None` for the root.
    pub parent_node: Option<NodeIndex>,
    pub parameters: Vec<Parameter>,
    /// The value is `None` for a node of an unknown kind.
    pub nodes_by_id: HashMap<&'a NodeId, Option<NodeIndex>>,
}

/// The nodes that a prop expands to.
pub struct PropParts {
    pub solver: NodeIndex,
    pub collider: NodeIndex,
    pub forwarded_ports: Vec<ForwardedPort>,
}

/// An input of a prop that is passed on to an input of one of its parts.
pub struct ForwardedPort {
    pub prop_port: PortIndex,
    pub part: NodeIndex,
    pub part_port: PortIndex,
}

impl<'a> Graph<'a> {
    pub fn effect(&self, scope: ScopeIndex) -> &'a Effect {
        &self.tree.scopes[scope].content.effect
    }

    /// Returns the settings of the first unmuted `@lod` node.
    pub fn level_of_detail(&self) -> Option<LevelOfDetail> {
        let node = self.nodes.iter().find(|node| node.kind.controls_lod && !node.muted)?;
        let [near, far, min_factor] = ["near", "far", "least"].map(|port| node.get_number(port));
        Some(LevelOfDetail { near, far, min_factor })
    }

    /// Returns the sub-system node that contains `node`.
    pub fn parent_node(&self, node: NodeIndex) -> Option<NodeIndex> {
        self.scopes[self.nodes[node].scope].parent_node
    }

    /// Returns the ids of the enclosing sub-system nodes and of `node`, joined by `/`.
    pub fn format_path(&self, node: NodeIndex) -> String {
        let id = self.nodes[node].id;
        self.parent_node(node).map_or(id.0.clone(), |parent| format!("{}/{id}", self.format_path(parent)))
    }

    /// Returns `node` and its predecessors along wires of type `ty`, nearest first.
    pub fn walk_upstream(&self, node: NodeIndex, ty: WireType) -> impl Iterator<Item = NodeIndex> {
        std::iter::successors(Some(node), move |&node| self.nodes[node].sources_of_type(ty).next())
    }

    /// Returns true if `node`, or a node upstream in its particle chain, has an input that the root effect
    /// exposes. Such an input is wired only when the effect is used as a sub-system.
    pub fn depends_on_exposed_input(&self, node: NodeIndex) -> bool {
        let mut root_nodes = self
            .walk_upstream(node, WireType::Live)
            .filter_map(|node| std::iter::successors(Some(node), |&node| self.parent_node(node)).last());
        let inputs = &self.effect(ScopeIndex::ROOT).inputs;
        root_nodes.any(|node| inputs.iter().any(|input| input.port.node == *self.nodes[node].id))
    }

    /// Returns the random salt of a port: the FNV-1a hash of the node id and `port_name`. It depends only on
    /// those names, so editing one node does not change the random numbers of another.
    pub fn compute_salt(&self, node: NodeIndex, port_name: &str) -> u32 {
        let bytes = self.nodes[node].id.0.bytes().chain([0xff]).chain(port_name.bytes());
        bytes.fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME))
    }

    fn diagnose_node(&self, severity: Severity, node: NodeIndex, kind: DiagnosticKind) -> Diagnostic {
        let node = &self.nodes[node];
        let diagnostic = Diagnostic::new(severity, Location::Node(node.document_index), kind);
        self.tree.lift_to_root(node.scope, diagnostic.with_node(node.id))
    }

    pub fn error_at_node(&self, node: NodeIndex, kind: impl Into<DiagnosticKind>) -> Diagnostic {
        self.diagnose_node(Severity::Error, node, kind.into())
    }

    pub fn warning_at_node(&self, node: NodeIndex, kind: DiagnosticKind) -> Diagnostic {
        self.diagnose_node(Severity::Warning, node, kind)
    }

    /// Returns an error located at the value of `port`, or at the wire that drives it.
    pub fn error_at_port(&self, node: NodeIndex, port: PortIndex, kind: DiagnosticKind) -> Diagnostic {
        let node = &self.nodes[node];
        let name = node.port(port).name.as_str();
        let location = match node.values[port] {
            PortValue::Wired { wire_index, .. } => Location::WireTo(wire_index),
            _ => Location::Value(node.document_index, name.into()),
        };
        self.tree.lift_to_root(node.scope, Diagnostic::error(location, kind).with_port(node.id, name))
    }
}
