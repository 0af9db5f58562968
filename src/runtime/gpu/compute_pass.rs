//! A compute pass that counts its dispatches and can be profiled.

use super::profiler::GpuProfiler;
use crate::runtime::types::Work;

/// The default limit on workgroups in one dimension of a dispatch.
const MAX_WORKGROUPS: u32 = 65_535;

/// With a profiler, it becomes one wgpu pass for each scope.
pub struct ComputePass<'a> {
    /// `None` only while one pass is being replaced by the next.
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: &'a mut wgpu::CommandEncoder,
    label: &'a str,
    profiler: Option<&'a GpuProfiler>,
    pub dispatch_count: u32,
}

impl<'a> ComputePass<'a> {
    pub fn new(encoder: &'a mut wgpu::CommandEncoder, label: &'a str) -> Self {
        Self::with_profiler(encoder, label, None, None)
    }

    pub fn with_profiler(
        encoder: &'a mut wgpu::CommandEncoder,
        label: &'a str,
        profiler: Option<&'a GpuProfiler>,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
    ) -> Self {
        let pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
        Self { pass: Some(pass.forget_lifetime()), encoder, label, profiler, dispatch_count: 0 }
    }

    /// Attributes the GPU time of the following dispatches to `work`, if there is a profiler.
    pub fn begin_scope(&mut self, work: Work) {
        let Some(profiler) = self.profiler else { return };
        self.pass = None;
        let timestamp_writes =
            profiler.allocate_queries(work).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
        let descriptor = wgpu::ComputePassDescriptor { label: Some(self.label), timestamp_writes };
        self.pass = Some(self.encoder.begin_compute_pass(&descriptor).forget_lifetime());
    }

    fn bind(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
    ) -> &mut wgpu::ComputePass<'static> {
        let pass = self.pass.as_mut().expect("a pass is open between calls");
        pass.set_pipeline(pipeline);
        (0..).zip(groups).for_each(|(index, &group)| pass.set_bind_group(index, group, &[]));
        self.dispatch_count += 1;
        pass
    }

    pub fn dispatch(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
        [x, y]: [u32; 2],
    ) {
        self.bind(pipeline, groups).dispatch_workgroups(x, y, 1);
    }

    pub fn dispatch_indirect(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
        arguments: &wgpu::Buffer,
        byte_offset: u64,
    ) {
        self.bind(pipeline, groups).dispatch_workgroups_indirect(arguments, byte_offset);
    }

    /// Dispatches at least `thread_count` threads and one workgroup, in two dimensions if one is too short.
    pub fn dispatch_threads(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
        thread_count: u32,
        workgroup_size: u32,
    ) {
        let workgroup_count = thread_count.div_ceil(workgroup_size).max(1);
        let row_count = workgroup_count.div_ceil(MAX_WORKGROUPS);
        self.dispatch(pipeline, groups, [workgroup_count.div_ceil(row_count), row_count]);
    }
}
