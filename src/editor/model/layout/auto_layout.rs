//! Assigns positions to nodes that have none, and separates overlapping nodes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Direction, Pos2, Rect, vec2};
use egui_graph::{LayoutNode, LayoutParams};

use super::annotations::{FRAME_MARGIN, frame_heading_height, frame_rect, note_rect};
use super::node::NodeLayouts;
use super::wires::{graph_node_id, resolve_wire_endpoints};
use crate::catalog::Catalog;
use crate::document::{Effect, NodeId, Value};

/// Returns the bounding box of all positioned nodes, frames and notes.
pub fn graph_bounds(layouts: &NodeLayouts, effect: &Effect) -> Rect {
    let node_rects = effect.nodes.iter().filter_map(|node| layouts.rect(effect, &node.id));
    let frames = effect.frames.iter().filter_map(|frame| frame_rect(layouts, effect, frame));
    node_rects
        .chain(frames)
        .chain(effect.notes.iter().map(note_rect))
        .reduce(Rect::union)
        .unwrap_or(Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)))
}

/// Lays out the nodes that have no position from left to right, with each frame below the previous one.
/// Recurses into embedded effects.
pub fn assign_missing_positions(catalog: &Catalog, effect: &mut Effect, directory: &Path) {
    for value in effect.leaf_values_mut() {
        if let Value::Effect(inner) = value {
            assign_missing_positions(catalog, Arc::make_mut(inner), directory);
        }
    }
    let layouts = NodeLayouts::new(catalog, effect, directory, None);
    let framed = effect.frames.iter().map(|frame| (frame.nodes.clone(), frame_heading_height(frame)));
    let groups: Vec<_> =
        framed.chain([(effect.nodes.iter().map(|node| node.id.clone()).collect(), 0.0)]).collect();
    for (ids, heading_height) in groups {
        lay_out_group(&layouts, effect, &ids.into_iter().collect(), heading_height);
    }
}

fn lay_out_group(layouts: &NodeLayouts, effect: &mut Effect, ids: &HashSet<NodeId>, heading_height: f32) {
    let missing: Vec<_> = effect
        .nodes
        .iter()
        .filter(|node| ids.contains(&node.id) && !effect.positions.contains_key(&node.id))
        .collect();
    let nodes = missing.iter().map(|node| {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        if let Some(node_layout) = layouts.get(&node.id) {
            inputs.resize(node_layout.kind.inputs.len(), 0.0);
            node_layout
                .inputs
                .iter()
                .enumerate()
                .for_each(|(row, &input)| inputs[input] = node_layout.input_y(row));
            outputs.extend((0..node_layout.kind.outputs.len()).map(|output| node_layout.output_y(output)));
        }
        (
            graph_node_id(&node.id),
            LayoutNode::new(layouts.size(&node.id)).input_offsets(inputs).output_offsets(outputs),
        )
    });
    let edges = effect
        .wires
        .iter()
        .filter_map(|wire| resolve_wire_endpoints(layouts, wire))
        .map(|endpoints| (endpoints.from, endpoints.to));
    let layout = egui_graph::layout(
        nodes,
        edges,
        LayoutParams::new(Direction::LeftToRight).layer_gap(44.0).node_gap(22.0),
    );

    let occupied = graph_bounds(layouts, effect);
    let corner =
        layout.values().fold(Pos2::new(f32::MAX, f32::MAX), |corner, &position| corner.min(position));
    let shift = occupied.left_bottom()
        + if heading_height > 0.0 {
            vec2(FRAME_MARGIN, 2.0 * FRAME_MARGIN + heading_height)
        } else {
            vec2(0.0, 60.0)
        }
        - corner;
    let positions: Vec<_> = missing
        .iter()
        .map(|node| (node.id.clone(), (layout[&graph_node_id(&node.id)] + shift).round().into()))
        .collect();
    effect.positions.extend(positions);
}

/// Moves node `id` up or down to the nearest position where it overlaps no other node.
pub fn move_to_free_space(layouts: &NodeLayouts, effect: &mut Effect, id: &NodeId) {
    let Some(node_rect) = layouts.rect(effect, id) else { return };
    let others: Vec<_> = effect
        .nodes
        .iter()
        .filter(|node| node.id != *id)
        .filter_map(|node| layouts.rect(effect, &node.id))
        .collect();
    let mut candidates = (0..40).flat_map(|index| {
        [-1.0, 1.0].map(|direction| node_rect.translate(vec2(0.0, 10.0 * direction * index as f32)))
    });
    let free =
        candidates.find(|candidate| others.iter().all(|other| !other.intersects(candidate.expand(8.0))));
    effect.positions.extend(free.map(|candidate| (id.clone(), candidate.min.into())));
}

/// Returns new positions for the nodes that are overlapped by a node that is taller in `effect` than in
/// `before`.
pub fn resolve_growth_overlaps(
    catalog: &Catalog,
    before: &Effect,
    effect: &Effect,
    directory: &Path,
) -> Vec<(NodeId, [f32; 2])> {
    let [old, new] = [before, effect].map(|effect| NodeLayouts::new(catalog, effect, directory, None));
    let node_rects = effect
        .nodes
        .iter()
        .filter_map(|node| Some((&node.id, old.rect(before, &node.id)?, new.rect(effect, &node.id)?)));
    let mut node_rects: Vec<_> = node_rects.collect();
    node_rects.sort_by(|a, b| a.2.top().total_cmp(&b.2.top()));
    let (mut obstacles, mut moves) = (Vec::<(Rect, Rect)>::new(), Vec::new());
    for (id, old_rect, mut new_rect) in node_rects {
        let top = new_rect.top();
        for (other_old_rect, other) in &obstacles {
            if other.intersects(new_rect) && !other_old_rect.intersects(old_rect) {
                new_rect = new_rect.translate(vec2(0.0, other.bottom() + 14.0 - new_rect.top()));
            }
        }
        moves.extend((new_rect.top() != top).then(|| (id.clone(), new_rect.min.into())));
        obstacles.extend(
            (new_rect.top() != top || new_rect.height() > old_rect.height()).then_some((old_rect, new_rect)),
        );
    }
    moves
}
