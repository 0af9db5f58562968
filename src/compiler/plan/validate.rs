//! Checks the constraints that the fluid and rigid-body solvers put on a layer.

use super::model::Plan;
use crate::catalog::{OptionalHook, SolverKind, WireType};
use crate::compiler::graph::{Graph, NodeIndex};
use crate::document::{Diagnostic, DiagnosticKind, Limit};
use crate::program::{MAX_BODY_LAYERS, SpatialQueries};

pub fn check_solver_constraints(plan: &Plan<'_>, diagnostics: &mut Vec<Diagnostic>) {
    let graph = plan.graph;
    let has_bodies = |layer| plan.solver_kind(layer) == SolverKind::RigidBody;
    let body_layers: Vec<_> = plan.layers.indices().filter(|&layer| has_bodies(layer)).collect();
    for (index, layer) in plan.layers.iter_enumerated() {
        if plan.solver_kind(index).requires_world_space()
            && plan.emitter(index).get_choice("space") == Some("local")
        {
            diagnostics.push(graph.warning_at_node(layer.emitter, DiagnosticKind::LocalSpaceIgnored));
        }
        for collider in plan.solver(index).sources_of_type(WireType::Collider) {
            let queries = graph.nodes[collider].info.access.spatial_queries;
            if queries.bodies && body_layers.is_empty() {
                diagnostics.push(graph.warning_at_node(collider, DiagnosticKind::MissingRigidBodies));
            } else if has_bodies(index) && queries == SpatialQueries::default() {
                diagnostics.extend(check_body_collider(graph, collider));
            }
        }
    }
    if let Err(error) = Limit::RigidBodyLayers.check(body_layers.len(), MAX_BODY_LAYERS) {
        diagnostics.push(graph.error_at_node(plan.layers[body_layers[MAX_BODY_LAYERS]].solver, error));
    }
}

/// Returns an error if `collider`, or a shape of it, cannot be described to the rigid-body solver.
fn check_body_collider(graph: &Graph<'_>, collider: NodeIndex) -> Option<Diagnostic> {
    let lacks_hook = |node: NodeIndex, hook| !graph.nodes[node].kind.optional_hooks.contains(&hook);
    if lacks_hook(collider, OptionalHook::Obstacle) {
        let kind = graph.nodes[collider].kind.name.clone();
        return Some(graph.error_at_node(collider, DiagnosticKind::UnsupportedBodyCollider { kind }));
    }
    let shape = graph.nodes[collider]
        .sources_of_type(WireType::Shape)
        .find(|&shape| lacks_hook(shape, OptionalHook::Form))?;
    let kind = graph.nodes[shape].kind.name.clone();
    Some(graph.error_at_node(shape, DiagnosticKind::UnsupportedBodyShape { kind }))
}
