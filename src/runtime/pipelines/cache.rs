//! Creates each distinct shader module, pipeline, texture and index buffer once. An object has the label of
//! the first effect that needs it.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use wgpu::util::DeviceExt;
use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use super::weak_cache::WeakCache;
use crate::linker;
use crate::program::abi::bindings::BindGroup;
use crate::program::abi::entry_points::{BuiltinModule, ComputeEntry, EntryPoint, RenderEntry};
use crate::program::{Encoding, KernelKind, RenderKind, Texture};
use crate::runtime::error::Error;
use crate::runtime::gpu::{self, RenderOutput};
use crate::runtime::types::TargetFormat;

/// The formats of a liquid's intermediate textures.
pub const LIQUID_FRONT_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
pub const LIQUID_DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const LIQUID_THICKNESS_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Holds the bits of floats, because OpenGL can refuse to render to 32-bit floats.
pub const LIQUID_SMOOTHED_FORMAT: TextureFormat = TextureFormat::Rg32Uint;

/// The input of the linker.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ShaderSource {
    Builtin(BuiltinModule),
    Effect(KernelKind, Arc<str>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RenderPipelineKey {
    pub source: ShaderSource,
    pub entry: RenderEntry,
    pub format: TargetFormat,
    /// Whether it writes depth instead of blending. Only `RenderEntry::Shade` can be opaque.
    pub is_opaque: bool,
}

/// A GPU object that keeps its source alive. That saves parsing a module again for its other entry points,
/// and keeps the address of an asset unique while it is a cache key.
pub struct Cached<T> {
    object: T,
    _source: Arc<dyn Send + Sync>,
}

impl<T> Deref for Cached<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.object
    }
}

pub struct ObjectCache {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: HashMap<BindGroup, wgpu::BindGroupLayout>,
    created_count: AtomicU64,
    modules: WeakCache<ShaderSource, wgpu::ShaderModule>,
    compute_pipelines: WeakCache<(ShaderSource, ComputeEntry), Cached<wgpu::ComputePipeline>>,
    render_pipelines: WeakCache<RenderPipelineKey, Cached<wgpu::RenderPipeline>>,
    /// By the address of the asset.
    textures: WeakCache<usize, Cached<wgpu::TextureView>>,
    index_buffers: WeakCache<usize, Cached<wgpu::Buffer>>,
}

