//! The intermediate textures of a view's liquid surface.

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::runtime::gpu;
use crate::runtime::pipelines::{
    GpuContext, LIQUID_DEPTH_FORMAT, LIQUID_FRONT_FORMAT, LIQUID_SMOOTHED_FORMAT, LIQUID_THICKNESS_FORMAT,
};

pub struct LiquidTargets {
    pub size: [u32; 2],
    /// The nearest droplet at each pixel, and its depth buffer.
    pub fronts: TextureView,
    pub depth: TextureView,
    /// At half resolution.
    pub thickness: TextureView,
    /// The textures that smoothing alternates between, each with the bind group that reads it.
    pub smoothed: [(TextureView, wgpu::BindGroup); 2],
}

impl LiquidTargets {
    pub fn new(context: &GpuContext, size: [u32; 2]) -> Self {
        let create = |name: &str, size: [u32; 2], format: TextureFormat| {
            gpu::create_texture_view(
                &context.device,
                &format!("faisca liquid {name}"),
                size,
                format,
                TextureUsages::RENDER_ATTACHMENT,
            )
        };
        let fronts = create("fronts", size, LIQUID_FRONT_FORMAT);
        let thickness = create("thickness", size.map(|side| side.div_ceil(2)), LIQUID_THICKNESS_FORMAT);
        let smoothed = [(); 2].map(|()| {
            let smoothed = create("smoothed", size, LIQUID_SMOOTHED_FORMAT);
            let group = context.create_bind_group("faisca", BindGroup::LiquidSurface, |resource| {
                Some(BindingResource::TextureView(match resource {
                    Resource::LiquidFronts => &fronts,
                    Resource::LiquidSmoothed => &smoothed,
                    Resource::LiquidThickness => &thickness,
                    _ => return None,
                }))
            });
            (smoothed, group)
        });
        Self { size, fronts, depth: create("depth", size, LIQUID_DEPTH_FORMAT), thickness, smoothed }
    }

    pub fn gpu_bytes(&self) -> u64 {
        [&self.fronts, &self.depth, &self.thickness, &self.smoothed[0].0, &self.smoothed[1].0]
            .map(gpu::compute_texture_bytes)
            .iter()
            .sum()
    }
}
