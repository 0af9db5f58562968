//! Bloom, tone mapping and sRGB encoding: the passes from the HDR target to the output image.

use glam::Vec4;
use wgpu::{BindingResource, BlendState, ShaderStages};

use super::fullscreen::{self, FullscreenPipeline, clear_target, describe_color_output, load_target};
use super::look::{Backdrop, Look, OVERDRAW_COLORS};
use super::targets::{HDR_FORMAT, LINEAR_FORMAT, OUTPUT_FORMAT, create_target};
use super::uniforms::CompositeParams;
use crate::program::abi::bindings::BindingKind::{FilterableTexture, Sampler, Uniform};
use crate::runtime::gpu;
use crate::shader;

const BLOOM_LABEL: &str = "preview bloom";
const COMPOSITE_LABEL: &str = "preview composite";

/// The approximate height of the smallest bloom level, in pixels. Keeping it constant makes the bloom
/// radius a fixed fraction of the image at any resolution.
const MIN_BLOOM_HEIGHT: u32 = 12;

pub struct PostProcessor {
    bloom_layout: wgpu::BindGroupLayout,
    composite_layout: wgpu::BindGroupLayout,
    extract_highlights: FullscreenPipeline,
    downsample: FullscreenPipeline,
    upsample: FullscreenPipeline,
    composite_srgb: FullscreenPipeline,
    composite_linear: FullscreenPipeline,
    sampler: wgpu::Sampler,
    uniform_buffer: wgpu::Buffer,
}

struct BloomLevel {
    view: wgpu::TextureView,
    /// Binds `view` as the source of a bloom pass.
    bind_group: wgpu::BindGroup,
}

/// The textures and bind groups that depend on the image size.
pub struct PostProcessResources {
    scene_bind_group: wgpu::BindGroup,
    /// From half resolution downwards. There is at least one.
    bloom_levels: Vec<BloomLevel>,
    composite_bind_group: wgpu::BindGroup,
}

impl PostProcessor {
    pub fn new(device: &wgpu::Device) -> Self {
        let create_layout = |label, bindings: &[_]| {
            gpu::create_bind_group_layout(
                device,
                label,
                ShaderStages::FRAGMENT,
                (0..).zip(bindings.iter().copied()),
            )
        };
        let bloom_layout = create_layout(BLOOM_LABEL, &[FilterableTexture, Sampler]);
        let composite_layout = create_layout(
            COMPOSITE_LABEL,
            &[Uniform("CompositeParams"), FilterableTexture, FilterableTexture, Sampler],
        );
        let bloom_module = fullscreen::create_module(device, BLOOM_LABEL, shader!("preview/bloom"));
        let composite_module =
            fullscreen::create_module(device, COMPOSITE_LABEL, shader!("preview/composite"));
        let create_bloom_pipeline = |entry, blend| {
            let output = describe_color_output(HDR_FORMAT, blend);
            FullscreenPipeline::new(device, &bloom_module, entry, &bloom_layout, output)
        };
        let create_composite_pipeline = |entry, format| {
            let output = describe_color_output(format, None);
            FullscreenPipeline::new(device, &composite_module, entry, &composite_layout, output)
        };
        Self {
            extract_highlights: create_bloom_pipeline("extract_highlights", None),
            downsample: create_bloom_pipeline("downsample", None),
            upsample: create_bloom_pipeline("upsample", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            composite_srgb: create_composite_pipeline("composite_srgb", OUTPUT_FORMAT),
            composite_linear: create_composite_pipeline("composite_linear", LINEAR_FORMAT),
            sampler: gpu::create_linear_sampler(device, BLOOM_LABEL, wgpu::AddressMode::ClampToEdge),
            uniform_buffer: gpu::create_uniform_buffer::<CompositeParams>(device, COMPOSITE_LABEL),
            bloom_layout,
            composite_layout,
        }
    }

    /// Creates the resources for an HDR target `scene` of `size` pixels.
    pub fn create_resources(
        &self,
        device: &wgpu::Device,
        scene: &wgpu::TextureView,
        size: [u32; 2],
    ) -> PostProcessResources {
        let bind_source = |label: &str, view: &wgpu::TextureView| {
            let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&self.sampler)];
            gpu::create_bind_group(device, label, &self.bloom_layout, (0..).zip(resources))
        };
        let create_level = |level: u32| {
            let label = format!("{BLOOM_LABEL} level {level}");
            let view = create_target(device, &label, size.map(|side| side.div_ceil(1 << level)), HDR_FORMAT);
            BloomLevel { bind_group: bind_source(&label, &view), view }
        };
        let level_count = (size[1] / MIN_BLOOM_HEIGHT).max(2).ilog2();
        let bloom_levels: Vec<_> = (1..=level_count).map(create_level).collect();
        let resources = [
            self.uniform_buffer.as_entire_binding(),
            BindingResource::TextureView(scene),
            BindingResource::TextureView(&bloom_levels[0].view),
            BindingResource::Sampler(&self.sampler),
        ];
        PostProcessResources {
            scene_bind_group: bind_source(BLOOM_LABEL, scene),
            composite_bind_group: gpu::create_bind_group(
                device,
                COMPOSITE_LABEL,
                &self.composite_layout,
                (0..).zip(resources),
            ),
            bloom_levels,
        }
    }

    /// Uploads the options of the composite passes for the next submission.
    pub fn write_params(&self, queue: &wgpu::Queue, look: Look, shows_overdraw: bool) {
        let params = CompositeParams {
            overdraw_colors: OVERDRAW_COLORS
                .map(|[red, green, blue]| Vec4::from([red, green, blue, 255].map(f32::from)) / 255.0),
            has_bloom: look.has_bloom.into(),
            has_dither: look.backdrop.has_ground().into(),
            is_transparent: (look.backdrop == Backdrop::Transparent).into(),
            shows_overdraw: shows_overdraw.into(),
        };
        queue.write_buffer(&self.uniform_buffer, 0, bytemuck::bytes_of(&params));
    }

    /// Records the passes that leave the blurred highlights in the first bloom level.
    pub fn record_bloom(&self, encoder: &mut wgpu::CommandEncoder, resources: &PostProcessResources) {
        let levels = &resources.bloom_levels;
        self.extract_highlights.draw(encoder, &resources.scene_bind_group, clear_target(&levels[0].view));
        for pair in levels.windows(2) {
            self.downsample.draw(encoder, &pair[0].bind_group, clear_target(&pair[1].view));
        }
        for pair in levels.windows(2).rev() {
            self.upsample.draw(encoder, &pair[1].bind_group, load_target(&pair[0].view));
        }
    }

    /// Records the pass that writes the final image to `output`, which has `OUTPUT_FORMAT`.
    pub fn record_srgb_composite(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &PostProcessResources,
        output: &wgpu::TextureView,
    ) {
        self.composite_srgb.draw(encoder, &resources.composite_bind_group, clear_target(output));
    }

    /// Records the pass that writes the image without tone mapping to `output`, which has `LINEAR_FORMAT`.
    pub fn record_linear_composite(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &PostProcessResources,
        output: &wgpu::TextureView,
    ) {
        self.composite_linear.draw(encoder, &resources.composite_bind_group, clear_target(output));
    }
}
