//! Groups the fluid layers that are solved together, and chooses the substep count of each group.

use super::index::{LayerIndex, TableIndex};
use super::model::Plan;
use crate::capacity::CapacityBounds;
use crate::catalog::SolverKind;
use crate::compiler::graph::TypedIndex;
use crate::document::{Diagnostic, DiagnosticKind};
use crate::program::abi::SPEED_OF_SOUND;
use crate::program::{FluidGroup, Program};

/// The mean compression that is allowed for a liquid at rest under gravity, at a stiffness of 1.
const MAX_COMPRESSION: f32 = 0.03;
/// The assumed depth of a liquid, in cube roots of its volume: a column twice as high as it is wide.
const DEPTH_FACTOR: f32 = 1.6;
/// In m/s².
const GRAVITY: f32 = 9.81;
/// In m/s. A gas needs substeps only to keep its neighbour lists current.
const GAS_SPEED_OF_SOUND: f32 = 4.0;
const MAX_SUBSTEPS_PER_ROUND: u32 = 4;
const MAX_SUBSTEPS: f32 = 96.0;

fn is_liquid(plan: &Plan<'_>, layer: LayerIndex) -> bool {
    plan.solver(layer).get_choice("state") == Some("liquid")
}

fn get_spacing(plan: &Plan<'_>, layer: LayerIndex) -> f32 {
    plan.solver(layer).get_number("spacing")
}

fn get_table(plan: &Plan<'_>, layer: LayerIndex) -> TableIndex {
    plan.instances.scopes[plan.emitter(layer).scope].table
}

/// Partitions the interacting fluid layers by instance table and particle spacing.
fn partition_layers(plan: &Plan<'_>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Vec<LayerIndex>> {
    let mut groups: Vec<Vec<LayerIndex>> = Vec::new();
    for layer in plan.layers.indices().filter(|&layer| plan.solver_kind(layer) == SolverKind::Fluid) {
        let (emitter, spacing) = (plan.emitter(layer), get_spacing(plan, layer));
        let emitter_spacing = emitter.get_number("spacing");
        if emitter.get_value("spacing").is_some() && emitter_spacing != spacing {
            let kind = DiagnosticKind::SpacingMismatch { emitter_spacing, fluid_spacing: spacing };
            diagnostics.push(plan.graph.warning_at_node(plan.layers[layer].emitter, kind));
        }
        if plan.solver(layer).get_choice("interaction") == Some("none") {
            continue;
        }
        let shares_table = |other: LayerIndex| get_table(plan, other) == get_table(plan, layer);
        if let Some(group) =
            groups.iter_mut().find(|group| shares_table(group[0]) && get_spacing(plan, group[0]) == spacing)
        {
            group.push(layer);
            continue;
        }
        if is_liquid(plan, layer)
            && groups.iter().flatten().any(|&other| shares_table(other) && is_liquid(plan, other))
        {
            let kind = DiagnosticKind::LiquidsDoNotInteract { spacing };
            diagnostics.push(plan.graph.warning_at_node(plan.layers[layer].solver, kind));
        }
        groups.push(vec![layer]);
    }
    groups
}

/// Returns the fluid groups of `program`, which must be complete otherwise. Substep counts depend only on the
/// graph, so that one instance cannot change the simulation of another.
pub fn build_fluid_groups(
    plan: &Plan<'_>,
    program: &Program,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<FluidGroup> {
    let groups = partition_layers(plan, diagnostics);
    if groups.is_empty() {
        return Vec::new();
    }

    let bounds = CapacityBounds::of(program);
    let get_max_alive = |layer: LayerIndex| bounds.layers[layer.to_usize()].max_alive;
    let has_bodies = plan.layers.indices().any(|layer| plan.solver_kind(layer) == SolverKind::RigidBody);
    let body_coupled_group = groups
        .iter()
        .position(|group| group.iter().any(|&layer| is_liquid(plan, layer)))
        .filter(|_| has_bodies);
    let build_group = |(index, layers): (usize, &Vec<LayerIndex>)| {
        let find_max =
            |get: &dyn Fn(LayerIndex) -> f32| layers.iter().map(|&layer| get(layer)).fold(0.0, f32::max);
        let spacing = get_spacing(plan, layers[0]);
        let max_stiffness =
            find_max(&|layer| plan.solver(layer).get_number("stiffness") * f32::from(is_liquid(plan, layer)))
                .max(1e-3);
        let instance_count = plan
            .find_instance_layer(get_table(plan, layers[0]))
            .map_or(1, |layer| get_max_alive(layer).max(1));
        let liquid_count: u64 =
            layers.iter().copied().filter(|&layer| is_liquid(plan, layer)).map(get_max_alive).sum();
        let depth = DEPTH_FACTOR * spacing * (liquid_count as f32 / instance_count as f32).cbrt();
        let speed_of_sound =
            (max_stiffness * GRAVITY * depth / (2.0 * MAX_COMPRESSION)).sqrt().max(GAS_SPEED_OF_SOUND);
        let step_duration = find_max(&|layer| plan.instances.scopes[plan.emitter(layer).scope].time_scale)
            / program.step_rate as f32;
        let total_substeps = (speed_of_sound * step_duration / (SPEED_OF_SOUND * spacing))
            .round()
            .clamp(2.0, MAX_SUBSTEPS) as u32;
        let round_count = total_substeps.div_ceil(MAX_SUBSTEPS_PER_ROUND);
        FluidGroup {
            layers: layers.iter().map(|layer| layer.to_usize()).collect(),
            spacing,
            kernel_radius: find_max(&|layer| plan.solver(layer).get_number("kernel_radius")),
            max_stiffness,
            round_count,
            substep_count: total_substeps.div_ceil(round_count),
            pushes_bodies: body_coupled_group == Some(index),
        }
    };
    groups.iter().enumerate().map(build_group).collect()
}
