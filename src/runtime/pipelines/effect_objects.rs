//! The pipelines, textures and index buffers that one program needs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cache::{
    Cached, LIQUID_DEPTH_FORMAT, LIQUID_FRONT_FORMAT, LIQUID_SMOOTHED_FORMAT, LIQUID_THICKNESS_FORMAT,
    ObjectCache, RenderPipelineKey, ShaderSource,
};
use crate::program::abi::entry_points::{ComputeEntry, EntryPoint, RenderEntry};
use crate::program::{Blend, KernelId, PrimitiveKind, Program, Renderer, Sorting};
use crate::runtime::error::Error;
use crate::runtime::types::TargetFormat;

/// Identifies one GPU object of a program. A kernel is given for entry points that contain effect code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKey {
    Compute(Option<KernelId>, ComputeEntry),
    Render(Option<KernelId>, RenderEntry, TargetFormat),
    Texture { renderer: usize, index: usize },
    IndexBuffer { renderer: usize },
}

#[derive(Clone)]
pub enum Object {
    Compute(Arc<Cached<wgpu::ComputePipeline>>),
    Render(Arc<Cached<wgpu::RenderPipeline>>),
    Texture(Arc<Cached<wgpu::TextureView>>),
    IndexBuffer(Arc<Cached<wgpu::Buffer>>),
}

/// The objects of one program.
#[derive(Clone, Default)]
pub struct EffectObjects(HashMap<ObjectKey, Object>);

impl ObjectKey {
    /// Returns the key of a pipeline that draws a liquid's intermediate textures.
    pub fn for_liquid_pass(renderer: usize, entry: RenderEntry) -> Self {
        let kernel = Some(KernelId::Renderer(renderer));
        match entry {
            RenderEntry::DropletFront => Self::Render(
                kernel,
                entry,
                TargetFormat::new(LIQUID_FRONT_FORMAT).with_depth(LIQUID_DEPTH_FORMAT),
            ),
            RenderEntry::DropletThickness => {
                Self::Render(kernel, entry, TargetFormat::new(LIQUID_THICKNESS_FORMAT))
            }
            _ => Self::Render(None, entry, TargetFormat::new(LIQUID_SMOOTHED_FORMAT)),
        }
    }

    /// Returns the key of the pipeline that draws a liquid's surface on a target of `format`.
    pub fn for_liquid_surface(format: TargetFormat) -> Self {
        let entry =
            if format.depth.is_some() { RenderEntry::ShadeLiquidWithDepth } else { RenderEntry::ShadeLiquid };
        Self::Render(None, entry, format)
    }

    /// Creates the object, or finds it in `cache`. Returns `None` for an optional object that the device
    /// does not support.
    pub(super) fn create(
        self,
        cache: &ObjectCache,
        effect_label: &str,
        program: &Program,
    ) -> Result<Option<Object>, Error> {
        let format_label = |kernel: Option<KernelId>| {
            program.format_kernel_label(effect_label, kernel.unwrap_or(KernelId::Schedule))
        };
        let find_source = |kernel: Option<KernelId>, entry: EntryPoint| match (entry.module, kernel) {
            (Some(module), _) => ShaderSource::Builtin(module),
            (None, Some(id)) => {
                ShaderSource::Effect(program.kernel_kind(id), program.kernel(id).code.clone())
            }
            (None, None) => unreachable!("the entry point {} needs a kernel", entry.name),
        };
        Ok(Some(match self {
            Self::Compute(kernel, entry) => Object::Compute(cache.get_compute_pipeline(
                &format_label(kernel),
                find_source(kernel, entry.describe()),
                entry,
            )?),
            Self::Render(kernel, entry, format) => {
                let is_opaque = entry == RenderEntry::Shade
                    && matches!(kernel, Some(KernelId::Renderer(index)) if program.renderers[index].blend == Blend::Opaque);
                let key = RenderPipelineKey {
                    source: find_source(kernel, entry.describe()),
                    entry,
                    format,
                    is_opaque,
                };
                match cache.get_render_pipeline(&format_label(kernel), key) {
                    // Some devices cannot write a storage buffer from a fragment shader.
                    Err(error) if entry == RenderEntry::ResolveSplats => {
                        log::info!(
                            "{effect_label}: small sprites are drawn as quads, because splats are unavailable: {error}"
                        );
                        return Ok(None);
                    }
                    result => Object::Render(result?),
                }
            }
            Self::Texture { renderer, index } => {
                let label = format!("{} texture {index}", format_label(Some(KernelId::Renderer(renderer))));
                Object::Texture(cache.get_texture(&label, &program.renderers[renderer].textures[index])?)
            }
            Self::IndexBuffer { renderer } => {
                let PrimitiveKind::Models { indices } = &program.renderers[renderer].primitive else {
                    return Ok(None);
                };
                let label = format!("{} indices", format_label(Some(KernelId::Renderer(renderer))));
                Object::IndexBuffer(cache.get_index_buffer(&label, indices)?)
            }
        }))
    }
}

