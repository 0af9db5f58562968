//! Inserts ready-made groups of nodes.

use crate::document::{Effect, Frame, PortRef, Wire};
use crate::editor::model::workspace::Workspace;

impl Workspace {
    /// Adds the starter layer, whose values make it visible at once. If `spawn` is given, that output
    /// replaces the layer's Rate node.
    pub fn add_layer(&mut self, spawn: Option<PortRef>) {
        let (mut starter, _) =
            Effect::from_ron(include_str!("starter_layer.ron")).expect("the starter layer is a valid preset");
        if spawn.is_some() {
            starter.remove_node(&"rate".into());
            starter.set_value(&"emitter".into(), "velocity", None);
        }
        let ids = self.effect.paste(starter, [0.0; 2]);
        let emitter = ids[&"emitter".into()].clone();
        let nodes = self.effect.nodes[self.effect.nodes.len() - ids.len()..]
            .iter()
            .map(|node| node.id.clone())
            .collect();
        self.effect.frames.push(Frame { title: emitter.0.clone(), note: String::new(), nodes });
        self.assign_missing_positions();
        self.effect.wires.extend(spawn.map(|from| Wire { from, to: PortRef::new(&emitter, "spawn") }));
        self.select_node(emitter);
    }
}
