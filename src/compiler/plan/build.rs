//! Builds the plan of a valid graph: its layers, its event queues, the nodes in use, and the instance rows.

use std::collections::{BTreeSet, HashMap};

use super::index::{LayerIndex, QueueIndex, TableIndex};
use super::instances::InstanceLayout;
use super::model::{LayerPlan, Plan, QueuePlan, RendererPlan};
use super::signals::Signals;
use crate::catalog::{EventTiming, OptionalHook, Role, WireType};
use crate::compiler::diagnostic::push_unique;
use crate::compiler::graph::{Graph, IndexVec, NodeIndex, ScopeIndex};
use crate::document::{Diagnostic, DiagnosticKind};
use crate::program::abi::{
    ActivationState, HostRowHeader, LayerSpawnState, Record, ScopeParameter, ScopeState, SubsystemRowHeader,
};

/// The layer whose live particles reach each node.
type LayerByNode = HashMap<NodeIndex, LayerIndex>;

/// Follows the first output wire from `start` through nodes with one of `roles`. Returns those nodes, and the
/// first node with another role.
fn follow_chain(graph: &Graph<'_>, start: NodeIndex, roles: &[Role]) -> (Vec<NodeIndex>, Option<NodeIndex>) {
    let (mut chain, mut next) = (Vec::new(), graph.nodes[start].consumers.first().copied());
    while let Some(node) = next.filter(|&node| roles.contains(&graph.nodes[node].kind.role)) {
        chain.push(node);
        next = graph.nodes[node].consumers.first().copied();
    }
    (chain, next)
}

impl<'a> Plan<'a> {
    pub fn new(graph: &'a Graph<'a>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let instances = InstanceLayout::new(graph);
        let mut plan = Self {
            graph,
            layers: IndexVec::default(),
            queues: IndexVec::default(),
            renderers: Vec::new(),
            signals: Signals::new(graph, &instances, diagnostics),
            instances,
            is_used: IndexVec::repeat(false, graph.nodes.len()),
        };
        let mut layer_by_node = LayerByNode::new();
        for &node in graph.topological_order.iter().filter(|&&node| !graph.nodes[node].muted) {
            let warning =
                plan.add_node(node, &mut layer_by_node).filter(|_| !graph.depends_on_exposed_input(node));
            diagnostics.extend(warning.map(|kind| graph.warning_at_node(node, kind)));
        }
        for (index, node) in graph.nodes.iter_enumerated() {
            if let (Role::Renderer | Role::Light, Some(&layer)) = (node.kind.role, layer_by_node.get(&index))
            {
                plan.layers[layer].history_length =
                    plan.layers[layer].history_length.max(node.history_length());
                plan.renderers.push(RendererPlan { node: index, layer });
            }
        }

        plan.mark_used_nodes();
        for (index, node) in graph.nodes.iter_enumerated().filter(|&(index, _)| plan.is_used[index]) {
            if let (Role::OverLife, Some(&layer)) = (node.kind.role, layer_by_node.get(&index)) {
                plan.layers[layer].over_life_nodes.push(index);
            }
            let shape_port = node.find_port(|port| port.wire_type() == Some(WireType::Shape) && !port.shared);
            if node.kind.role != Role::Emitter && shape_port.is_some_and(|port| node.sources[port].is_empty())
            {
                diagnostics.push(graph.warning_at_node(index, DiagnosticKind::MissingShape));
            }
        }
        plan.check_scope_visibility(&layer_by_node, diagnostics);
        plan.assign_row_offsets();
        plan
    }

