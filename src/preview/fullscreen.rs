//! Passes that run a fragment shader on every pixel of a target.

use super::uniforms::PREVIEW_DECLARATIONS;
use crate::linker::link_host_shader;
use crate::runtime::TargetFormat;
use crate::runtime::gpu::{self, RenderOutput, RenderPassOptions};
use crate::shader;

/// Creates a module from `source`, the fullscreen vertex shader and the preview's uniform structs.
pub fn create_module(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = link_host_shader(&[shader!("preview/fullscreen"), source], &PREVIEW_DECLARATIONS);
    gpu::create_shader_module(device, label, &source)
}

/// Returns the output state for one colour attachment with no depth buffer.
pub fn describe_color_output(format: wgpu::TextureFormat, blend: Option<wgpu::BlendState>) -> RenderOutput {
    RenderOutput::new(TargetFormat::new(format), blend, false)
}

pub struct FullscreenPipeline {
    label: String,
    pipeline: wgpu::RenderPipeline,
}

impl FullscreenPipeline {
    /// `module` must come from [`create_module`].
    pub fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        fragment_entry: &str,
        layout: &wgpu::BindGroupLayout,
        output: RenderOutput,
    ) -> Self {
        let label = format!("preview {fragment_entry}");
        let entry_points = ["fullscreen_vertex", fragment_entry];
        Self {
            pipeline: gpu::create_render_pipeline(device, &label, module, entry_points, &[layout], output),
            label,
        }
    }

    /// Records one render pass.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        bind_group: &wgpu::BindGroup,
        options: RenderPassOptions<'_>,
    ) {
        let mut pass = options.begin(encoder, &self.label);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// Returns the options of a pass that keeps the contents of `target`.
pub fn load_target(target: &wgpu::TextureView) -> RenderPassOptions<'_> {
    RenderPassOptions { color: Some(target), ..Default::default() }
}

/// Returns the options of a pass that clears `target` to transparent black.
pub fn clear_target(target: &wgpu::TextureView) -> RenderPassOptions<'_> {
    RenderPassOptions { clear_color: Some(wgpu::Color::TRANSPARENT), ..load_target(target) }
}
