//! The device, and the objects on it that every effect uses.

use std::collections::HashMap;

use wgpu::{BindingResource, ShaderStages};

use super::cache::ObjectCache;
use crate::program::abi::bindings::{BindGroup, Resource, Stages};
use crate::program::abi::{INDICES_PER_QUAD, PointLights, QUADS_PER_INSTANCE};
use crate::runtime::gpu;

/// The corners of the two triangles of a quad.
const QUAD_CORNERS: [u32; INDICES_PER_QUAD as usize] = [0, 1, 2, 2, 1, 3];

pub struct GpuContext {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Counts the devices that the runtime has had before this one.
    pub generation: u32,
    pub backend: wgpu::Backend,
    /// The size of the largest storage buffer binding, in bytes.
    pub max_buffer_size: u64,
    pub sampler: wgpu::Sampler,
    /// A texture of one texel, for bindings that a shader does not read.
    pub placeholder_texture: wgpu::TextureView,
    /// Zeros, for the uniforms of a view that a shader does not read.
    pub placeholder_uniform: wgpu::Buffer,
    /// The indices of `QUADS_PER_INSTANCE` quads.
    pub quad_indices: wgpu::Buffer,
    pub cache: ObjectCache,
}

impl GpuContext {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, generation: u32) -> Self {
        let create_layout = |group: BindGroup| {
            let stages = match group.stages() {
                Stages::Compute => ShaderStages::COMPUTE,
                Stages::Render => ShaderStages::VERTEX_FRAGMENT,
                Stages::All => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
            };
            let bindings =
                group.bindings().into_iter().map(|binding| (binding.resource as u32, binding.kind));
            (group, gpu::create_bind_group_layout(device, &format!("faisca {group:?}"), stages, bindings))
        };
        let quad_indices: Vec<u32> =
            (0..QUADS_PER_INSTANCE).flat_map(|quad| QUAD_CORNERS.map(|corner| 4 * quad + corner)).collect();
        let limits = device.limits();
        Self {
            device: device.clone(),
            queue: queue.clone(),
            generation,
            backend: device.adapter_info().backend,
            max_buffer_size: limits
                .max_storage_buffer_binding_size
                .min(limits.max_buffer_size)
                .min(u32::MAX.into()),
            sampler: gpu::create_linear_sampler(device, "faisca sampler", wgpu::AddressMode::Repeat),
            placeholder_texture: gpu::create_texture_view(
                device,
                "faisca placeholder",
                [1, 1],
                wgpu::TextureFormat::R8Unorm,
                wgpu::TextureUsages::empty(),
            ),
            placeholder_uniform: gpu::create_uniform_buffer::<PointLights>(device, "faisca placeholder"),
            quad_indices: gpu::create_buffer_with(
                device,
                "faisca quad indices",
                &quad_indices,
                wgpu::BufferUsages::INDEX,
            ),
            cache: ObjectCache::new(device, queue, HashMap::from(BindGroup::ALL.map(create_layout))),
        }
    }

    /// Creates a bind group, asking `resolve` for each of its resources. If that returns `None`, a sampler
    /// binding gets the shared sampler and a texture binding the placeholder.
    pub fn create_bind_group<'a>(
        &'a self,
        label: &str,
        group: BindGroup,
        resolve: impl Fn(Resource) -> Option<BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let resources = group.bindings().into_iter().map(|binding| {
            let resource = resolve(binding.resource).unwrap_or(match binding.resource {
                Resource::Sampler => BindingResource::Sampler(&self.sampler),
                _ => BindingResource::TextureView(&self.placeholder_texture),
            });
            (binding.resource as u32, resource)
        });
        gpu::create_bind_group(
            &self.device,
            &format!("{label} {group:?}"),
            self.cache.layout(group),
            resources,
        )
    }

    pub fn submit(
        &self,
        label: &str,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> wgpu::SubmissionIndex {
        gpu::submit(&self.device, &self.queue, label, record)
    }
}
