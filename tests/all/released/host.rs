//! A minimal game that plays one effect through the public runtime API.
//! The snapshots depend on every constant in this file.

use std::time::Duration;

use faisca::glam::{Vec3, camera::rh};
use faisca::program::Program;
use faisca::runtime::{Camera, EffectId, Event, InstanceId, Runtime, Spawn, Target, TargetFormat, View};
use faisca::wgpu::{self, TextureFormat, TextureUsages};
use half::f16;
use image::RgbImage;

use super::snapshot::{EventRecord, LayerRecord, Snapshot};
use crate::support::GPU;

const FRAME_TIME: Duration = Duration::from_nanos(16_666_667);
const IMAGE_SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 160, height: 120, depth_or_array_layers: 1 };
const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const COLOR_LAYOUT: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
    offset: 0,
    bytes_per_row: Some(8 * IMAGE_SIZE.width),
    rows_per_image: None,
};
/// The Z coordinate of the wall that fills the depth buffer.
const WALL_Z: f32 = -1.0;

pub struct Host {
    pub runtime: Runtime,
    effect: EffectId,
    view: View,
    camera: Camera,
    depth: wgpu::TextureView,
    /// In spawn order. Event records hold an index into this list.
    instances: Vec<InstanceId>,
    events: Vec<EventRecord>,
}

impl Host {
    /// Loads `program`, and sets the camera and the depth buffer as the observer.
    pub fn new(program: Program) -> Self {
        let camera = Camera {
            world_to_view: rh::view::look_at_mat4(Vec3::new(0.0, 1.0, 4.0), Vec3::Y, Vec3::Y),
            view_to_clip: rh::proj::directx::perspective(0.8, 4.0 / 3.0, 0.5, 20.0),
        };
        let depth = create_wall_depth(&camera);
        let mut runtime = Runtime::new(&GPU.device, &GPU.queue);
        let view = runtime.create_view(TargetFormat::new(COLOR_FORMAT).with_depth(DEPTH_FORMAT));
        runtime.observe(&camera, Some(&depth)).unwrap();
        let effect = runtime.load(program);
        runtime.wait(effect).unwrap();
        Self { runtime, effect, view, camera, depth, instances: Vec::new(), events: Vec::new() }
    }

    pub fn spawn(&mut self, spawn: Spawn) -> InstanceId {
        let instance = self.runtime.spawn(self.effect, spawn);
        self.instances.push(instance);
        instance
    }

    pub fn run_frames(&mut self, frame_count: u32) {
        (0..frame_count).for_each(|_| self.update(FRAME_TIME));
    }

    fn update(&mut self, elapsed: Duration) {
        self.runtime.update(elapsed);
        for event in self.runtime.wait_for_events() {
            let Event::Reported(occurrence) = event else { panic!("unexpected event {event:?}") };
            let index = self.instances.iter().position(|&instance| instance == occurrence.instance).unwrap();
            self.events.push(EventRecord::new(index, occurrence));
        }
    }

    /// Advances half a frame, so that drawing interpolates between steps, and reads everything back.
    pub fn capture(mut self) -> (Snapshot, RgbImage) {
        self.update(FRAME_TIME / 2);
        let (image, splatted_renderers) = self.draw();
        let counts = self.runtime.counts(self.effect).unwrap().wait().unwrap();
        let particles = self.runtime.particles(self.effect).unwrap();
        assert_eq!(particles.len(), counts.layers.len());
        let layers = counts.layers.iter().zip(&particles);
        let lights = self.runtime.read_lights().wait().unwrap();
        let snapshot = Snapshot {
            layers: layers.map(|(counts, particles)| LayerRecord::new(counts, particles)).collect(),
            subsystems: counts.copies.iter().map(|counts| LayerRecord::new(counts, &[])).collect(),
            events: self.events,
            lights: lights.iter().map(Into::into).collect(),
            splatted_renderers,
        };
        (snapshot, image)
    }

    /// Returns the image in sRGB, and the number of renderers that were splatted.
    fn draw(&mut self) -> (RgbImage, u32) {
        let color = create_checkerboard();
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        let target = Target::new(&color).with_depth(&self.depth);
        // OpenGL cannot sample the depth attachment, so soft edges read a copy on every backend.
        let scene_depth = create_wall_depth(&self.camera);
        let target = Target { scene_depth: Some(&scene_depth), ..target };
        let counts = self.runtime.draw(&mut encoder, &mut self.view, &self.camera, target);

        let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (8 * IMAGE_SIZE.width * IMAGE_SIZE.height).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: COLOR_LAYOUT };
        encoder.copy_texture_to_buffer(color.texture().as_image_copy(), destination, IMAGE_SIZE);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        GPU.queue.submit([encoder.finish()]);
        while buffer.get_mapped_range(..).is_err() {
            GPU.wait();
        }
        let texels: Vec<[u16; 4]> = bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap());
        let channels = texels.iter().flat_map(|texel| &texel[..3]);
        let bytes = channels.map(|&bits| encode_srgb(f16::from_bits(bits).to_f32())).collect();
        (RgbImage::from_raw(IMAGE_SIZE.width, IMAGE_SIZE.height, bytes).unwrap(), counts.splatted)
    }
}

fn encode_srgb(linear: f32) -> u8 {
    let encoded = if linear <= 0.0031308 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (255.0 * encoded).round() as u8
}

fn create_attachment(format: TextureFormat, usage: TextureUsages) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: IMAGE_SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    GPU.device.create_texture(&descriptor).create_view(&Default::default())
}

/// Creates a color target with a checkerboard, which makes refraction and heat haze visible.
fn create_checkerboard() -> wgpu::TextureView {
    let color = create_attachment(COLOR_FORMAT, TextureUsages::COPY_SRC | TextureUsages::COPY_DST);
    let texels: Vec<[u16; 4]> = (0..IMAGE_SIZE.width * IMAGE_SIZE.height)
        .map(|index| {
            let (x, y) = (index % IMAGE_SIZE.width, index / IMAGE_SIZE.width);
            let gray = if (x / 8 + y / 8).is_multiple_of(2) { 0.02 } else { 0.08 };
            [gray, gray, gray, 1.0].map(|channel| f16::from_f32(channel).to_bits())
        })
        .collect();
    let bytes = bytemuck::cast_slice(&texels);
    GPU.queue.write_texture(color.texture().as_image_copy(), bytes, COLOR_LAYOUT, IMAGE_SIZE);
    color
}

/// Creates a depth buffer that holds a wall at `WALL_Z`, as seen by `camera`.
fn create_wall_depth(camera: &Camera) -> wgpu::TextureView {
    let view = create_attachment(DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING);
    let depth = (camera.view_to_clip * camera.world_to_view).project_point3(Vec3::Z * WALL_Z).z;
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(depth),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    GPU.queue.submit([encoder.finish()]);
    view
}
