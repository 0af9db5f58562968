//! Maps diagnostics and runtime layer ids to nodes.

use super::layer_visibility::is_layer_within;
use super::workspace::Workspace;
use crate::document::{Diagnostic, NodeId};

impl Workspace {
    /// Enters the level of the node that `diagnostic` refers to, and selects that node.
    pub fn reveal_diagnostic(&mut self, mut diagnostic: &Diagnostic) {
        self.leave_to_depth(0);
        while let Some(nested) = diagnostic
            .nested
            .as_deref()
            .filter(|_| diagnostic.node.as_ref().is_some_and(|id| self.enter_subsystem(id)))
        {
            diagnostic = nested;
        }
        self.selection = diagnostic.node.iter().cloned().collect();
    }

    /// Enters the level of the node whose runtime layer id is `layer`, and selects that node.
    pub fn reveal_layer(&mut self, layer: &str) {
        self.leave_to_depth(0);
        let find_container = |workspace: &Self| {
            workspace
                .effect
                .nodes
                .iter()
                .map(|node| node.id.clone())
                .find(|id| is_layer_within(layer, &workspace.layer_id(id)))
        };
        while let Some(id) = find_container(self) {
            if self.layer_id(&id) == layer || !self.enter_subsystem(&id) {
                return self.select_node(id);
            }
        }
    }

    /// The diagnostics of `node`, a node of the current level.
    pub fn node_diagnostics<'a>(&'a self, node: &'a NodeId) -> impl Iterator<Item = &'a Diagnostic> {
        let at_current_level = self.diagnostics.iter().filter_map(|diagnostic| {
            self.subsystems.node_path().try_fold(diagnostic, |diagnostic, id| {
                diagnostic.nested.as_deref().filter(|_| diagnostic.node.as_ref() == Some(id))
            })
        });
        at_current_level.filter(move |diagnostic| diagnostic.node.as_ref() == Some(node))
    }
}