    /// Adds a node to the plan. Returns a warning if the node has no effect.
    fn add_node(&mut self, index: NodeIndex, layer_by_node: &mut LayerByNode) -> Option<DiagnosticKind> {
        let graph = self.graph;
        let node = &graph.nodes[index];
        let layer = node
            .sources_of_type(WireType::Live)
            .next()
            .and_then(|source| layer_by_node.get(&source).copied());
        layer_by_node.extend(layer.map(|layer| (index, layer)));
        match (node.kind.role, layer) {
            (Role::Emitter | Role::Prop, _) => {
                let (birth_nodes, Some(solver)) = follow_chain(graph, index, &[Role::Birth]) else {
                    return Some(DiagnosticKind::MissingSolver);
                };
                let (mut inspected_nodes, _) = follow_chain(graph, solver, &[Role::OverLife, Role::Update]);
                inspected_nodes.retain(|&node| graph.nodes[node].kind.role == Role::OverLife);
                layer_by_node.insert(solver, self.layers.next_index());
                let layer = LayerPlan {
                    emitter: index,
                    birth_nodes,
                    solver,
                    inspected_nodes,
                    ..LayerPlan::default()
                };
                return self.add_layer(layer, layer_by_node);
            }
            (Role::Subsystem, _) => {
                let scope = node.child_scope.map(|scope| &self.instances.scopes[scope]);
                let table = scope.filter(|scope| scope.inline_parent.is_none())?.table;
                let layer = LayerPlan {
                    emitter: index,
                    solver: index,
                    instance_table: Some(table),
                    ..LayerPlan::default()
                };
                return self.add_layer(layer, layer_by_node);
            }
            (Role::Outlet, _) => {
                let Some(name) = node.get_event_name(None) else {
                    return Some(DiagnosticKind::MissingEventName);
                };
                for source in node.sources_of_type(WireType::Spawn) {
                    if let Some(queue) = self.find_or_add_queue(source, layer_by_node) {
                        self.queues[queue].report_names.push(name.into());
                    }
                }
            }
            (Role::Update, Some(layer)) => self.layers[layer].update_nodes.push(index),
            (Role::Renderer | Role::Light, None) => return Some(DiagnosticKind::MissingParticles),
            _ => {}
        }
        None
    }

    /// Returns the queue of `event_node`, or `None` if the node can never fire.
    fn find_or_add_queue(
        &mut self,
        event_node: NodeIndex,
        layer_by_node: &LayerByNode,
    ) -> Option<QueueIndex> {
        let layer = layer_by_node.get(&event_node).copied();
        if layer.is_none() && self.graph.nodes[event_node].kind.event_timing != EventTiming::Named {
            return None;
        }
        Some(self.queues.position(|queue| queue.event_node == event_node).unwrap_or_else(|| {
            self.queues.push(QueuePlan {
                event_node,
                layer,
                payload: BTreeSet::new(),
                report_names: Vec::new(),
            })
        }))
    }

    /// Connects `layer` to its spawn sources and adds it. Returns a warning if it has no source.
    fn add_layer(&mut self, mut layer: LayerPlan, layer_by_node: &LayerByNode) -> Option<DiagnosticKind> {
        let nodes = &self.graph.nodes;
        for &node in layer.birth_nodes.iter().chain([&layer.emitter]) {
            layer.inherits.extend(&nodes[node].info.access.inherits);
        }
        // A sub-system that is attached to particles is its own event source.
        let attachment = layer.instance_table.map(|_| layer.emitter);
        for source in nodes[layer.emitter].sources_of_type(WireType::Spawn).chain(attachment) {
            if nodes[source].kind.role == Role::Spawn {
                layer.spawners.push(source);
            } else if let Some(queue) = self.find_or_add_queue(source, layer_by_node) {
                self.queues[queue].payload.extend(&layer.inherits);
                layer.input_queues.push(queue);
            }
        }
        if nodes[layer.emitter].kind.optional_hooks.contains(&OptionalHook::Births) {
            layer.spawners.push(layer.emitter);
        }
        let lacks_source = layer.spawners.is_empty() && layer.input_queues.is_empty();
        self.layers.push(layer);
        lacks_source.then_some(DiagnosticKind::MissingSpawnSource)
    }

