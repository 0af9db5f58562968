//! The plan of an effect, and queries on it.

use std::collections::BTreeSet;

use super::index::{CueIndex, LayerIndex, QueueIndex, TableIndex};
use super::instances::InstanceLayout;
use super::signals::Signals;
use crate::catalog::{AttributeAccess, InheritedAttribute, OptionalHook, Role, SolverKind, WireType};
use crate::compiler::graph::{Graph, GraphNode, IndexVec, NodeIndex, ScopeIndex};
use crate::program::SpatialQueries;

pub struct Plan<'a> {
    pub graph: &'a Graph<'a>,
    /// In execution order.
    pub layers: IndexVec<LayerIndex, LayerPlan>,
    pub queues: IndexVec<QueueIndex, QueuePlan>,
    pub renderers: Vec<RendererPlan>,
    pub instances: InstanceLayout,
    pub signals: Signals,
    /// False for dead nodes, which generate no code and load no assets.
    pub is_used: IndexVec<NodeIndex, bool>,
}

/// The particles of an emitter, or the instances of a spawned sub-system.
#[derive(Default)]
pub struct LayerPlan {
    /// The emitter, or the sub-system node.
    pub emitter: NodeIndex,
    pub birth_nodes: Vec<NodeIndex>,
    /// The solver, or the sub-system node.
    pub solver: NodeIndex,
    /// The table that stores the instances, for the layer of a spawned sub-system.
    pub instance_table: Option<TableIndex>,
    pub spawners: Vec<NodeIndex>,
    /// The queues whose events spawn into the layer.
    pub input_queues: Vec<QueueIndex>,
    pub inherits: BTreeSet<InheritedAttribute>,
    /// The update nodes of all branches. Each one modifies the stored particle.
    pub update_nodes: Vec<NodeIndex>,
    /// The over-life nodes that particle readback applies: those along the first wire at each branch.
    pub inspected_nodes: Vec<NodeIndex>,
    /// All over-life nodes that are in use.
    pub over_life_nodes: Vec<NodeIndex>,
    /// The number of past positions that each particle stores.
    pub history_length: u32,
    /// The offset of the layer's spawn state in its scope, in vectors.
    pub state_offset: u32,
    /// The offset of the layer's activation state in its scope, if it can be started or stopped.
    pub activation_offset: Option<u32>,
}

pub struct QueuePlan {
    /// An event node, or a sub-system whose instances are attached to the particles of `layer`.
    pub event_node: NodeIndex,
    /// The layer that emits the events, or `None` for a named event.
    pub layer: Option<LayerIndex>,
    /// The parent attributes that each event record stores.
    pub payload: BTreeSet<InheritedAttribute>,
    /// The names under which the events are reported to the host.
    pub report_names: Vec<String>,
}

pub struct RendererPlan {
    pub node: NodeIndex,
    pub layer: LayerIndex,
}

impl QueuePlan {
    /// Returns the attribute access of emitting an event, including its payload.
    pub fn compute_access(&self, graph: &Graph<'_>) -> AttributeAccess {
        let mut access = graph.nodes[self.event_node].info.access.clone();
        access.reads.extend(self.payload.iter().map(|inherited| inherited.attribute));
        access
    }
}

/// Returns the over-life nodes between the solver and `node`, in execution order.
pub fn find_upstream_over_life_nodes(graph: &Graph<'_>, node: NodeIndex) -> Vec<NodeIndex> {
    let upstream = graph.walk_upstream(node, WireType::Live).skip(1);
    let mut nodes: Vec<_> = upstream.filter(|&node| graph.nodes[node].kind.role == Role::OverLife).collect();
    nodes.reverse();
    nodes
}

impl<'a> Plan<'a> {
    pub fn emitter(&self, layer: LayerIndex) -> &'a GraphNode<'a> {
        &self.graph.nodes[self.layers[layer].emitter]
    }

    pub fn solver(&self, layer: LayerIndex) -> &'a GraphNode<'a> {
        &self.graph.nodes[self.layers[layer].solver]
    }

    pub fn solver_kind(&self, layer: LayerIndex) -> SolverKind {
        self.solver(layer).kind.solver_kind
    }

    /// Returns true if `layer` is simulated in the local space of its instance.
    pub fn is_local(&self, layer: LayerIndex) -> bool {
        self.emitter(layer).get_choice("space") == Some("local")
            && !self.solver_kind(layer).requires_world_space()
    }

    /// Returns the nodes that are in use, with their indices.
    pub fn used_nodes(&self) -> impl Iterator<Item = (NodeIndex, &'a GraphNode<'a>)> {
        self.graph.nodes.iter_enumerated().filter(|&(index, _)| self.is_used[index])
    }

    /// Returns the queues that the particles of `layer` emit events to.
    pub fn output_queues(&self, layer: LayerIndex) -> impl Iterator<Item = (QueueIndex, &QueuePlan)> {
        self.queues.iter_enumerated().filter(move |(_, queue)| queue.layer == Some(layer))
    }

    /// Returns the nodes that run on the particles of `layer` in each step.
    pub fn step_nodes(&self, layer: LayerIndex) -> impl Iterator<Item = NodeIndex> {
        let solver = self.solver(layer);
        solver
            .sources_of_type(WireType::Force)
            .chain(solver.sources_of_type(WireType::Collider))
            .chain([self.layers[layer].solver])
            .chain(self.layers[layer].update_nodes.iter().copied())
            .chain(self.output_queues(layer).map(|(_, queue)| queue.event_node))
    }

    /// Returns the colliders of `layer` that define `hook`.
    pub fn colliders_with_hook(
        &self,
        layer: LayerIndex,
        hook: OptionalHook,
    ) -> impl Iterator<Item = NodeIndex> {
        let colliders = self.solver(layer).sources_of_type(WireType::Collider);
        colliders.filter(move |&collider| self.graph.nodes[collider].kind.optional_hooks.contains(&hook))
    }

    /// Returns the union of the spatial queries that the step of `layer` performs.
    pub fn collect_spatial_queries(&self, layer: LayerIndex) -> SpatialQueries {
        let mut queries = SpatialQueries {
            bodies: self.solver_kind(layer) == SolverKind::Fluid,
            ..SpatialQueries::default()
        };
        for node in self.step_nodes(layer) {
            queries.include(self.graph.nodes[node].info.access.spatial_queries);
        }
        queries
    }

    /// Returns the layer that spawns the instances of `table`, or `None` for the host's table.
    pub fn find_instance_layer(&self, table: TableIndex) -> Option<LayerIndex> {
        self.layers.position(|layer| layer.instance_table == Some(table))
    }

    /// Returns the scope of the instances that the event records of `queue` refer to.
    pub fn queue_scope(&self, queue: &QueuePlan) -> ScopeIndex {
        self.graph.nodes[queue.layer.map_or(queue.event_node, |layer| self.layers[layer].emitter)].scope
    }

    /// Returns the queue and the node of each named-event listener in `table`.
    pub fn listeners(&self, table: TableIndex) -> impl Iterator<Item = (QueueIndex, NodeIndex)> {
        let named_queues = self.queues.iter_enumerated().filter(move |(_, queue)| {
            queue.layer.is_none() && self.instances.scopes[self.queue_scope(queue)].table == table
        });
        named_queues.map(|(index, queue)| (index, queue.event_node))
    }

    /// Returns the cues that fire any listener in `table`.
    pub fn collect_listened_cues(&self, table: TableIndex) -> BTreeSet<CueIndex> {
        self.listeners(table).flat_map(|(_, node)| &self.signals.listeners[&node].cues).copied().collect()
    }
}
