//! Mutes, folds, renames and positions nodes.

use crate::document::{Effect, NodeId};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::editor::model::workspace::Workspace;

impl Workspace {
    /// Mutes the selected nodes, or unmutes them if all are muted.
    pub fn mute_selection(&mut self) {
        let mut selected_nodes: Vec<_> =
            self.effect.nodes.iter_mut().filter(|node| self.selection.contains(&node.id)).collect();
        let muted = selected_nodes.iter().any(|node| !node.muted);
        selected_nodes.iter_mut().for_each(|node| node.muted = muted);
    }

    pub fn assign_missing_positions(&mut self) {
        let directory = self.directory().to_owned();
        assign_missing_positions(&self.catalog, &mut self.effect, &directory);
    }

    pub fn fold_selection(&mut self) {
        let Effect { nodes, folded, .. } = &mut self.effect;
        let unfolded = nodes
            .iter()
            .map(|node| node.id.clone())
            .filter(|id| self.selection.contains(id) && !folded.contains(id));
        match unfolded.collect::<Vec<_>>() {
            unfolded if unfolded.is_empty() => folded.retain(|id| !self.selection.contains(id)),
            unfolded => folded.extend(unfolded),
        }
    }

    /// Renames node `id`, and its frame if the frame's title is `id`.
    pub fn rename_node(&mut self, id: &NodeId, new_id: &NodeId) {
        let titled_frames =
            self.effect.frames.iter_mut().filter(|frame| frame.title == id.0 && frame.nodes.contains(id));
        titled_frames.for_each(|frame| frame.title.clone_from(&new_id.0));
        self.effect.rename_node(id, new_id);
        self.select_node(new_id.clone());
    }
}