    /// Marks the solvers, update nodes, renderers and event nodes, and then everything upstream of them.
    fn mark_used_nodes(&mut self) {
        let layer_nodes = self
            .layers
            .iter()
            .flat_map(|layer| layer.update_nodes.iter().chain(&layer.inspected_nodes).chain([&layer.solver]));
        let renderer_nodes = self.renderers.iter().map(|renderer| &renderer.node);
        let event_nodes = self.queues.iter().map(|queue| &queue.event_node);
        layer_nodes.chain(renderer_nodes).chain(event_nodes).for_each(|&node| self.is_used[node] = true);
        for &index in self.graph.topological_order.iter().rev() {
            let node = &self.graph.nodes[index];
            self.is_used[index] |=
                node.child_scope.is_some() || node.consumers.iter().any(|&consumer| self.is_used[consumer]);
        }
    }

    /// Reports each node that would have to address one of the many instances of a spawned sub-system from
    /// outside.
    fn check_scope_visibility(&self, layer_by_node: &LayerByNode, diagnostics: &mut Vec<Diagnostic>) {
        let mut check = |node: NodeIndex, from: ScopeIndex, to: ScopeIndex, kind: DiagnosticKind| {
            if self.instances.table_distance(from, to).is_none() {
                push_unique(diagnostics, self.graph.error_at_node(node, kind));
            }
        };
        for (index, node) in self.used_nodes() {
            if let Some(&layer) = layer_by_node.get(&index) {
                check(index, self.emitter(layer).scope, node.scope, DiagnosticKind::ActsOutsideInstance);
            }
        }
        for (index, layer) in self.layers.iter_enumerated() {
            let (solver, scope) = (self.solver(index), self.emitter(index).scope);
            for node in
                solver.sources_of_type(WireType::Force).chain(solver.sources_of_type(WireType::Collider))
            {
                check(node, scope, self.graph.nodes[node].scope, DiagnosticKind::ActsOutsideInstance);
            }
            for &queue in &layer.input_queues {
                let source_scope = self.queue_scope(&self.queues[queue]);
                check(layer.emitter, source_scope, scope, DiagnosticKind::AmbiguousEventTarget);
            }
        }
    }

    /// Lays out each instance row: a header, and then for each scope its header, its parameters, its
    /// activation state and the state of its layers.
    fn assign_row_offsets(&mut self) {
        let InstanceLayout { scopes, tables } = &mut self.instances;
        tables[TableIndex::HOST].row_length = HostRowHeader::VECTOR_COUNT;
        for layer in self.layers.iter() {
            if let Some(table) = layer.instance_table {
                tables[table].row_length = SubsystemRowHeader::VECTOR_COUNT + layer.inherits.len() as u32;
            }
        }
        let has_activation = |node: NodeIndex| self.signals.activations.contains_key(&node);
        let mut scope_lengths = IndexVec::<ScopeIndex, u32>::default();
        for (scope, graph_scope) in scopes.iter_mut().zip(self.graph.scopes.iter()) {
            let length =
                ScopeState::VECTOR_COUNT + ScopeParameter::VECTOR_COUNT * graph_scope.parameters.len() as u32;
            scope.activation_offset = scope
                .inline_parent
                .and(graph_scope.parent_node)
                .is_some_and(has_activation)
                .then_some(length);
            scope_lengths.push(length + scope.activation_offset.map_or(0, |_| ActivationState::VECTOR_COUNT));
        }
        for layer in self.layers.iter_mut() {
            let length = &mut scope_lengths[self.graph.nodes[layer.emitter].scope];
            layer.state_offset = *length;
            *length += LayerSpawnState::VECTOR_COUNT + layer.spawners.len() as u32;
            layer.activation_offset = has_activation(layer.emitter).then_some(*length);
            *length += layer.activation_offset.map_or(0, |_| ActivationState::VECTOR_COUNT);
        }
        for (scope, length) in scopes.iter_mut().zip(scope_lengths.iter()) {
            scope.offset = tables[scope.table].row_length;
            tables[scope.table].row_length += length;
        }
    }
}
