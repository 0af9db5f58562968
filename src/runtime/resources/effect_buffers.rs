//! Resolves the resources of a bind group to an effect's buffers and textures.

use wgpu::BindingResource;

use super::storage::Storage;
use super::uniforms::Uniforms;
use crate::program::abi::bindings::{BindGroup, Resource, TEXTURE_RESOURCES};
use crate::program::{KernelId, Program};
use crate::runtime::gpu;
use crate::runtime::pipelines::{EffectObjects, GpuContext};

/// Everything that an effect's bind groups are created from.
#[derive(Clone, Copy)]
pub struct EffectBuffers<'a> {
    pub context: &'a GpuContext,
    pub label: &'a str,
    pub program: &'a Program,
    pub objects: &'a EffectObjects,
    pub uniforms: &'a Uniforms,
    pub storage: &'a Storage,
}

impl EffectBuffers<'_> {
    /// Returns the buffer of `resource` for a kernel or, with `None`, for a built-in shader.
    fn find_buffer(&self, resource: Resource, kernel: Option<KernelId>) -> Option<&wgpu::Buffer> {
        let (uniforms, storage) = (self.uniforms, self.storage);
        let layer = kernel.and_then(|kernel| self.program.kernel_layer(kernel));
        Some(match resource {
            Resource::Effect => &uniforms.effect,
            Resource::Values => uniforms.values.get(&kernel?)?,
            Resource::Data => &uniforms.data,
            Resource::Layer => &uniforms.layers[layer.unwrap_or(self.program.layers.len())],
            Resource::Instances => &storage.instances,
            Resource::Metadata => &storage.metadata,
            Resource::Atomics => &storage.atomics,
            Resource::Particles => &storage.pools[layer?].particles,
            Resource::InstanceIndices => &storage.pools[layer?].instance_indices,
            Resource::Events => &storage.events,
            Resource::InteractionData => &storage.interaction_data,
            Resource::Scratch => &storage.scratch,
            Resource::NeighbourLists => &storage.neighbour_lists,
            Resource::DrawLists => &storage.draw_lists,
            _ => return None,
        })
    }

    /// Returns the label of an object of `kernel` or, with `None`, of the whole effect.
    pub fn format_label(&self, kernel: Option<KernelId>) -> String {
        kernel.map_or(self.label.into(), |kernel| self.program.format_kernel_label(self.label, kernel))
    }

    /// Creates a constant buffer that holds `items`, to pass to [`create_bind_group`](Self::create_bind_group).
    pub fn create_constants<T: bytemuck::NoUninit>(
        &self,
        kernel: Option<KernelId>,
        resource: Resource,
        items: &[T],
    ) -> (Resource, wgpu::Buffer) {
        let label = format!("{} {resource:?}", self.format_label(kernel));
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE;
        (resource, gpu::create_buffer_with(&self.context.device, &label, items, usage))
    }

    /// Creates a bind group of the effect's resources and of the `extra` buffers.
    pub fn create_bind_group(
        &self,
        group: BindGroup,
        kernel: Option<KernelId>,
        extra: &[(Resource, wgpu::Buffer)],
    ) -> wgpu::BindGroup {
        self.context.create_bind_group(&self.format_label(kernel), group, |resource| {
            let extra = extra.iter().find(|(key, _)| *key == resource).map(|(_, buffer)| buffer);
            if let Some(buffer) = extra.or_else(|| self.find_buffer(resource, kernel)) {
                return Some(buffer.as_entire_binding());
            }
            let Some(KernelId::Renderer(renderer)) = kernel else { return None };
            let index = TEXTURE_RESOURCES.iter().position(|&texture| texture == resource)?;
            self.objects.find_texture(renderer, index).map(BindingResource::TextureView)
        })
    }
}
