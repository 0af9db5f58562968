//! What the passes of one draw share.

use super::view::View;
use super::view_bindings::ViewBindGroups;
use crate::program::abi::{INDICES_PER_QUAD, QUADS_PER_INSTANCE};
use crate::runtime::gpu::{DepthAccess, GpuProfiler, RenderPassOptions};
use crate::runtime::pipelines::GpuContext;
use crate::runtime::types::{Target, Viewport, Work};

#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub context: &'a GpuContext,
    pub view: &'a View,
    pub groups: &'a ViewBindGroups,
    pub target: Target<'a>,
    pub viewport: Viewport,
    pub profiler: Option<&'a GpuProfiler>,
}

impl<'a> DrawContext<'a> {
    /// Returns the options of a pass that draws on the viewport of the host's target.
    pub fn describe_target_pass(self, depth: DepthAccess<'a>, work: Work) -> RenderPassOptions<'a> {
        RenderPassOptions {
            color: Some(self.target.color),
            depth,
            clear_color: None,
            viewport: Some(self.viewport),
            profiler_scope: self.profiler.map(|profiler| (profiler, work)),
        }
    }

    pub fn bind_quad_indices(self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_index_buffer(self.context.quad_indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// Copies the viewport, for the next pass to refract.
    pub fn copy_scene_color(self, encoder: &mut wgpu::CommandEncoder) {
        let Some(copy) = self.view.resources.scene_color.as_ref().map(wgpu::TextureView::texture) else {
            return;
        };
        let (texture, [x, y]) = (self.target.color.texture(), self.viewport.origin);
        let z = self.view.array_layer.filter(|&layer| layer < texture.depth_or_array_layers()).unwrap_or(0);
        let source =
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() };
        encoder.copy_texture_to_texture(source, copy.as_image_copy(), copy.size());
    }
}

/// Draws at least `quad_count` quads. The quad indices must be bound.
pub fn draw_quads(pass: &mut wgpu::RenderPass<'_>, quad_count: u32) {
    pass.draw_indexed(
        0..INDICES_PER_QUAD * QUADS_PER_INSTANCE,
        0,
        0..quad_count.div_ceil(QUADS_PER_INSTANCE),
    );
}
