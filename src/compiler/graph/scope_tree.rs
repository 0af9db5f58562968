//! Expands the sub-systems of an effect recursively into a tree of scopes.

use std::path::Path;
use std::sync::Arc;

use super::index::{IndexVec, ScopeIndex};
use crate::catalog::{Catalog, Kind, SubsystemContent};
use crate::document::{
    Diagnostic, DiagnosticKind, Effect, INNER_EFFECT, Limit, Location, MAX_NESTING_DEPTH, Node,
    SubsystemLink, Value,
};

pub const MAX_SUBSYSTEMS: usize = 1000;
pub const MAX_NODES: usize = 20_000;

/// A node of the document of `scope`.
#[derive(Clone, Copy)]
struct DocumentNode {
    scope: ScopeIndex,
    document_index: usize,
}

pub struct ResolvedNode {
    /// `None` if the catalog does not have the node's kind.
    pub kind: Option<Arc<Kind>>,
    /// The scope of a sub-system node whose effect was loaded.
    pub child_scope: Option<ScopeIndex>,
}

pub struct Scope {
    pub content: SubsystemContent,
    /// One for each node of the document.
    pub nodes: Vec<ResolvedNode>,
    /// The sub-system node that contains the scope, or `None` for the root.
    parent: Option<DocumentNode>,
}

pub struct ScopeTree {
    /// In depth-first pre-order.
    pub scopes: IndexVec<ScopeIndex, Scope>,
    node_count: usize,
    /// False if the tree is cyclic or exceeds a limit. It then contains only the root scope.
    is_complete: bool,
}

impl Scope {
    fn new(catalog: &Catalog, content: SubsystemContent, parent: Option<DocumentNode>) -> Self {
        let resolve =
            |node| ResolvedNode { kind: catalog.resolve_kind(node, &content.directory), child_scope: None };
        Self { nodes: content.effect.nodes.iter().map(resolve).collect(), content, parent }
    }
}

impl ScopeTree {
    pub fn new(
        catalog: &Catalog,
        effect: &Effect,
        directory: &Path,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let root =
            SubsystemContent { effect: Arc::new(effect.clone()), directory: directory.into(), file: None };
        let mut tree = Self { scopes: IndexVec::default(), node_count: 0, is_complete: true };
        let diagnostic_count = diagnostics.len();
        if let Err(diagnostic) = tree.expand(catalog, root.clone(), None, diagnostics) {
            diagnostics.truncate(diagnostic_count);
            diagnostics.push(*diagnostic);
            tree.is_complete = false;
            tree.scopes = IndexVec::from_iter([Scope::new(catalog, root, None)]);
        }
        tree
    }

    /// Adds a scope and its descendants. Fails if the tree is cyclic or exceeds a limit.
    fn expand(
        &mut self,
        catalog: &Catalog,
        content: SubsystemContent,
        parent: Option<DocumentNode>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Box<Diagnostic>> {
        self.node_count += content.effect.nodes.len();
        let scope = self.scopes.push(Scope::new(catalog, content.clone(), parent));
        for (document_index, node) in content.effect.nodes.iter().enumerate() {
            let subsystem = DocumentNode { scope, document_index };
            match catalog.subsystem_content(node, &content.directory) {
                Some(Ok(child)) => {
                    let ancestors: Vec<_> =
                        std::iter::successors(Some(subsystem), |node| self.scopes[node.scope].parent)
                            .collect();
                    self.check_child(&ancestors, &child)
                        .map_err(|kind| self.error_at_effect_port(ancestors[ancestors.len() - 1], kind))?;
                    self.scopes[scope].nodes[document_index].child_scope = Some(self.scopes.next_index());
                    self.expand(catalog, child, Some(subsystem), diagnostics)?;
                }
                Some(Err(kind)) => {
                    diagnostics.push(self.lift_to_root(scope, self.error_at_effect_port(subsystem, kind)));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn get_node(&self, node: DocumentNode) -> &Node {
        &self.scopes[node.scope].content.effect.nodes[node.document_index]
    }

    fn error_at_effect_port(&self, node: DocumentNode, kind: DiagnosticKind) -> Diagnostic {
        Diagnostic::error(Location::Value(node.document_index, INNER_EFFECT.into()), kind)
            .with_port(&self.get_node(node).id, INNER_EFFECT)
    }

    /// Checks that adding `child` creates no cycle and exceeds no limit. `ancestors` are the sub-system nodes
    /// that contain it, innermost first.
    fn check_child(
        &self,
        ancestors: &[DocumentNode],
        child: &SubsystemContent,
    ) -> Result<(), DiagnosticKind> {
        let is_in_same_file = |ancestor: &DocumentNode| {
            let files = self.scopes[ancestor.scope].content.file.as_ref().zip(child.file.as_ref());
            files.is_some_and(|(ancestor, child)| ancestor.path == child.path)
        };
        if let Some(cycle_start) = ancestors.iter().position(is_in_same_file) {
            let to_link = |&ancestor| {
                let node = self.get_node(ancestor);
                let file = match node.values.get(INNER_EFFECT) {
                    Some(Value::File(name)) => Some(name.clone()),
                    _ => None,
                };
                SubsystemLink { node: node.id.clone(), file }
            };
            let links = ancestors[..=cycle_start].iter().rev().map(to_link).collect();
            return Err(DiagnosticKind::SubsystemCycle { links });
        }
        Limit::NestingDepth.check(ancestors.len(), MAX_NESTING_DEPTH)?;
        Limit::Subsystems.check(self.scopes.len(), MAX_SUBSYSTEMS)?;
        Ok(Limit::Nodes.check(self.node_count + child.effect.nodes.len(), MAX_NODES)?)
    }

    /// Returns true if `diagnostic` is on a muted node or inside a muted sub-system.
    pub fn is_muted(&self, diagnostic: &Diagnostic) -> bool {
        let mut next_scope = Some(&self.scopes[ScopeIndex::ROOT]).filter(|_| self.is_complete);
        std::iter::successors(Some(diagnostic), |diagnostic| diagnostic.nested.as_deref()).any(|diagnostic| {
            let Some(scope) = next_scope.take() else { return false };
            let mut nodes = scope.content.effect.nodes.iter().zip(&scope.nodes);
            let Some((node, resolved)) = nodes.find(|(node, _)| Some(&node.id) == diagnostic.node.as_ref())
            else {
                return false;
            };
            next_scope = resolved.child_scope.map(|child| &self.scopes[child]);
            node.muted
        })
    }

    /// Wraps a diagnostic of `scope` once for each enclosing sub-system, so that it is located in the root
    /// effect.
    pub fn lift_to_root(&self, scope: ScopeIndex, diagnostic: Diagnostic) -> Diagnostic {
        let Some(parent) = self.scopes[scope].parent else { return diagnostic };
        let node = self.get_node(parent);
        let (location, file) = match (&self.scopes[scope].content.file, node.values.get(INNER_EFFECT)) {
            (Some(file), Some(Value::File(name))) => (
                Location::Value(parent.document_index, INNER_EFFECT.into()),
                Some((name.clone(), file.source_map.find(&diagnostic.location))),
            ),
            _ => (Location::Inside(parent.document_index, diagnostic.location.clone().into()), None),
        };
        self.lift_to_root(parent.scope, diagnostic.wrap_in_subsystem(location, file).with_node(&node.id))
    }
}
