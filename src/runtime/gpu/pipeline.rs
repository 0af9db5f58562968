//! Creates compute and render pipelines.

use crate::runtime::types::TargetFormat;

/// The attachments and the fixed-function state of a render pipeline.
pub struct RenderOutput {
    /// `None` if only depth is written.
    pub color_format: Option<wgpu::TextureFormat>,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub sample_count: u32,
    pub topology: wgpu::PrimitiveTopology,
}

impl RenderOutput {
    /// Returns the state for triangle lists on a target of `format`.
    pub fn new(format: TargetFormat, blend: Option<wgpu::BlendState>, writes_depth: bool) -> Self {
        use wgpu::CompareFunction::{GreaterEqual, LessEqual};
        Self {
            color_format: Some(format.color),
            blend,
            depth: format.depth.map(|depth_format| wgpu::DepthStencilState {
                format: depth_format,
                depth_write_enabled: Some(writes_depth),
                depth_compare: Some(if format.reversed_z { GreaterEqual } else { LessEqual }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            sample_count: format.samples,
            topology: wgpu::PrimitiveTopology::TriangleList,
        }
    }
}

fn create_pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    layouts: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let layouts: Vec<_> = layouts.iter().copied().map(Some).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts: &layouts,
        immediate_size: 0,
    })
}

pub fn create_compute_pipeline(
    device: &wgpu::Device,
    label: &str,
    module: &wgpu::ShaderModule,
    entry_point: &str,
    layouts: &[&wgpu::BindGroupLayout],
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(label),
        layout: Some(&create_pipeline_layout(device, label, layouts)),
        module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}

/// Creates a render pipeline with no vertex buffers.
pub fn create_render_pipeline(
    device: &wgpu::Device,
    label: &str,
    module: &wgpu::ShaderModule,
    [vertex_entry, fragment_entry]: [&str; 2],
    layouts: &[&wgpu::BindGroupLayout],
    output: RenderOutput,
) -> wgpu::RenderPipeline {
    let RenderOutput { color_format, blend, depth, sample_count, topology } = output;
    let color = color_format.map(|format| wgpu::ColorTargetState {
        format,
        blend,
        write_mask: wgpu::ColorWrites::ALL,
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&create_pipeline_layout(device, label, layouts)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_entry),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: depth,
        multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment_entry),
            compilation_options: Default::default(),
            targets: &[color],
        }),
        multiview_mask: None,
        cache: None,
    })
}
