//! Adds an offset to every world-space position in an effect's buffers.

use std::mem::offset_of;

use glam::Vec3;

use super::gpu_effect::GpuEffect;
use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{OriginShift, ScopeState, SubsystemRowHeader, Vector, WORKGROUP_SIZE};
use crate::runtime::gpu::ComputePass;

/// The byte offsets of the positions in a scope, and in the header of a sub-system instance's row.
const SCOPE_POSITIONS: [usize; 2] = [offset_of!(ScopeState, pose), offset_of!(ScopeState, previous_pose)];
const SUBSYSTEM_POSITIONS: [usize; 2] =
    [offset_of!(SubsystemRowHeader, origin_position), offset_of!(SubsystemRowHeader, parent_pose)];

fn to_vector_offset(byte_offset: usize) -> u32 {
    (byte_offset / size_of::<Vector>()) as u32
}

pub fn record_origin_shift(effect: &GpuEffect, pass: &mut ComputePass<'_>, offset: Vec3) {
    let (program, storage, buffers) = (&effect.program, &effect.storage, effect.buffers());
    let mut shift = |buffer: &wgpu::Buffer, first: u32, stride: u32, count: u32| {
        let params = OriginShift { offset, first, stride, count, ..OriginShift::default() };
        let extra = [
            buffers.create_constants(None, Resource::OriginShift, &[params]),
            (Resource::ShiftedVectors, buffer.clone()),
        ];
        let group = buffers.create_bind_group(BindGroup::OriginShift, None, &extra);
        pass.dispatch_threads(
            effect.objects.builtin(ComputeEntry::ShiftOrigin),
            &[&group],
            count,
            WORKGROUP_SIZE,
        );
    };
    for (index, table) in storage.layout.tables.iter().enumerate() {
        let scopes = program.scopes.iter().filter(|scope| scope.table == index);
        let in_scopes = scopes
            .flat_map(|scope| SCOPE_POSITIONS.map(|position| scope.offset + to_vector_offset(position)));
        let in_header = SUBSYSTEM_POSITIONS.map(to_vector_offset).into_iter().filter(|_| index > 0);
        for position in in_scopes.chain(in_header) {
            shift(&storage.instances, table.first + position, table.row_length, table.row_count);
        }
    }
    for (index, layer) in program.layers.iter().enumerate() {
        if !layer.is_local && layer.subsystem_table().is_none() {
            let (particles, capacity) = (&storage.pools[index].particles, storage.capacities().layers[index]);
            shift(particles, 0, 1, capacity.slots);
            shift(
                particles,
                layer.column_count() * capacity.slots,
                1,
                capacity.history_length * capacity.slots,
            );
        }
    }
}
