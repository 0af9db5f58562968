//! Collapses the selection into a sub-system, and expands the selected one.

use crate::document::NodeId;
use crate::editor::model::grouping::{GroupingError, collapse_nodes, expand_subsystem};
use crate::editor::model::workspace::Workspace;

impl Workspace {
    pub fn collapse_selection(&mut self) -> Result<(), GroupingError> {
        let id;
        (self.effect, id) = collapse_nodes(&self.catalog, &self.effect, &self.selection)?;
        // The sub-system takes the id of its only emitter if that id is not a default one.
        let inner_nodes = self.subsystem_effect(&id, self.directory()).unwrap_or_default().nodes;
        let emitters: Vec<_> = inner_nodes.iter().filter(|node| node.kind == "emitter").collect();
        match emitters[..] {
            [emitter]
                if !emitter.id.0.starts_with(&emitter.kind) && self.effect.node(&emitter.id).is_none() =>
            {
                self.rename_node(&id, &emitter.id)
            }
            _ => self.select_node(id),
        }
        Ok(())
    }

    pub fn expand_selection(&mut self) -> Result<(), GroupingError> {
        let id = self.selected_node().unwrap_or(NodeId::from(""));
        (self.effect, self.selection) = expand_subsystem(&self.catalog, &self.effect, self.directory(), &id)?;
        self.assign_missing_positions();
        Ok(())
    }
}