fn list_builtin_keys(entries: &[ComputeEntry]) -> impl Iterator<Item = ObjectKey> {
    entries.iter().map(|&entry| ObjectKey::Compute(None, entry))
}

fn list_simulation_keys(program: &Program, keys: &mut Vec<ObjectKey>) {
    use ComputeEntry::*;
    for (index, table) in program.tables.iter().enumerate() {
        let kernel = Some(program.schedule_kernel_id(index));
        keys.push(ObjectKey::Compute(kernel, Schedule));
        keys.extend(table.has_listeners.then_some(ObjectKey::Compute(kernel, DispatchNamedEvents)));
    }
    for (index, layer) in
        program.layers.iter().enumerate().filter(|(_, layer)| layer.subsystem_table().is_none())
    {
        let kernel = Some(KernelId::Step(index));
        let (reads_neighbours, is_in_fluid) =
            (layer.queries.reads_neighbours(), program.find_fluid_group(index).is_some());
        keys.push(ObjectKey::Compute(kernel, Step));
        keys.extend(reads_neighbours.then_some(ObjectKey::Compute(kernel, WriteGridInput)));
        if reads_neighbours || is_in_fluid {
            keys.extend(list_builtin_keys(&[CountBuckets, AllocateBuckets, ScatterToBuckets, OrderBuckets]));
        }
        if is_in_fluid {
            keys.push(ObjectKey::Compute(kernel, PrepareFluidRound));
            keys.extend(list_builtin_keys(&[
                FindNeighbours,
                ComputeDensity,
                ComputePressure,
                IntegrateFluid,
                ApplyBodyImpulses,
            ]));
        }
    }
    keys.extend(list_builtin_keys(&[
        CountMaskBits,
        ComputePrefixSums,
        FindActiveRange,
        CountAlive,
        CountOccupancy,
        ShiftOrigin,
    ]));
    keys.extend((!program.event_queues.is_empty()).then_some(ObjectKey::Compute(None, OrderEvents)));
}

