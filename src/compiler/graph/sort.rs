//! Sorts the graph topologically, and detects cycles.

use super::index::{IndexVec, NodeIndex};
use super::model::Graph;
use crate::document::{Diagnostic, DiagnosticKind};

#[derive(Clone, Copy, PartialEq)]
enum VisitState {
    Unvisited,
    InProgress,
    Finished,
}

/// Sets `topological_order` and each node's `rank`. The depth-first search uses an explicit stack, because a
/// chain can contain every node.
pub fn sort_topologically(graph: &mut Graph<'_>) -> Result<(), Box<Diagnostic>> {
    let order = compute_order(graph)?;
    order.iter().enumerate().for_each(|(rank, &node)| graph.nodes[node].rank = rank);
    graph.topological_order = order;
    Ok(())
}

fn compute_order(graph: &Graph<'_>) -> Result<Vec<NodeIndex>, Box<Diagnostic>> {
    let create_frame = |node: NodeIndex| {
        (node, graph.nodes[node].sources.iter().flatten().copied().chain(graph.parent_node(node)))
    };
    let mut states = IndexVec::<NodeIndex, _>::repeat(VisitState::Unvisited, graph.nodes.len());
    let mut order = Vec::new();
    for root in graph.nodes.indices() {
        let mut stack = Vec::from_iter((states[root] == VisitState::Unvisited).then(|| create_frame(root)));
        while let Some((node, dependencies)) = stack.last_mut() {
            states[*node] = VisitState::InProgress;
            match dependencies.next().map(|next| (next, states[next])) {
                Some((next, VisitState::Unvisited)) => stack.push(create_frame(next)),
                Some((next, VisitState::InProgress)) => {
                    let cycle =
                        stack.iter().map(|frame| frame.0).skip_while(|&node| node != next).chain([next]);
                    let mut nodes: Vec<_> = cycle.map(|node| graph.format_path(node)).collect();
                    nodes.reverse();
                    return Err(graph.error_at_node(next, DiagnosticKind::WireCycle { nodes }).into());
                }
                Some((_, VisitState::Finished)) => {}
                None => {
                    states[*node] = VisitState::Finished;
                    order.push(*node);
                    stack.pop();
                }
            }
        }
    }
    Ok(order)
}
