//! Copy and paste: extracts nodes as a separate effect, and merges one effect into another.

use std::collections::{HashMap, HashSet};

use super::edit::find_unused_name;
use super::id::NodeId;
use super::model::{Cue, Effect, Value};

impl Effect {
    /// Returns an effect with the nodes in `ids`, the wires between them, the frames that contain no other
    /// node, and the parameters that they reference.
    pub fn excerpt(&self, ids: &HashSet<NodeId>) -> Effect {
        let mut excerpt = Effect {
            nodes: self.nodes.clone(),
            wires: self.wires.clone(),
            positions: self.positions.clone(),
            folded: self.folded.iter().filter(|id| ids.contains(id)).cloned().collect(),
            ..Effect::default()
        };
        excerpt.nodes.retain(|node| ids.contains(&node.id));
        excerpt.wires.retain(|wire| ids.contains(&wire.from.node) && ids.contains(&wire.to.node));
        excerpt.positions.retain(|id, _| ids.contains(id));
        excerpt.frames.extend(
            self.frames.iter().filter(|frame| frame.nodes.iter().all(|id| ids.contains(id))).cloned(),
        );
        let referenced: HashSet<String> =
            excerpt.parameter_names_mut().into_iter().map(|name| name.clone()).collect();
        excerpt.parameters = self
            .parameters
            .iter()
            .filter(|parameter| referenced.contains(&parameter.name))
            .cloned()
            .collect();
        excerpt
    }

    /// Returns the name in every reference to a parameter.
    pub(crate) fn parameter_names_mut(&mut self) -> Vec<&mut String> {
        let mut names = Vec::new();
        for value in self.leaf_values_mut() {
            match value {
                Value::Param(name) => names.push(name),
                Value::Cues(cues) => names.extend(cues.iter_mut().filter_map(|(_, cue)| match cue {
                    Cue::Set { parameter, .. } => Some(parameter),
                    _ => None,
                })),
                _ => {}
            }
        }
        names
    }

    /// Adds the nodes of `excerpt`, translated by `offset`, and returns a map from their old ids to their new
    /// ones. Colliding ids are renamed. A parameter is merged with an existing one of the same name and type.
    pub fn paste(&mut self, mut excerpt: Effect, offset: [f32; 2]) -> HashMap<NodeId, NodeId> {
        let mut ids = HashMap::new();
        for id in excerpt.nodes.iter().map(|node| node.id.clone()).collect::<Vec<_>>() {
            let is_taken = |name: &str| {
                self.node(&name.into()).is_some() || name != id.0 && excerpt.node(&name.into()).is_some()
            };
            let unique_id = NodeId(find_unused_name(&id.0, is_taken));
            excerpt.rename_node(&id, &unique_id);
            ids.insert(id, unique_id);
        }
        let mut names = HashMap::new();
        for mut parameter in std::mem::take(&mut excerpt.parameters) {
            let existing = self.parameters.iter().find(|existing| existing.name == parameter.name);
            if existing.is_none_or(|existing| existing.default.tag() != parameter.default.tag()) {
                let name = find_unused_name(&parameter.name, |name| {
                    self.parameters.iter().any(|existing| existing.name == name)
                });
                names.insert(std::mem::replace(&mut parameter.name, name.clone()), name);
                self.parameters.push(parameter);
            }
        }
        for name in excerpt.parameter_names_mut() {
            *name = names.get(name).unwrap_or(name).clone();
        }
        self.nodes.append(&mut excerpt.nodes);
        self.wires.append(&mut excerpt.wires);
        self.frames.append(&mut excerpt.frames);
        self.folded.append(&mut excerpt.folded);
        self.notes.extend(excerpt.notes.into_iter().map(|mut note| {
            note.position = [note.position[0] + offset[0], note.position[1] + offset[1]];
            note
        }));
        self.positions
            .extend(excerpt.positions.into_iter().map(|(id, [x, y])| (id, [x + offset[0], y + offset[1]])));
        ids
    }
}