fn list_renderer_keys(
    index: usize,
    renderer: &Renderer,
    formats: &[TargetFormat],
    keys: &mut Vec<ObjectKey>,
) {
    use ComputeEntry::*;
    let kernel = Some(KernelId::Renderer(index));
    keys.extend(
        (0..renderer.textures.len()).map(|texture| ObjectKey::Texture { renderer: index, index: texture }),
    );
    keys.push(ObjectKey::IndexBuffer { renderer: index });
    // With no view, only lights have an effect.
    if formats.is_empty() && !renderer.is_light() {
        return;
    }
    if renderer.sorting != Sorting::EverySlot {
        keys.push(ObjectKey::Compute(kernel, if renderer.is_light() { ListLights } else { ListParticles }));
        keys.extend(list_builtin_keys(&[
            SortShortLists,
            CountDigits,
            SumDigitCounts,
            ScatterItems,
            FinishLists,
        ]));
    }
    if renderer.is_light() {
        return;
    }
    keys.push(ObjectKey::Compute(kernel, MeasureBounds));
    if renderer.is_liquid() {
        let entries = [RenderEntry::DropletFront, RenderEntry::DropletThickness, RenderEntry::SmoothLiquid];
        keys.extend(entries.map(|entry| ObjectKey::for_liquid_pass(index, entry)));
        keys.extend(formats.iter().copied().map(ObjectKey::for_liquid_surface));
    } else {
        keys.extend(formats.iter().map(|&format| ObjectKey::Render(kernel, RenderEntry::Shade, format)));
    }
    // A splat has no coverage for each sample.
    for &format in formats.iter().filter(|format| renderer.can_splat() && format.samples == 1) {
        keys.extend([ObjectKey::Compute(kernel, Splat), ObjectKey::Compute(None, ListLargeSprites)]);
        keys.push(ObjectKey::Render(None, RenderEntry::ResolveSplats, format));
    }
}

/// Returns the distinct objects that `program` needs to be simulated, and to be drawn on targets of `formats`.
pub fn list_object_keys(program: &Program, formats: &[TargetFormat]) -> Vec<ObjectKey> {
    let (mut keys, mut listed) = (Vec::new(), HashSet::new());
    list_simulation_keys(program, &mut keys);
    for (index, renderer) in program.renderers.iter().enumerate() {
        list_renderer_keys(index, renderer, formats, &mut keys);
    }
    keys.retain(|&key| listed.insert(key));
    keys
}

impl EffectObjects {
    /// Creates the objects of `keys` on this thread. Those that are in `cache` cost a lookup.
    pub fn create(
        cache: &ObjectCache,
        effect_label: &str,
        program: &Program,
        keys: impl IntoIterator<Item = ObjectKey>,
    ) -> Result<Self, Error> {
        let mut objects = Self::default();
        for key in keys {
            objects.insert(key, key.create(cache, effect_label, program)?);
        }
        Ok(objects)
    }

    pub(super) fn insert(&mut self, key: ObjectKey, object: Option<Object>) {
        self.0.extend(object.map(|object| (key, object)));
    }

    pub fn find_compute(
        &self,
        kernel: Option<KernelId>,
        entry: ComputeEntry,
    ) -> Option<&wgpu::ComputePipeline> {
        let Object::Compute(pipeline) = self.0.get(&ObjectKey::Compute(kernel, entry))? else { return None };
        Some(pipeline)
    }

    /// Returns a pipeline with effect code that [`list_object_keys`] has listed.
    pub fn kernel(&self, kernel: KernelId, entry: ComputeEntry) -> &wgpu::ComputePipeline {
        self.find_compute(Some(kernel), entry)
            .unwrap_or_else(|| panic!("{entry:?} of {kernel:?} has not been compiled"))
    }

    /// Returns a built-in pipeline that [`list_object_keys`] has listed.
    pub fn builtin(&self, entry: ComputeEntry) -> &wgpu::ComputePipeline {
        self.find_compute(None, entry).unwrap_or_else(|| panic!("{entry:?} has not been compiled"))
    }

    pub fn find_render(&self, key: ObjectKey) -> Option<&wgpu::RenderPipeline> {
        let Object::Render(pipeline) = self.0.get(&key)? else { return None };
        Some(pipeline)
    }

    pub fn find_texture(&self, renderer: usize, index: usize) -> Option<&wgpu::TextureView> {
        let Object::Texture(view) = self.0.get(&ObjectKey::Texture { renderer, index })? else { return None };
        Some(view)
    }

    pub fn find_index_buffer(&self, renderer: usize) -> Option<&wgpu::Buffer> {
        let Object::IndexBuffer(buffer) = self.0.get(&ObjectKey::IndexBuffer { renderer })? else {
            return None;
        };
        Some(buffer)
    }
}
