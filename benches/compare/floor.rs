//! The lower bound that memory bandwidth puts on the time of a simulation step.

use std::time::Instant;

use faisca::preview::Gpu;

/// Enough steps to amortize the latency of a submission.
const STEPS_PER_SUBMISSION: u32 = 32;

pub fn measure_step_ms(gpu: &Gpu, particle_count: u32) -> f64 {
    let device = &gpu.device;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("memory floor"),
        layout: None,
        module: &device.create_shader_module(wgpu::include_wgsl!("floor.wgsl")),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let columns = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("memory floor"),
        size: 32 * u64::from(particle_count),
        usage: wgpu::BufferUsages::STORAGE,
        mapped_at_creation: false,
    });
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("memory floor"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: columns.as_entire_binding() }],
    });
    let measure = |_| {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        (0..STEPS_PER_SUBMISSION)
            .for_each(|_| pass.dispatch_workgroups(64, particle_count.div_ceil(64 * 256), 1));
        drop(pass);
        let (commands, start) = (encoder.finish(), Instant::now());
        gpu.queue.submit([commands]);
        gpu.wait();
        1e3 * start.elapsed().as_secs_f64() / f64::from(STEPS_PER_SUBMISSION)
    };
    (0..5).map(measure).fold(f64::MAX, f64::min)
}
