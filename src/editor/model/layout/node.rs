//! Which ports of a node have a row in the graph, and the node size that results.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Rect, Vec2, vec2};

use crate::catalog::{Bound, Catalog, Kind, Port, PortType, Role};
use crate::document::{Effect, Node, NodeId};

pub const NODE_WIDTH: f32 = 178.0;
/// The horizontal distance between the left edges of consecutive nodes in a chain.
pub const NODE_PITCH: f32 = NODE_WIDTH + 36.0;
pub const NODE_HEADER_HEIGHT: f32 = 28.0;
pub const NODE_ROW_HEIGHT: f32 = 23.0;
const PADDING: f32 = 4.0;

/// Returns the distance from the top of a node to the center of `row`.
fn row_center_y(row: usize) -> f32 {
    NODE_HEADER_HEIGHT + PADDING + NODE_ROW_HEIGHT * (row as f32 + 0.5)
}

pub struct NodeLayout {
    pub kind: Arc<Kind>,
    /// Indices of the inputs that have a row, in display order: wire-only inputs, then primary, set or wired
    /// values, then those that are visible only while the node is expanded.
    pub inputs: Vec<usize>,
    /// A folded node shows only its wired inputs, all on its header.
    pub is_folded: bool,
}

impl NodeLayout {
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Port)> {
        self.inputs.iter().map(|&index| (index, &self.kind.inputs[index]))
    }

    /// Sub-systems and props have a row for each named output, above their inputs. Other nodes have their
    /// output on the header.
    pub fn output_row_count(&self) -> usize {
        let has_names = matches!(self.kind.role, Role::Subsystem | Role::Prop);
        if has_names && !self.is_folded { self.kind.outputs.len() } else { 0 }
    }

    pub fn output_y(&self, output: usize) -> f32 {
        if self.output_row_count() == 0 { NODE_HEADER_HEIGHT / 2.0 } else { row_center_y(output) }
    }

    pub fn input_y(&self, row: usize) -> f32 {
        if self.is_folded { NODE_HEADER_HEIGHT / 2.0 } else { row_center_y(self.output_row_count() + row) }
    }
}

pub struct NodeLayouts {
    nodes: HashMap<NodeId, NodeLayout>,
    /// The names of each node's wired inputs.
    wired: HashMap<NodeId, Vec<String>>,
    /// The node under a dragged wire, which shows all of its inputs.
    pub expanded_node: Option<NodeId>,
}

impl NodeLayouts {
    pub fn new(catalog: &Catalog, effect: &Effect, directory: &Path, expanded_node: Option<NodeId>) -> Self {
        let mut wired = HashMap::<_, Vec<_>>::new();
        effect
            .wires
            .iter()
            .for_each(|wire| wired.entry(wire.to.node.clone()).or_default().push(wire.to.port.clone()));
        let mut layouts = Self { nodes: HashMap::new(), wired, expanded_node };
        for node in effect.nodes.iter().rev() {
            let is_folded =
                effect.folded.contains(&node.id) && layouts.expanded_node.as_ref() != Some(&node.id);
            let layout = catalog.resolve_kind(node, directory).map(|kind| {
                let mut inputs = layouts.find_visible_inputs(node, &kind);
                inputs.retain(|&input| !is_folded || layouts.is_wired(&node.id, &kind.inputs[input].name));
                NodeLayout { inputs, kind, is_folded }
            });
            layouts.nodes.extend(layout.map(|layout| (node.id.clone(), layout)));
        }
        layouts
    }

    fn find_visible_inputs(&self, node: &Node, kind: &Kind) -> Vec<usize> {
        let first_value = kind
            .inputs
            .iter()
            .position(|port| port.default.is_some() && !matches!(port.ty, PortType::Choice(_)));
        let wired = self.wired.get(&node.id).map_or(&[][..], |ports| ports);
        let sort_rank = |&index: &usize| {
            let port = &kind.inputs[index];
            let is_primary = kind.role == Role::Value
                || port.exposed.is_some()
                || port.bounds == Some(Bound::BirthsPerEvent)
                || kind
                    .visible_ports
                    .as_ref()
                    .map_or(Some(index) == first_value && kind.role != Role::Solver, |listed_ports| {
                        listed_ports.contains(&port.name)
                    });
            if port.default.is_none() {
                Some(if port.shared { 2 } else { 0 })
            } else if is_primary || node.values.contains_key(&port.name) || wired.contains(&port.name) {
                Some(1)
            } else {
                (self.expanded_node.as_ref() == Some(&node.id) && port.wire_type().is_some()).then_some(3)
            }
        };
        let mut rows: Vec<_> = (0..kind.inputs.len()).filter(|row| sort_rank(row).is_some()).collect();
        rows.sort_by_key(sort_rank);
        rows
    }

    /// `None` for a node of an unknown kind.
    pub fn get(&self, node: &NodeId) -> Option<&NodeLayout> {
        self.nodes.get(node)
    }

    pub fn is_wired(&self, node: &NodeId, input: &str) -> bool {
        self.wired.get(node).is_some_and(|ports| ports.iter().any(|port| port == input))
    }

    pub fn size(&self, node: &NodeId) -> Vec2 {
        if self.get(node).is_some_and(|layout| layout.is_folded) {
            return vec2(NODE_WIDTH, NODE_HEADER_HEIGHT);
        }
        let rows = self.get(node).map_or(0, |layout| layout.inputs.len() + layout.output_row_count());
        vec2(NODE_WIDTH, NODE_HEADER_HEIGHT + 2.0 * PADDING + NODE_ROW_HEIGHT * rows as f32)
    }

    pub fn rect(&self, effect: &Effect, node: &NodeId) -> Option<Rect> {
        Some(Rect::from_min_size(effect.positions.get(node)?.into(), self.size(node)))
    }
}
