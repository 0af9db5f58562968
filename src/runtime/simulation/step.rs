//! Records the dispatches of one step of one effect.

use super::gpu_effect::GpuEffect;
use crate::program::KernelId;
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{ROW_WORKGROUP_SIZE, WORKGROUP_SIZE};
use crate::runtime::gpu::ComputePass;
use crate::runtime::types::Work;

/// `observer` is the bind group of the scene inputs.
pub fn record_step(effect: &GpuEffect, pass: &mut ComputePass<'_>, observer: &wgpu::BindGroup) {
    let (objects, bindings) = (&effect.objects, &effect.bindings);
    pass.begin_scope(Work::Shared);
    for (layer, _) in
        effect.required.layers.iter().enumerate().filter(|(_, required)| required.limited_count > 0)
    {
        let (group, word_count) = (
            &bindings.groups.layers[layer].occupancy,
            effect.storage.layout.layers[layer].live_mask.word_count,
        );
        pass.dispatch_threads(
            objects.builtin(ComputeEntry::CountOccupancy),
            &[group],
            word_count,
            WORKGROUP_SIZE,
        );
    }
    record_schedule(effect, pass, 0);
    for (index, (layer, jobs)) in effect.program.layers.iter().zip(&bindings.layers).enumerate() {
        pass.begin_scope(Work::Simulating(index));
        record_interactions(effect, pass, observer, index);
        if let Some(scan) = &jobs.active_range {
            scan.dispatch_once(pass, objects, ComputeEntry::FindActiveRange);
        }
        match layer.subsystem_table() {
            Some(table) => record_schedule(effect, pass, table),
            None => {
                let pipeline = objects.kernel(KernelId::Step(index), ComputeEntry::Step);
                effect.dispatch_for_active_slots(
                    pass,
                    pipeline,
                    &[&bindings.groups.layers[index].step, observer],
                    index,
                );
            }
        }
        if let Some(scan) = &jobs.event_scan {
            scan.dispatch_scan(pass, objects, ComputeEntry::OrderEvents);
        }
    }
}

/// Advances the rows of `table`, sums their spawn requests, and dispatches their named events.
fn record_schedule(effect: &GpuEffect, pass: &mut ComputePass<'_>, table: usize) {
    let (program, objects, capacities) = (&effect.program, &effect.objects, effect.storage.capacities());
    let (kernel, jobs) = (program.schedule_kernel_id(table), &effect.bindings.tables[table]);
    let groups = [&effect.bindings.groups.schedules[table]];
    pass.dispatch_threads(
        objects.kernel(kernel, ComputeEntry::Schedule),
        &groups,
        capacities.row_count(program, table),
        ROW_WORKGROUP_SIZE,
    );
    if let Some(scan) = &jobs.spawn_scan {
        scan.dispatch_scan(pass, objects, ComputeEntry::ComputePrefixSums);
    }
    if let Some(scan) = jobs.event_scan.as_ref().filter(|_| program.tables[table].has_listeners) {
        let thread_count = capacities.named_event_thread_count(program, table);
        pass.dispatch_threads(
            objects.kernel(kernel, ComputeEntry::DispatchNamedEvents),
            &groups,
            thread_count,
            ROW_WORKGROUP_SIZE,
        );
        scan.dispatch_scan(pass, objects, ComputeEntry::OrderEvents);
    }
}

/// Records what precedes the step of `layer`: its search grids and, before the first layer of a fluid group,
/// the search grids and the solver of the whole group.
fn record_interactions(
    effect: &GpuEffect,
    pass: &mut ComputePass<'_>,
    observer: &wgpu::BindGroup,
    layer: usize,
) {
    let dispatch = |pass: &mut ComputePass<'_>, layer: usize, entry: ComputeEntry| {
        let groups = [&effect.bindings.groups.layers[layer].step, observer];
        effect.dispatch_for_slots(pass, effect.objects.kernel(KernelId::Step(layer), entry), &groups, layer);
    };
    let build_search_grids = |pass: &mut ComputePass<'_>, layer: usize| {
        let grids = &effect.bindings.layers[layer].search_grids;
        if !grids.is_empty() {
            dispatch(pass, layer, ComputeEntry::WriteGridInput);
            grids.iter().for_each(|grid| grid.record_sort(pass, &effect.objects));
        }
    };
    let Some(index) = effect.program.find_fluid_group(layer) else { return build_search_grids(pass, layer) };
    let group = &effect.program.fluid_groups[index];
    if group.layers[0] != layer {
        return;
    }
    group.layers.iter().for_each(|&layer| build_search_grids(pass, layer));
    for _ in 0..group.round_count {
        group.layers.iter().for_each(|&layer| dispatch(pass, layer, ComputeEntry::PrepareFluidRound));
        effect.bindings.fluid_solvers[index].record_round(pass, &effect.objects);
    }
}
