//! The uniforms and the sub-steps of the fluid solver.

use glam::IVec3;

use crate::program::FluidGroup;
use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{FluidGroupParams, WORKGROUP_SIZE};
use crate::runtime::compute::SpatialHash;
use crate::runtime::gpu::ComputePass;
use crate::runtime::memory::{FluidGroupOffsets, compute_neighbour_list_length};
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::resources::EffectBuffers;

/// The solver of one fluid group.
pub struct FluidSolver {
    spatial_hash: SpatialHash,
    bind_group: wgpu::BindGroup,
    substep_count: u32,
    /// The number of rigid bodies that it pushes, if it pushes any.
    pushed_body_count: Option<u32>,
}

/// Sums the cubic spline kernel of `radius`, at most 3, over the selected points of the unit cubic lattice.
fn sum_kernel_over_lattice(radius: f32, is_selected: impl Fn(IVec3) -> bool) -> f32 {
    let points = (0..7 * 7 * 7).map(|index| IVec3::new(index % 7, index / 7 % 7, index / 49) - 3);
    (points.filter(|&point| is_selected(point)))
        .map(|point| (1.0 - point.as_vec3().length() / radius).max(0.0))
        .map(|t| 2.0 * t.powi(3) - 8.0 * (t - 0.5).max(0.0).powi(3))
        .sum()
}

impl FluidSolver {
    pub fn new(buffers: EffectBuffers<'_>, group: &FluidGroup, offsets: &FluidGroupOffsets) -> Self {
        let bodies = buffers.storage.layout.interaction.bodies;
        let substep_fraction = 1.0 / (group.round_count * group.substep_count) as f32;
        let kernel_scale = 1.0 / sum_kernel_over_lattice(group.kernel_radius, |_| true);
        let params = FluidGroupParams {
            grid: offsets.grid,
            kernel_radius: group.kernel_radius,
            kernel_scale,
            wall_density: kernel_scale * sum_kernel_over_lattice(group.kernel_radius, |point| point.y < 0),
            list_length: compute_neighbour_list_length(group),
            lists: offsets.neighbour_lists,
            substep_count: group.substep_count,
            substep_duration: substep_fraction / buffers.program.step_rate as f32,
            substep_fraction,
            body_states: bodies.states,
            fluid_responses: bodies.fluid_responses,
            body_impulses: bodies.impulses,
            body_count: bodies.count,
        };
        let constants = buffers.create_constants(None, Resource::FluidGroup, &[params]);
        Self {
            spatial_hash: SpatialHash::new(buffers, offsets.grid),
            bind_group: buffers.create_bind_group(BindGroup::Fluid, None, &[constants]),
            substep_count: group.substep_count,
            pushed_body_count: group.pushes_bodies.then_some(bodies.count),
        }
    }

    /// Records one neighbour search and its sub-steps. The layers must have written the grid's inputs.
    pub fn record_round(&self, pass: &mut ComputePass<'_>, objects: &EffectObjects) {
        self.spatial_hash.record_sort(pass, objects);
        let capacity = self.spatial_hash.grid.capacity;
        let mut dispatch = |entry: ComputeEntry, thread_count: u32| {
            pass.dispatch_threads(objects.builtin(entry), &[&self.bind_group], thread_count, WORKGROUP_SIZE);
        };
        dispatch(ComputeEntry::FindNeighbours, capacity);
        for substep in 0..self.substep_count {
            dispatch(
                if substep == 0 { ComputeEntry::ComputeDensity } else { ComputeEntry::ComputePressure },
                capacity,
            );
            dispatch(ComputeEntry::IntegrateFluid, capacity);
            if let Some(body_count) = self.pushed_body_count {
                dispatch(ComputeEntry::ApplyBodyImpulses, body_count);
            }
        }
    }
}
