//! Sorts particles into the buckets of a spatial hash.

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{BUCKETS_PER_THREAD, GridLayout, WORKGROUP_SIZE};
use crate::runtime::gpu::ComputePass;
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::resources::EffectBuffers;

pub struct SpatialHash {
    pub grid: GridLayout,
    bind_group: wgpu::BindGroup,
}

impl SpatialHash {
    pub fn new(buffers: EffectBuffers<'_>, grid: GridLayout) -> Self {
        let constants = buffers.create_constants(None, Resource::Grid, &[grid]);
        Self { grid, bind_group: buffers.create_bind_group(BindGroup::SpatialHash, None, &[constants]) }
    }

    /// Sorts the grid's input columns by bucket, and by key within each bucket.
    pub fn record_sort(&self, pass: &mut ComputePass<'_>, objects: &EffectObjects) {
        let GridLayout { capacity, bucket_count, .. } = self.grid;
        for (entry, thread_count) in [
            (ComputeEntry::CountBuckets, capacity),
            (ComputeEntry::AllocateBuckets, bucket_count / BUCKETS_PER_THREAD),
            (ComputeEntry::ScatterToBuckets, capacity),
            (ComputeEntry::OrderBuckets, capacity),
        ] {
            pass.dispatch_threads(objects.builtin(entry), &[&self.bind_group], thread_count, WORKGROUP_SIZE);
        }
    }
}
