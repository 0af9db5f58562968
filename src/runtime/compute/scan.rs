//! Ranks slot masks and computes prefix sums, for many jobs in one dispatch.

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{MAX_SHORT_MASK_GROUPS, ScanJob, SlotMask};
use crate::runtime::gpu::ComputePass;
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::resources::EffectBuffers;

/// Scan jobs that run together.
pub struct ScanBatch {
    bind_group: wgpu::BindGroup,
    job_count: u32,
    /// The number of jobs with a mask, which precede the others.
    mask_count: u32,
    max_group_count: u32,
}

impl ScanJob {
    /// Returns a job that ranks `mask`.
    pub fn rank(mask: SlotMask) -> Self {
        Self { mask, prefix_sums: mask.group_sums, length: mask.group_count(), ..Self::default() }
    }

    /// Returns a job that ranks and clears `mask`.
    pub fn rank_and_clear(mask: SlotMask, result: u32) -> Self {
        Self { clears_mask: 1, result, ..Self::rank(mask) }
    }
}

impl ScanBatch {
    /// Returns `None` if there are no jobs.
    pub fn new(buffers: EffectBuffers<'_>, jobs: impl IntoIterator<Item = ScanJob>) -> Option<Self> {
        let jobs: Vec<_> = jobs.into_iter().collect();
        let max_group_count = jobs.iter().map(|job| job.mask.group_count()).max()?;
        Some(Self {
            bind_group: buffers.create_bind_group(
                BindGroup::Scan,
                None,
                &[buffers.create_constants(None, Resource::ScanJobs, &jobs)],
            ),
            job_count: jobs.len() as u32,
            mask_count: jobs.iter().filter(|job| job.mask.word_count > 0).count() as u32,
            max_group_count,
        })
    }

    /// Runs `entry` with a thread for each word of each mask.
    pub fn dispatch_for_words(
        &self,
        pass: &mut ComputePass<'_>,
        objects: &EffectObjects,
        entry: ComputeEntry,
    ) {
        pass.dispatch(objects.builtin(entry), &[&self.bind_group], [self.max_group_count, self.mask_count]);
    }

    /// Runs `entry` with one workgroup for all the jobs.
    pub fn dispatch_once(&self, pass: &mut ComputePass<'_>, objects: &EffectObjects, entry: ComputeEntry) {
        pass.dispatch(objects.builtin(entry), &[&self.bind_group], [1, 1]);
    }

    /// Counts the bits of long masks, and then runs `entry` with a workgroup for each job.
    pub fn dispatch_scan(&self, pass: &mut ComputePass<'_>, objects: &EffectObjects, entry: ComputeEntry) {
        if self.max_group_count > MAX_SHORT_MASK_GROUPS {
            self.dispatch_for_words(pass, objects, ComputeEntry::CountMaskBits);
        }
        pass.dispatch(objects.builtin(entry), &[&self.bind_group], [self.job_count, 1]);
    }
}
