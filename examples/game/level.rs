//! The level geometry. It is drawn before the particles, and writes the depth buffer.

use faisca::glam::{Mat4, Vec3, vec3};
use faisca::runtime::{Collider, Runtime, Shape, Target, TargetFormat};
use faisca::wgpu;

/// The center and size of each box.
const BOXES: [[Vec3; 2]; 4] = [
    [vec3(0.0, -0.5, -10.0), vec3(40.0, 1.0, 40.0)],
    [vec3(-3.0, 1.0, -3.0), vec3(2.0, 2.0, 2.0)],
    [vec3(3.5, 1.5, -5.0), vec3(2.0, 3.0, 2.0)],
    [vec3(0.0, 2.5, -11.0), vec3(14.0, 5.0, 1.0)],
];

pub fn create_colliders() -> [Collider; 4] {
    BOXES.map(|[center, size]| Collider::new(Shape::Box { size }, center))
}

pub struct Level {
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
}

impl Level {
    pub fn new(device: &wgpu::Device, format: TargetFormat, runtime: &Runtime) -> Self {
        let source =
            wgpu::ShaderSource::Wgsl([Runtime::LIGHTS_WGSL, include_str!("level.wgsl")].concat().into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("level"), source });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("level"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: format.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.color.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("level"),
            size: 192,
            usage,
            mapped_at_creation: false,
        });
        let entries = [(0, &uniform), (1, runtime.lights())]
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("level"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        Self { pipeline, uniform, bind_group }
    }

    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        world_to_clip: Mat4,
        target: Target<'_>,
    ) {
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&world_to_clip));
        queue.write_buffer(
            &self.uniform,
            64,
            bytemuck::cast_slice(&BOXES.map(|bounds| bounds.map(|vector| vector.extend(0.0)))),
        );
        let store = wgpu::StoreOp::Store;
        let clear_to_sky = wgpu::LoadOp::Clear(wgpu::Color { r: 0.004, g: 0.006, b: 0.014, a: 1.0 });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: clear_to_sky, store },
            })],
            depth_stencil_attachment: target.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..14, 0..BOXES.len() as u32);
    }
}
