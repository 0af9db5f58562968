//! Inserts a node into a wire, and reconnects a chain when one of its nodes is deleted.

use std::collections::HashSet;

use crate::catalog::WireType;
use crate::compiler::connect;
use crate::document::{Effect, NodeId, PortRef, Wire};
use crate::editor::model::layout::node::NODE_PITCH;
use crate::editor::model::workspace::Workspace;

impl Workspace {
    /// Returns the input and output through which node `id` continues a chain, and their wire type.
    pub fn chain_ports(&self, id: &NodeId) -> Option<(PortRef, PortRef, WireType)> {
        let kind = self.catalog.get(&self.effect.node(id)?.kind)?;
        let (input, output) = (&kind.inputs[kind.chain_input()?], kind.outputs.first()?);
        Some((PortRef::new(id, &input.name), PortRef::new(id, &output.name), output.ty))
    }

    fn try_connect(&self, effect: &Effect, from: &PortRef, to: &PortRef) -> Option<Effect> {
        connect(&self.catalog, effect, self.directory(), Wire { from: from.clone(), to: to.clone() }).ok()
    }

    /// Splices node `id` into `wire` and shifts the downstream nodes right. Returns false, with no change, if
    /// the connections are invalid.
    pub fn insert_into_wire(&mut self, wire: &Wire, id: &NodeId) -> bool {
        let mut disconnected = self.effect.clone();
        disconnected.wires.retain(|other| other != wire);
        let spliced = self.chain_ports(id).and_then(|(input, output, _)| {
            self.try_connect(&self.try_connect(&disconnected, &wire.from, &input)?, &output, &wire.to)
        });
        let Some(spliced) = spliced else { return false };
        self.effect = spliced;
        self.add_to_frame_of(id, &wire.to.node);
        self.shift_downstream(&wire.from.node, id);
        self.shift_downstream(id, &wire.to.node);
        true
    }

    /// Shifts `downstream` and every node that it feeds to the right, until it is `NODE_PITCH` from
    /// `upstream`.
    fn shift_downstream(&mut self, upstream: &NodeId, downstream: &NodeId) {
        let Effect { positions, wires, .. } = &mut self.effect;
        let Some((upstream_position, downstream_position)) =
            positions.get(upstream).zip(positions.get(downstream))
        else {
            return;
        };
        let shift = Some(upstream_position[0] + NODE_PITCH - downstream_position[0])
            .filter(|shift| (0.0..2.0 * NODE_PITCH).contains(shift))
            .unwrap_or(0.0);
        let (mut visited, mut stack) = (HashSet::new(), vec![downstream]);
        while let Some(node) = stack.pop() {
            if visited.insert(node) {
                positions.get_mut(node).into_iter().for_each(|position| position[0] += shift);
                stack.extend(wires.iter().filter(|wire| wire.from.node == *node).map(|wire| &wire.to.node));
            }
        }
    }

    pub fn delete_selection(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        let find_source = |id: &NodeId| {
            let (input, ..) = self.chain_ports(id)?;
            Some(self.effect.wires.iter().find(|wire| wire.to == input)?.from.clone())
        };
        let outgoing = self
            .effect
            .wires
            .iter()
            .filter(|wire| selection.contains(&wire.from.node) && !selection.contains(&wire.to.node));
        let bypass_wires = outgoing.filter_map(|wire| {
            let upstream =
                std::iter::successors(find_source(&wire.from.node), |from| find_source(&from.node));
            Some((
                upstream.take(selection.len()).find(|from| !selection.contains(&from.node))?,
                wire.to.clone(),
            ))
        });
        let bypass_wires: Vec<_> = bypass_wires.collect();
        selection.iter().for_each(|id| self.effect.remove_node(id));
        for (from, to) in bypass_wires {
            if let Some(connected) = self.try_connect(&self.effect, &from, &to) {
                self.effect = connected;
            }
        }
    }
}
