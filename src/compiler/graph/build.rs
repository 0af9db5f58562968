//! Builds the graph from a scope tree.

use std::collections::HashMap;
use std::path::Path;

use super::index::{IndexVec, ScopeIndex};
use super::inference::infer_types;
use super::model::{Graph, GraphScope};
use super::muting::bypass_muted_nodes;
use super::node::{GraphNode, TypeInfo};
use super::port_value::{resolve_parameters, resolve_port_values};
use super::props::expand_prop;
use super::scope_tree::ScopeTree;
use super::sort::sort_topologically;
use super::wiring::{add_wire, check_exposed_ports};
use crate::catalog::{Catalog, Role, WireType};
use crate::document::{Diagnostic, DiagnosticKind, Effect, Location, UnknownName, Wire};

impl<'a> Graph<'a> {
    /// Builds the graph. Invalid nodes, values and wires are reported and omitted.
    pub fn new(catalog: &Catalog, tree: &'a ScopeTree, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut graph = Self {
            tree,
            scopes: IndexVec::repeat(GraphScope::default(), tree.scopes.len()),
            nodes: IndexVec::default(),
            topological_order: Vec::new(),
            custom_attributes: Vec::new(),
            props: HashMap::new(),
        };
        graph.add_scope(catalog, ScopeIndex::ROOT, diagnostics);
        diagnostics.retain(|diagnostic| !tree.is_muted(diagnostic));
        diagnostics.extend(sort_topologically(&mut graph).err().map(|diagnostic| *diagnostic));
        bypass_muted_nodes(&mut graph);
        infer_types(&mut graph, diagnostics);
        graph
    }

    fn add_scope(&mut self, catalog: &Catalog, scope: ScopeIndex, root_diagnostics: &mut Vec<Diagnostic>) {
        let (tree, effect, mut diagnostics) = (self.tree, self.effect(scope), Vec::new());
        self.scopes[scope].parameters = resolve_parameters(effect, &mut diagnostics);
        let is_scope_muted = self.scopes[scope].parent_node.is_some_and(|parent| self.nodes[parent].muted);
        for (document_index, (node, resolved)) in
            effect.nodes.iter().zip(&tree.scopes[scope].nodes).enumerate()
        {
            if self.scopes[scope].nodes_by_id.contains_key(&node.id) {
                let kind = DiagnosticKind::DuplicateName { category: "node id", name: node.id.0.clone() };
                diagnostics.push(Diagnostic::error(Location::Node(document_index), kind).with_node(&node.id));
                continue;
            }
            let kind_error = catalog.node_file_error(&node.kind).cloned().or_else(|| {
                let names = catalog.kinds().map(|kind| &*kind.name);
                resolved.kind.is_none().then(|| UnknownName::new("kind", &node.kind, names).into())
            });
            diagnostics.extend(
                kind_error.map(|error| {
                    Diagnostic::error(Location::Kind(document_index), error).with_node(&node.id)
                }),
            );
            let Some(kind) = &resolved.kind else {
                self.scopes[scope].nodes_by_id.insert(&node.id, None);
                continue;
            };
            let ports_are_known = resolved.child_scope.is_some() || kind.role != Role::Subsystem;
            let muted = node.muted || is_scope_muted;
            let values =
                resolve_port_values(effect, document_index, kind, ports_are_known, muted, &mut diagnostics);
            let index = self.nodes.push(GraphNode {
                id: &node.id,
                kind,
                scope,
                document_index,
                child_scope: resolved.child_scope,
                unwired_values: values.clone(),
                values,
                muted,
                is_prop_part: false,
                sources: IndexVec::repeat(Vec::new(), kind.inputs.len()),
                consumers: Vec::new(),
                rank: 0,
                info: TypeInfo::default(),
            });
            self.scopes[scope].nodes_by_id.insert(&node.id, Some(index));
            if kind.role == Role::Prop {
                expand_prop(self, index);
            }
            if let Some(child_scope) = resolved.child_scope {
                self.scopes[child_scope].parent_node = Some(index);
                self.add_scope(catalog, child_scope, root_diagnostics);
            }
        }
        for (wire_index, wire) in effect.wires.iter().enumerate() {
            diagnostics.extend(add_wire(self, scope, wire_index, wire).err().map(|diagnostic| *diagnostic));
        }
        check_exposed_ports(self, catalog, scope, &mut diagnostics);
        root_diagnostics
            .extend(diagnostics.into_iter().map(|diagnostic| tree.lift_to_root(scope, diagnostic)));
    }
}

/// Returns a copy of `effect` with `wire` added. The wire replaces the existing one of a single-wire input.
/// Fails with the first diagnostic that the wire introduces.
pub fn connect(
    catalog: &Catalog,
    effect: &Effect,
    directory: &Path,
    wire: Wire,
) -> Result<Effect, Box<Diagnostic>> {
    let kind = effect.node(&wire.to.node).and_then(|node| catalog.resolve_kind(node, directory));
    let input_type = kind.and_then(|kind| kind.input(&wire.to.port)?.1.wire_type());
    let allows_multiple_wires = input_type.is_some_and(WireType::allows_multiple_wires);
    let mut edited = effect.clone();
    edited.wires.retain(|other| *other != wire && (allows_multiple_wires || other.to != wire.to));

    let validate = |effect: &Effect| {
        let mut diagnostics = Vec::new();
        let tree = ScopeTree::new(catalog, effect, directory, &mut diagnostics);
        Graph::new(catalog, &tree, &mut diagnostics);
        diagnostics
    };
    let existing = validate(&edited);
    edited.wires.push(wire);
    match validate(&edited).into_iter().find(|diagnostic| !existing.contains(diagnostic)) {
        Some(diagnostic) => Err(diagnostic.into()),
        None => Ok(edited),
    }
}
