//! Renders one image: backdrop, particles, then post-processing.

use image::{Rgba32FImage, RgbaImage};

use super::backdrop::{BackdropRenderer, get_clear_color, get_lighting};
use super::camera::compute_camera;
use super::capture::read_texture;
use super::device::Gpu;
use super::look::{Backdrop, Look};
use super::post_process::{PostProcessResources, PostProcessor};
use super::targets::{
    DEPTH_FORMAT, HDR_FORMAT, LINEAR_FORMAT, OUTPUT_FORMAT, create_target, get_scene_format,
};
use crate::program::Viewpoint;
use crate::runtime::gpu::{self, DepthAccess, RenderPassOptions};
use crate::runtime::{DrawCounts, Error, Runtime, Target, View};

/// The minimum width and height of the ground's depth buffer. Depth colliders sample it, so its
/// resolution must not drop with a very small image.
const MIN_GROUND_DEPTH_SIZE: u32 = 512;

/// Renders the effects of a runtime to an image.
pub struct Preview {
    gpu: Gpu,
    view: View,
    backdrop_renderer: BackdropRenderer,
    post_processor: PostProcessor,
    targets: RenderTargets,
    /// The viewpoint and image size last passed to `Runtime::observe`.
    observer: Option<(Viewpoint, [u32; 2])>,
}

/// The resources that depend on the image size.
struct RenderTargets {
    size: [u32; 2],
    scene: wgpu::TextureView,
    depth: wgpu::TextureView,
    output: wgpu::TextureView,
    post_process: PostProcessResources,
    ground_depth: wgpu::TextureView,
    /// The viewpoint for which `ground_depth` was drawn.
    ground_viewpoint: Option<Viewpoint>,
}

impl RenderTargets {
    fn new(device: &wgpu::Device, post_processor: &PostProcessor, size: [u32; 2]) -> Self {
        let scene = create_target(device, "preview scene", size, HDR_FORMAT);
        let ground_size = size.map(|side| side.max(MIN_GROUND_DEPTH_SIZE));
        Self {
            size,
            post_process: post_processor.create_resources(device, &scene, size),
            scene,
            depth: create_target(device, "preview depth", size, DEPTH_FORMAT),
            output: create_target(device, "preview output", size, OUTPUT_FORMAT),
            ground_depth: create_target(device, "preview ground depth", ground_size, DEPTH_FORMAT),
            ground_viewpoint: None,
        }
    }
}

impl Preview {
    /// Creates a preview of 1 × 1 pixels. Call it before loading effects, so that loading also compiles
    /// their render pipelines for its target format.
    pub fn new(gpu: &Gpu, runtime: &mut Runtime) -> Self {
        let post_processor = PostProcessor::new(&gpu.device);
        let mut view = runtime.create_view(get_scene_format());
        // Culling uses asynchronous bounds readbacks, whose timing must not affect the image.
        view.cull = false;
        Self {
            gpu: gpu.clone(),
            view,
            backdrop_renderer: BackdropRenderer::new(&gpu.device, runtime),
            targets: RenderTargets::new(&gpu.device, &post_processor, [1, 1]),
            post_processor,
            observer: None,
        }
    }

