//! Draws the sky and the ground grid, and defines the lighting that matches each backdrop.

use glam::Vec3;
use wgpu::ShaderStages;

use super::camera::{compute_basis, compute_near_distance};
use super::fullscreen::{self, FullscreenPipeline, describe_color_output, load_target};
use super::look::Backdrop;
use super::targets::{HDR_FORMAT, get_scene_format};
use super::uniforms::BackdropParams;
use crate::program::Viewpoint;
use crate::program::abi::bindings::BindingKind;
use crate::runtime::gpu::{self, DepthAccess, RenderOutput, RenderPassOptions};
use crate::runtime::{Lighting, Runtime};
use crate::shader;

/// Returns parameters in which only the colours are set.
fn get_palette(backdrop: Backdrop) -> BackdropParams {
    match backdrop {
        Backdrop::Night => BackdropParams {
            zenith_color: Vec3::new(0.002, 0.003, 0.007),
            horizon_color: Vec3::new(0.013, 0.017, 0.028),
            ground_color: Vec3::new(0.006, 0.007, 0.010),
            grid_color: Vec3::new(0.024, 0.028, 0.038),
            ..Default::default()
        },
        Backdrop::Day => BackdropParams {
            zenith_color: Vec3::new(0.16, 0.3, 0.6),
            horizon_color: Vec3::new(0.48, 0.55, 0.63),
            ground_color: Vec3::new(0.24, 0.225, 0.2),
            grid_color: Vec3::splat(-0.1),
            ..Default::default()
        },
        Backdrop::Color(_) | Backdrop::Transparent => BackdropParams::default(),
    }
}

pub fn get_lighting(backdrop: Backdrop) -> Lighting {
    let day = Lighting::default();
    let night = Lighting {
        sun: Vec3::new(0.3, 0.34, 0.44),
        sky: Vec3::new(0.07, 0.085, 0.13),
        ground: Vec3::splat(0.025),
        ..day
    };
    if backdrop == Backdrop::Night { night } else { day }
}

pub fn get_clear_color(backdrop: Backdrop) -> wgpu::Color {
    let Backdrop::Color(color) = backdrop else { return wgpu::Color::TRANSPARENT };
    let [r, g, b] = color.map(f64::from);
    wgpu::Color { r, g, b, a: 1.0 }
}

pub struct BackdropRenderer {
    color_pipeline: FullscreenPipeline,
    depth_pipeline: FullscreenPipeline,
    uniform_buffer: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
}

impl BackdropRenderer {
    pub fn new(device: &wgpu::Device, runtime: &Runtime) -> Self {
        const LABEL: &str = "preview backdrop";
        let bindings = [BindingKind::Uniform("BackdropParams"), BindingKind::Uniform("PointLights")];
        let layout =
            gpu::create_bind_group_layout(device, LABEL, ShaderStages::FRAGMENT, (0..).zip(bindings));
        let module = fullscreen::create_module(device, LABEL, shader!("preview/backdrop"));
        let create_pipeline =
            |entry, output| FullscreenPipeline::new(device, &module, entry, &layout, output);
        let depth_output =
            RenderOutput { color_format: None, ..RenderOutput::new(get_scene_format(), None, true) };
        let uniform_buffer = gpu::create_uniform_buffer::<BackdropParams>(device, LABEL);
        let resources = [uniform_buffer.as_entire_binding(), runtime.lights().as_entire_binding()];
        Self {
            color_pipeline: create_pipeline("shade_backdrop", describe_color_output(HDR_FORMAT, None)),
            depth_pipeline: create_pipeline("write_ground_depth", depth_output),
            bind_group: gpu::create_bind_group(device, LABEL, &layout, (0..).zip(resources)),
            uniform_buffer,
        }
    }

    /// Uploads the camera and the colours for the next submission.
    pub fn write_params(
        &self,
        queue: &wgpu::Queue,
        viewpoint: &Viewpoint,
        [width, height]: [u32; 2],
        backdrop: Backdrop,
    ) {
        let [right, up, forward] = compute_basis(viewpoint);
        let tan_half_fov = (viewpoint.fov.to_radians() / 2.0).tan();
        let params = BackdropParams {
            right: right * tan_half_fov * width as f32 / height as f32,
            up: up * tan_half_fov,
            forward,
            near_distance: compute_near_distance(viewpoint),
            eye: viewpoint.eye,
            target_distance: viewpoint.eye.distance(viewpoint.target),
            ..get_palette(backdrop)
        };
        queue.write_buffer(&self.uniform_buffer, 0, bytemuck::bytes_of(&params));
    }

    pub fn draw_color(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        self.color_pipeline.draw(encoder, &self.bind_group, load_target(target));
    }

    /// Clears `target` and writes the depth of the ground plane to it.
    pub fn draw_depth(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let options = RenderPassOptions {
            depth: DepthAccess::ReadWrite(target),
            clear_color: Some(wgpu::Color::TRANSPARENT),
            ..Default::default()
        };
        self.depth_pipeline.draw(encoder, &self.bind_group, options);
    }
}
