//! Chooses the attributes that a layer stores per particle.
//!
//! Position, velocity, age and id occupy the first two columns. Any other attribute that is read after birth
//! is recomputed from the particle's random key if possible. It is stored if a node writes it, or if its
//! initial value depends on something that can change.

use super::index::LayerIndex;
use super::model::Plan;
use crate::catalog::{Attribute, AttributeAccess, SolverKind, WireType};
use crate::compiler::graph::{Graph, NodeIndex, PortIndex};
use crate::program::abi::FIXED_COLUMN_COUNT;

/// The attributes that rendering and particle readback always read.
const RENDER_ATTRIBUTES: [Attribute; 6] = [
    Attribute::Color,
    Attribute::Lifetime,
    Attribute::Size,
    Attribute::Scale,
    Attribute::Rotation,
    Attribute::Spin,
];

const FLUID_ATTRIBUTES: [Attribute; 4] =
    [Attribute::Density, Attribute::Neighbours, Attribute::Churn, Attribute::Slack];

pub struct Column {
    pub attributes: Vec<Attribute>,
    /// Whether the column is written in every step, and not only at birth.
    pub is_mutable: bool,
}

pub struct AttributeLayout {
    /// The recomputed attributes, each with the emitter port that initializes it.
    pub derived: Vec<(Attribute, PortIndex)>,
    /// The columns that follow the fixed ones.
    pub columns: Vec<Column>,
    /// If false, `drift` equals the velocity.
    pub stores_drift: bool,
    /// Whether each step integrates the spin into the rotation. If false, rendering computes it from the age.
    pub integrates_rotation: bool,
}

fn merge_access(graph: &Graph<'_>, nodes: impl IntoIterator<Item = NodeIndex>) -> AttributeAccess {
    let mut access = AttributeAccess::default();
    nodes.into_iter().for_each(|node| access.merge(&graph.nodes[node].info.access));
    access
}

impl AttributeLayout {
    pub fn new(plan: &Plan<'_>, index: LayerIndex) -> Self {
        let (graph, layer) = (plan.graph, &plan.layers[index]);
        let (emitter, solver) = (&graph.nodes[layer.emitter], &graph.nodes[layer.solver]);
        let (forces, colliders) =
            (|| solver.sources_of_type(WireType::Force), || solver.sources_of_type(WireType::Collider));

        let birth_access = merge_access(graph, layer.birth_nodes.iter().copied().chain([layer.emitter]));
        let update_access = merge_access(graph, layer.update_nodes.iter().copied());
        let mut step_access = merge_access(graph, forces().chain(colliders()).chain([layer.solver]));
        for (_, queue) in plan.output_queues(index) {
            step_access.merge(&queue.compute_access(graph));
        }
        step_access.merge(&update_access);
        let (solver_reads, solver_writes): (&[_], &[_]) = match solver.kind.solver_kind {
            SolverKind::Fluid => (&FLUID_ATTRIBUTES, &FLUID_ATTRIBUTES),
            SolverKind::RigidBody => (&[Attribute::Mass], &[Attribute::Rotation, Attribute::Spin]),
            SolverKind::Free | SolverKind::Kinematic => (&[], &[]),
        };
        step_access.reads.extend(
            solver_reads
                .iter()
                .chain(step_access.spatial_queries.reads_neighbours().then_some(&Attribute::Mass)),
        );
        step_access.writes.extend(solver_writes);
        let mut read_attributes = merge_access(
            graph,
            layer.over_life_nodes.iter().copied().chain(
                plan.renderers
                    .iter()
                    .filter(|renderer| renderer.layer == index)
                    .map(|renderer| renderer.node),
            ),
        )
        .reads;
        read_attributes.extend(step_access.reads.iter().chain(&RENDER_ATTRIBUTES));

        let mut layout = Self {
            derived: Vec::new(),
            columns: Vec::new(),
            stores_drift: colliders().next().is_some()
                || forces().any(|force| graph.nodes[force].kind.has_flow)
                || update_access.writes.contains(&Attribute::Velocity)
                || solver.get_choice("integrator") != Some("symplectic_euler"),
            integrates_rotation: step_access.writes.contains(&Attribute::Spin)
                || step_access.writes.contains(&Attribute::Rotation)
                || step_access.reads.contains(&Attribute::Rotation),
        };
        step_access.writes.extend(layout.integrates_rotation.then_some(Attribute::Rotation));
        if layout.stores_drift {
            layout.add_stored(Attribute::Drift, true);
        }
        for attribute in read_attributes.into_iter().filter(|attribute| !attribute.is_always_available()) {
            let is_mutable = step_access.writes.contains(&attribute);
            let is_written = is_mutable || birth_access.writes.contains(&attribute);
            match emitter.ports().find(|(_, port, _)| port.initializes == Some(attribute)) {
                Some((port, _, value)) if !is_written && value.is_constant() => {
                    layout.derived.push((attribute, port))
                }
                None if !is_written => {}
                _ => layout.add_stored(attribute, is_mutable),
            }
        }
        layout
    }

    /// Returns the total column count, including the fixed columns.
    pub fn column_count(&self) -> u32 {
        FIXED_COLUMN_COUNT + self.columns.len() as u32
    }

    /// Returns the names of the attributes in each of `columns`.
    pub fn collect_attribute_names(&self) -> Vec<Vec<String>> {
        self.columns
            .iter()
            .map(|column| column.attributes.iter().map(|attribute| attribute.name()).collect())
            .collect()
    }

    /// Adds `attribute` to the first column that has enough free components.
    fn add_stored(&mut self, attribute: Attribute, is_mutable: bool) {
        let fits =
            |column: &&mut Column| column.component_count() + attribute.value_type().component_count() <= 4;
        match self.columns.iter_mut().find(fits) {
            Some(column) => {
                column.attributes.push(attribute);
                column.is_mutable |= is_mutable;
            }
            None => self.columns.push(Column { attributes: vec![attribute], is_mutable }),
        }
    }
}

impl Column {
    pub fn component_count(&self) -> usize {
        self.attributes.iter().map(|attribute| attribute.value_type().component_count()).sum()
    }
}
