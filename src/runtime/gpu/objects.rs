//! Creates labelled buffers, textures, samplers, bind groups and shader modules.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferBindingType, BufferUsages, ShaderStages};

use crate::program::abi::bindings::BindingKind;

pub const STORAGE: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);
pub const UNIFORM: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

/// The size of the largest element type of any binding.
const MIN_BUFFER_SIZE: u64 = 16;

/// Converts an offset or a length from words to bytes.
pub fn words_to_bytes(word_count: u32) -> u64 {
    4 * u64::from(word_count)
}

/// Converts an offset or a length from vectors to bytes.
pub fn vectors_to_bytes(vector_count: u32) -> u64 {
    16 * u64::from(vector_count)
}

/// Creates a zeroed buffer that is large enough to bind even if `size` is 0.
pub fn create_buffer(device: &wgpu::Device, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let (label, size) = (Some(label), size.max(MIN_BUFFER_SIZE));
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

/// Creates a zeroed uniform buffer for one `T`.
pub fn create_uniform_buffer<T>(device: &wgpu::Device, label: &str) -> wgpu::Buffer {
    create_buffer(device, label, size_of::<T>().next_multiple_of(16) as u64, UNIFORM)
}

/// Creates a buffer that contains `items`, padded to whole vectors.
pub fn create_buffer_with<T: bytemuck::NoUninit>(
    device: &wgpu::Device,
    label: &str,
    items: &[T],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let mut contents = std::borrow::Cow::Borrowed(bytemuck::cast_slice(items));
    let size = contents.len().max(1).next_multiple_of(MIN_BUFFER_SIZE as usize);
    if size != contents.len() {
        contents.to_mut().resize(size, 0);
    }
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some(label),
        contents: &contents,
        usage,
    })
}

/// Describes a 2D texture with one mip level, one sample and `TEXTURE_BINDING` usage added to `usage`.
pub fn describe_texture(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// Creates the texture of [`describe_texture`], and returns a view of it.
pub fn create_texture_view(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&describe_texture(label, size, format, usage));
    texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
}

/// Returns the size of mip level 0 of the texture of `view`, in bytes.
pub fn compute_texture_bytes(view: &wgpu::TextureView) -> u64 {
    view.texture().format().theoretical_memory_footprint(view.texture().size())
}

pub fn create_linear_sampler(
    device: &wgpu::Device,
    label: &str,
    address_mode: wgpu::AddressMode,
) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

/// Creates a layout from pairs of binding number and kind. The vertex stage sees no writable buffer.
pub fn create_bind_group_layout(
    device: &wgpu::Device,
    label: &str,
    stages: ShaderStages,
    bindings: impl IntoIterator<Item = (u32, BindingKind)>,
) -> wgpu::BindGroupLayout {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let to_entry = |(binding, kind): (u32, BindingKind)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: match kind {
            BindingKind::ReadWrite(_) => stages - ShaderStages::VERTEX,
            _ => stages,
        },
        ty: match kind {
            BindingKind::Uniform(_) => buffer(BufferBindingType::Uniform),
            BindingKind::ReadOnly(_) => buffer(BufferBindingType::Storage { read_only: true }),
            BindingKind::ReadWrite(_) => buffer(BufferBindingType::Storage { read_only: false }),
            BindingKind::FilterableTexture => texture(wgpu::TextureSampleType::Float { filterable: true }),
            BindingKind::UnfilterableTexture => texture(wgpu::TextureSampleType::Float { filterable: false }),
            BindingKind::IntegerTexture => texture(wgpu::TextureSampleType::Uint),
            BindingKind::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        },
        count: None,
    };
    let entries: Vec<_> = bindings.into_iter().map(to_entry).collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

/// Creates a bind group from pairs of binding number and resource.
pub fn create_bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

pub fn create_shader_module(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// Submits the commands that `record` records.
pub fn submit(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    record: impl FnOnce(&mut wgpu::CommandEncoder),
) -> wgpu::SubmissionIndex {
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
    record(&mut encoder);
    queue.submit([encoder.finish()])
}
