//! A view: the settings and the screen-sized resources of one image.

use wgpu::TextureUsages;

use super::liquid_targets::LiquidTargets;
use super::view_bindings::{SplatBuffers, TextureLayer, ViewBindGroups, ViewResources};
use super::view_uniform::compute_view_uniform;
use crate::program::abi;
use crate::runtime::gpu;
use crate::runtime::pipelines::{EffectObjects, GpuContext};
use crate::runtime::types::{Camera, Lighting, Target, TargetFormat, Viewport};

/// One image of the effects. Draw each view at most once in a submission.
pub struct View {
    /// Whether many small additive sprites can be drawn by a compute pass, which is faster and gives the
    /// same image, but takes 16 bytes a pixel. On by default.
    pub allow_splats: bool,
    /// Whether an effect is skipped while all its instances are out of view. On by default. A particle that
    /// is born in view, far from the rest of its effect, can then appear up to 0.1 s late.
    pub cull: bool,
    pub lighting: Lighting,
    /// Adds 1 to a pixel each time that it is shaded, instead of a colour. This is for debugging: the draw
    /// that first needs its pipelines compiles them, and blocks.
    pub count_overdraw: bool,
    /// The rectangle of the target that the camera's image fills, as for a split screen. It is clamped to the
    /// target. `None`, the default, is the whole target.
    pub viewport: Option<Viewport>,
    /// The array layer that the target's texture views select, if their textures are arrays. Soft edges,
    /// refraction and splats read that layer. With `None`, the default, no array's depth is read.
    pub array_layer: Option<u32>,
    pub(super) format: TargetFormat,
    /// The overdraw pipelines of the last draw, which this keeps in the cache.
    pub(super) overdraw_objects: Vec<EffectObjects>,
    pub(super) resources: ScreenResources,
}

/// The GPU resources of a view, on one device.
pub struct ScreenResources {
    device_generation: u32,
    uniform: wgpu::Buffer,
    splats: Option<SplatBuffers>,
    /// A copy of the viewport, for refraction.
    pub scene_color: Option<wgpu::TextureView>,
    pub liquid: Option<LiquidTargets>,
    pub bind_groups: Option<ViewBindGroups>,
}

/// The inputs of one draw.
#[derive(Clone, Copy)]
pub struct ViewInputs<'a> {
    pub camera: &'a Camera,
    pub target: Target<'a>,
    pub viewport: Viewport,
    pub lights: &'a wgpu::Buffer,
    pub has_splats: bool,
    pub reads_scene_color: bool,
    pub has_liquid: bool,
}

impl ScreenResources {
    fn new(context: &GpuContext) -> Self {
        let uniform = gpu::create_uniform_buffer::<abi::View>(&context.device, "faisca view");
        Self {
            device_generation: context.generation,
            uniform,
            splats: None,
            scene_color: None,
            liquid: None,
            bind_groups: None,
        }
    }

    /// Frees the resources that do not fit the viewport, and creates those that the draw needs.
    fn resize(&mut self, context: &GpuContext, format: TargetFormat, inputs: ViewInputs<'_>) {
        let (device, size, color) = (&context.device, inputs.viewport.size, inputs.target.color.texture());
        self.splats.take_if(|splats| splats.size != size);
        if inputs.has_splats {
            self.splats.get_or_insert_with(|| SplatBuffers::new(device, size));
        }
        let can_copy_color = color.usage().contains(TextureUsages::COPY_SRC)
            && color.sample_count() == 1
            && format.color.sample_type(None, None)
                == Some(wgpu::TextureSampleType::Float { filterable: true });
        self.scene_color.take_if(|copy| !can_copy_color || Target::new(copy).size() != size);
        if inputs.reads_scene_color && can_copy_color {
            let create = || {
                gpu::create_texture_view(
                    device,
                    "faisca scene color",
                    size,
                    format.color,
                    TextureUsages::COPY_DST,
                )
            };
            self.scene_color.get_or_insert_with(create);
        }
        self.liquid.take_if(|liquid| liquid.size != size);
        if inputs.has_liquid && self.liquid.is_none() {
            let result = gpu::capture_errors(device, || LiquidTargets::new(context, size));
            self.liquid = result
                .inspect_err(|error| log::warn!("liquids are not drawn at {size:?} pixels: {error}"))
                .ok();
        }
    }
}

impl View {
    pub(crate) fn new(context: &GpuContext, format: TargetFormat) -> Self {
        Self {
            allow_splats: true,
            cull: true,
            lighting: Lighting::default(),
            count_overdraw: false,
            viewport: None,
            array_layer: None,
            format,
            overdraw_objects: Vec::new(),
            resources: ScreenResources::new(context),
        }
    }

    /// Returns the GPU memory that the view holds, in bytes.
    pub fn gpu_bytes(&self) -> u64 {
        let ScreenResources { uniform, splats, scene_color, liquid, .. } = &self.resources;
        uniform.size()
            + splats.as_ref().map_or(0, |splats| splats.sums.size() + splats.tiles.size())
            + scene_color.as_ref().map_or(0, gpu::compute_texture_bytes)
            + liquid.as_ref().map_or(0, LiquidTargets::gpu_bytes)
    }

    /// Returns the rectangle of `target` to draw on, or `None` if it is empty.
    pub(super) fn resolve_viewport(&self, target: Target<'_>) -> Option<Viewport> {
        self.viewport.unwrap_or(Viewport { origin: [0, 0], size: target.size() }).clamp_to(target.size())
    }

    pub(super) fn can_splat(&self, context: &GpuContext, target: Target<'_>, viewport: Viewport) -> bool {
        self.allow_splats
            && !self.count_overdraw
            && target
                .depth
                .is_none_or(|depth| TextureLayer::find_readable(context, depth, self.array_layer).is_some())
            && SplatBuffers::compute_sum_bytes(viewport.size) <= context.max_buffer_size
    }

    /// Creates the resources of a draw, and writes its uniform.
    pub(super) fn prepare(&mut self, context: &GpuContext, inputs: ViewInputs<'_>) {
        let (screen, target) = (&mut self.resources, inputs.target);
        if screen.device_generation != context.generation {
            *screen = ScreenResources::new(context);
        }
        screen.resize(context, self.format, inputs);

        let find_readable =
            |view: Option<&wgpu::TextureView>| TextureLayer::find_readable(context, view?, self.array_layer);
        let tested_depth = find_readable(target.depth);
        // OpenGL cannot sample the depth attachment of the current render pass.
        let sampled_attachment = tested_depth.clone().filter(|_| context.backend != wgpu::Backend::Gl);
        let resources = ViewResources {
            tested_depth,
            scene_depth: find_readable(target.scene_depth).or(sampled_attachment),
            scene_color: screen.scene_color.clone(),
            splats: screen.splats.clone(),
        };
        let depth_sign = if self.format.reversed_z { -1.0 } else { 1.0 };
        let uniform = abi::View {
            depth_sign: target.depth.map_or(0.0, |_| depth_sign),
            has_scene_depth: resources.scene_depth.is_some().into(),
            has_scene_color: resources.scene_color.is_some().into(),
            target_size: target.size().into(),
            ..compute_view_uniform(inputs.camera, self.lighting, inputs.viewport, depth_sign)
        };
        context.queue.write_buffer(&screen.uniform, 0, bytemuck::bytes_of(&uniform));
        if screen.bind_groups.as_ref().is_none_or(|groups| groups.resources != resources) {
            screen.bind_groups =
                Some(ViewBindGroups::new(context, &screen.uniform, inputs.lights, resources));
        }
    }
}