impl RenderPipelineKey {
    fn describe_output(&self) -> RenderOutput {
        let (format, over) = (self.format, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
        let mut output = match self.entry {
            RenderEntry::Shade if self.is_opaque => RenderOutput::new(format, None, true),
            RenderEntry::Shade | RenderEntry::CountOverdraw => RenderOutput::new(format, over, false),
            RenderEntry::DropletFront | RenderEntry::SmoothLiquid => RenderOutput::new(format, None, true),
            RenderEntry::DropletThickness => {
                RenderOutput::new(format, Some(BlendState { color: add, alpha: add }), false)
            }
            RenderEntry::ShadeLiquid | RenderEntry::ShadeLiquidWithDepth => {
                RenderOutput::new(format, over, true)
            }
            RenderEntry::ResolveSplats => {
                RenderOutput::new(TargetFormat { depth: None, ..format }, over, false)
            }
        };
        if let ShaderSource::Effect(
            KernelKind::Render(RenderKind::Trail | RenderKind::Ribbon | RenderKind::Beam),
            _,
        ) = self.source
        {
            output.topology = wgpu::PrimitiveTopology::TriangleStrip;
        }
        output
    }
}

impl ObjectCache {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layouts: HashMap<BindGroup, wgpu::BindGroupLayout>,
    ) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            layouts,
            created_count: AtomicU64::default(),
            modules: WeakCache::default(),
            compute_pipelines: WeakCache::default(),
            render_pipelines: WeakCache::default(),
            textures: WeakCache::default(),
            index_buffers: WeakCache::default(),
        }
    }

    pub fn layout(&self, group: BindGroup) -> &wgpu::BindGroupLayout {
        &self.layouts[&group]
    }

    /// Returns the number of pipelines, textures and index buffers created so far.
    pub fn created_count(&self) -> u64 {
        self.created_count.load(Ordering::Relaxed)
    }

    fn create<T>(
        &self,
        source: Arc<dyn Send + Sync>,
        create: impl FnOnce() -> T,
    ) -> Result<Cached<T>, Error> {
        self.created_count.fetch_add(1, Ordering::Relaxed);
        Ok(Cached { object: gpu::capture_errors(&self.device, create)?, _source: source })
    }

    /// Creates a pipeline of `entry` by passing its label, module and bind group layouts to `create`.
    fn create_pipeline<T>(
        &self,
        label: &str,
        source: &ShaderSource,
        entry: EntryPoint,
        create: impl FnOnce(&str, &wgpu::ShaderModule, &[&wgpu::BindGroupLayout]) -> T,
    ) -> Result<Cached<T>, Error> {
        let label = match source {
            ShaderSource::Builtin(module) => &format!("faisca {module:?}"),
            ShaderSource::Effect(..) => label,
        };
        let module = self.modules.get_or_create(source.clone(), || {
            let wgsl = match source {
                ShaderSource::Builtin(module) => linker::link_builtin(*module),
                ShaderSource::Effect(kind, code) => linker::link(*kind, code),
            };
            gpu::capture_errors(&self.device, || gpu::create_shader_module(&self.device, label, &wgsl))
        })?;
        let layouts: Vec<_> = entry.bind_groups.iter().map(|&group| self.layout(group)).collect();
        let label = format!("{label} {}", entry.name);
        log::debug!("compiling {label}");
        self.create(module.clone(), || create(&label, &module, &layouts))
    }

    pub fn get_compute_pipeline(
        &self,
        label: &str,
        source: ShaderSource,
        entry: ComputeEntry,
    ) -> Result<Arc<Cached<wgpu::ComputePipeline>>, Error> {
        self.compute_pipelines.get_or_create((source.clone(), entry), || {
            self.create_pipeline(label, &source, entry.describe(), |label, module, layouts| {
                let name = linker::to_linked_name(entry.describe().name);
                gpu::create_compute_pipeline(&self.device, label, module, &name, layouts)
            })
        })
    }

    pub fn get_render_pipeline(
        &self,
        label: &str,
        key: RenderPipelineKey,
    ) -> Result<Arc<Cached<wgpu::RenderPipeline>>, Error> {
        self.render_pipelines.get_or_create(key.clone(), || {
            self.create_pipeline(label, &key.source, key.entry.describe(), |label, module, layouts| {
                let [vertex, fragment] =
                    [key.entry.vertex_name(), key.entry.describe().name].map(linker::to_linked_name);
                gpu::create_render_pipeline(
                    &self.device,
                    label,
                    module,
                    [&vertex, &fragment],
                    layouts,
                    key.describe_output(),
                )
            })
        })
    }

    pub fn get_index_buffer(
        &self,
        label: &str,
        indices: &Arc<[u32]>,
    ) -> Result<Arc<Cached<wgpu::Buffer>>, Error> {
        self.index_buffers.get_or_create(Arc::as_ptr(indices).addr(), || {
            self.create(Arc::new(indices.clone()), || {
                gpu::create_buffer_with(&self.device, label, indices, wgpu::BufferUsages::INDEX)
            })
        })
    }

    pub fn get_texture(
        &self,
        label: &str,
        texture: &Arc<Texture>,
    ) -> Result<Arc<Cached<wgpu::TextureView>>, Error> {
        let (size, limit) =
            (texture.width.max(texture.height), self.device.limits().max_texture_dimension_2d);
        if size > limit {
            return Err(Error::TextureTooLarge { size, limit });
        }
        let upload = || {
            let format = match texture.encoding {
                Encoding::Srgb => TextureFormat::Rgba8UnormSrgb,
                Encoding::Linear => TextureFormat::Rgba8Unorm,
                Encoding::Half => TextureFormat::Rgba16Float,
            };
            let descriptor = wgpu::TextureDescriptor {
                mip_level_count: texture.levels,
                ..gpu::describe_texture(
                    label,
                    [texture.width, texture.height],
                    format,
                    wgpu::TextureUsages::empty(),
                )
            };
            (self.device.create_texture_with_data(
                &self.queue,
                &descriptor,
                Default::default(),
                &texture.pixels,
            ))
            .create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
        };
        self.textures.get_or_create(Arc::as_ptr(texture).addr(), || self.create(texture.clone(), upload))
    }
}
