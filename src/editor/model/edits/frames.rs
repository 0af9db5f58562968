//! Groups nodes in frames.

use crate::document::{Frame, NodeId};
use crate::editor::model::workspace::Workspace;

impl Workspace {
    pub fn add_frame_around_selection(&mut self) {
        let nodes: Vec<_> = self
            .effect
            .nodes
            .iter()
            .map(|node| node.id.clone())
            .filter(|id| self.selection.contains(id))
            .collect();
        self.effect.retain_frame_nodes(|id| !nodes.contains(id));
        self.effect.frames.extend((!nodes.is_empty()).then(|| Frame {
            title: "Frame".into(),
            note: String::new(),
            nodes,
        }));
    }

    /// Adds node `id` to the frame that contains `other`, unless `id` is already in a frame.
    pub fn add_to_frame_of(&mut self, id: &NodeId, other: &NodeId) {
        let frames = &mut self.effect.frames;
        if frames.iter().all(|frame| !frame.nodes.contains(id)) {
            frames
                .iter_mut()
                .find(|frame| frame.nodes.contains(other))
                .into_iter()
                .for_each(|frame| frame.nodes.push(id.clone()));
        }
    }
}
