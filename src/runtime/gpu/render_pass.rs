//! Begins render passes.

use super::profiler::GpuProfiler;
use crate::runtime::types::{Viewport, Work};

/// How a render pass uses a depth buffer. Its shaders can sample one that is read-only.
#[derive(Clone, Copy, Default)]
pub enum DepthAccess<'a> {
    #[default]
    None,
    ReadOnly(&'a wgpu::TextureView),
    ReadWrite(&'a wgpu::TextureView),
}

/// The attachments and options of a render pass.
#[derive(Clone, Copy, Default)]
pub struct RenderPassOptions<'a> {
    pub color: Option<&'a wgpu::TextureView>,
    pub depth: DepthAccess<'a>,
    /// If set, the colour is cleared to this and a writable depth to 1. Otherwise both are loaded.
    pub clear_color: Option<wgpu::Color>,
    /// `None` covers the attachments.
    pub viewport: Option<Viewport>,
    pub profiler_scope: Option<(&'a GpuProfiler, Work)>,
}

impl RenderPassOptions<'_> {
    pub fn begin<'encoder>(
        self,
        encoder: &'encoder mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::RenderPass<'encoder> {
        let store = wgpu::StoreOp::Store;
        let (color_load, depth_load) = match self.clear_color {
            Some(color) => (wgpu::LoadOp::Clear(color), wgpu::LoadOp::Clear(1.0)),
            None => (wgpu::LoadOp::Load, wgpu::LoadOp::Load),
        };
        let depth = match self.depth {
            DepthAccess::None => None,
            DepthAccess::ReadOnly(view) => Some((view, None)),
            DepthAccess::ReadWrite(view) => Some((view, Some(wgpu::Operations { load: depth_load, store }))),
        };
        let queries = self.profiler_scope.and_then(|(profiler, work)| profiler.allocate_queries(work));
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: &[self.color.map(|view| wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load: color_load, store },
                })],
                depth_stencil_attachment: depth.map(|(view, depth_ops)| {
                    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
                }),
                timestamp_writes: queries.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(first),
                    end_of_pass_write_index: Some(first + 1),
                }),
                ..Default::default()
            });
        if let Some(Viewport { origin: [x, y], size: [width, height] }) = self.viewport {
            pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
            pass.set_scissor_rect(x, y, width, height);
        }
        pass
    }
}