    /// Sets the image size in pixels. A different size recreates the [`output`](Self::output) texture.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        let (device, size) = (&self.gpu.device, size.map(|side| side.max(1)));
        let (max_side, limit) = (size[0].max(size[1]), device.limits().max_texture_dimension_2d);
        if max_side > limit {
            return Err(Error::TextureTooLarge { size: max_side, limit });
        }
        if size != self.targets.size {
            self.targets =
                gpu::capture_errors(device, || RenderTargets::new(device, &self.post_processor, size))?;
        }
        Ok(())
    }

    /// The final image, as sRGB-encoded values in an `Rgba8Unorm` texture.
    pub fn output(&self) -> &wgpu::TextureView {
        &self.targets.output
    }

    pub fn view(&mut self) -> &mut View {
        &mut self.view
    }

    /// Redraws the ground's depth buffer if `viewpoint` has changed. Returns true if it was redrawn.
    fn update_ground_depth(&mut self, viewpoint: &Viewpoint) -> bool {
        let has_changed = self.targets.ground_viewpoint.replace(*viewpoint) != Some(*viewpoint);
        if has_changed {
            let Gpu { device, queue } = &self.gpu;
            self.backdrop_renderer.write_params(queue, viewpoint, self.targets.size, Backdrop::Night);
            gpu::submit(device, queue, "preview ground depth", |encoder| {
                self.backdrop_renderer.draw_depth(encoder, &self.targets.ground_depth)
            });
        }
        has_changed
    }

    /// Sets the observer of `runtime` to `viewpoint`, with the ground plane as its scene depth.
    pub fn observe(&mut self, runtime: &mut Runtime, viewpoint: &Viewpoint) -> Result<(), Error> {
        let observer = Some((*viewpoint, self.targets.size));
        if !self.update_ground_depth(viewpoint) && self.observer == observer {
            return Ok(());
        }
        self.observer = observer;
        runtime.observe(&compute_camera(viewpoint, self.targets.size), Some(&self.targets.ground_depth))
    }

    /// Records the backdrop and the particles on the HDR target, without post-processing.
    pub fn draw_scene(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        runtime: &Runtime,
        viewpoint: &Viewpoint,
        backdrop: Backdrop,
    ) -> DrawCounts {
        if backdrop.has_ground() {
            self.update_ground_depth(viewpoint);
            self.backdrop_renderer.write_params(&self.gpu.queue, viewpoint, self.targets.size, backdrop);
        }
        let RenderTargets { scene, depth, ground_depth, size, .. } = &self.targets;
        let clear_options = RenderPassOptions {
            color: Some(scene),
            depth: DepthAccess::ReadWrite(depth),
            clear_color: Some(get_clear_color(backdrop)),
            ..Default::default()
        };
        clear_options.begin(encoder, "preview clear");
        if backdrop.has_ground() {
            self.backdrop_renderer.draw_color(encoder, scene);
        }
        self.view.lighting = get_lighting(backdrop);
        // The ground is not in the depth attachment, so it does not occlude particles below it.
        let scene_depth = backdrop.has_ground().then_some(ground_depth);
        let target = Target { scene_depth, ..Target::new(scene).with_depth(depth) };
        runtime.draw(encoder, &mut self.view, &compute_camera(viewpoint, *size), target)
    }

    /// Draws the scene, post-processes it into [`output`](Self::output), and submits the commands.
    pub fn render(&mut self, runtime: &Runtime, viewpoint: &Viewpoint, look: Look) -> DrawCounts {
        let look = if self.view.count_overdraw { Look::PLAIN } else { look };
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("preview render") };
        let mut encoder = self.gpu.device.create_command_encoder(&descriptor);
        let counts = self.draw_scene(&mut encoder, runtime, viewpoint, look.backdrop);
        let RenderTargets { post_process, output, .. } = &self.targets;
        self.post_processor.write_params(&self.gpu.queue, look, self.view.count_overdraw);
        if look.has_bloom {
            self.post_processor.record_bloom(&mut encoder, post_process);
        }
        self.post_processor.record_srgb_composite(&mut encoder, post_process, output);
        self.gpu.queue.submit([encoder.finish()]);
        counts
    }

    /// Blocks until the last rendered image has been read back, and returns it.
    pub fn capture(&self) -> Result<RgbaImage, Error> {
        read_texture(&self.gpu, self.targets.output.texture())
    }

    /// Like [`capture`](Self::capture), in linear RGB with premultiplied alpha. Bloom is included if it
    /// was enabled; tone mapping is not.
    pub fn capture_linear(&self) -> Result<Rgba32FImage, Error> {
        const LABEL: &str = "preview linear capture";
        let Gpu { device, queue } = &self.gpu;
        let target =
            gpu::capture_errors(device, || create_target(device, LABEL, self.targets.size, LINEAR_FORMAT))?;
        gpu::submit(device, queue, LABEL, |encoder| {
            self.post_processor.record_linear_composite(encoder, &self.targets.post_process, &target)
        });
        read_texture(&self.gpu, target.texture())
    }
}
