//! One program with its pipelines, buffers and bindings on a device.

use std::sync::Arc;

use super::effect_bindings::EffectBindings;
use crate::capacity::RequiredCapacity;
use crate::program::abi::{LayerParams, WORKGROUP_SIZE};
use crate::program::{Program, Renderer};
use crate::runtime::error::Error;
use crate::runtime::gpu::{self, ComputePass, TransferStage};
use crate::runtime::memory::{Capacities, compute_texture_bytes};
use crate::runtime::pipelines::{EffectObjects, GpuContext};
use crate::runtime::resources::{EffectBuffers, Storage, Uniforms, compute_layer_params};

pub struct GpuEffect {
    pub context: Arc<GpuContext>,
    pub label: String,
    pub program: Arc<Program>,
    pub objects: EffectObjects,
    pub storage: Storage,
    pub bindings: EffectBindings,
    pub(super) uniforms: Uniforms,
    /// The capacity that its instances required in the last step.
    pub(super) required: RequiredCapacity,
    /// Whether a step has written the active ranges in `storage`.
    pub(super) has_active_ranges: bool,
    /// What the layers' uniforms hold.
    layer_params: Vec<LayerParams>,
    /// Whether `storage` holds the directories of its layout.
    has_directories: bool,
}

/// Returns true if the bind groups and the sort passes of `old` are valid for `new`.
fn has_same_bindings(old: &Renderer, new: &Renderer) -> bool {
    old.primitive == new.primitive
        && old.textures.iter().map(Arc::as_ptr).eq(new.textures.iter().map(Arc::as_ptr))
}

impl GpuEffect {
    pub fn new(
        context: Arc<GpuContext>,
        label: String,
        program: Arc<Program>,
        objects: EffectObjects,
    ) -> Result<Self, Error> {
        let device = &context.device;
        let (uniforms, storage, bindings) = gpu::capture_errors(device, || {
            let uniforms = Uniforms::new(device, &label, &program);
            let storage = Storage::new(device, &label, &program, &Capacities::minimal(&program), None);
            let buffers = EffectBuffers {
                context: &context,
                label: &label,
                program: &program,
                objects: &objects,
                uniforms: &uniforms,
                storage: &storage,
            };
            let bindings = EffectBindings::new(buffers);
            (uniforms, storage, bindings)
        })?;
        Ok(Self {
            required: RequiredCapacity::zero(&program),
            layer_params: vec![LayerParams::default(); uniforms.layers.len()],
            has_active_ranges: false,
            has_directories: false,
            context,
            label,
            program,
            objects,
            storage,
            bindings,
            uniforms,
        })
    }

    pub fn buffers(&self) -> EffectBuffers<'_> {
        let Self { context, label, program, objects, uniforms, storage, .. } = self;
        EffectBuffers { context, label, program, objects, uniforms, storage }
    }

    /// Returns the maximum number of live particles of `layer` in the last step.
    pub fn max_alive(&self, layer: usize) -> u32 {
        self.layer_params[layer].max_alive
    }

    pub fn slot_count(&self, layer: usize) -> u32 {
        self.storage.capacities().layers[layer].slots
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.storage.gpu_bytes() + self.uniforms.gpu_bytes() + compute_texture_bytes(&self.program)
    }

    /// Returns the offset in `metadata` of the `ActiveRange` of `layer`, in bytes, if it is valid.
    pub fn find_active_range(&self, layer: usize) -> Option<u64> {
        self.storage.layout.layers[layer]
            .active_range
            .filter(|_| self.has_active_ranges)
            .map(gpu::words_to_bytes)
    }

    /// Dispatches a thread for each slot of `layer`.
    pub fn dispatch_for_slots(
        &self,
        pass: &mut ComputePass<'_>,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
        layer: usize,
    ) {
        pass.dispatch_threads(pipeline, groups, self.slot_count(layer), WORKGROUP_SIZE);
    }

    /// Dispatches a thread for each slot of `layer` that the last step can have used.
    pub fn dispatch_for_active_slots(
        &self,
        pass: &mut ComputePass<'_>,
        pipeline: &wgpu::ComputePipeline,
        groups: &[&wgpu::BindGroup],
        layer: usize,
    ) {
        match self.find_active_range(layer) {
            Some(offset) => pass.dispatch_indirect(pipeline, groups, &self.storage.metadata, offset),
            None => self.dispatch_for_slots(pass, pipeline, groups, layer),
        }
    }

    /// Switches to new, empty storage, and returns the previous one. Nothing changes if that fails.
    pub(super) fn replace_storage(&mut self, capacities: &Capacities) -> Result<Storage, Error> {
        let storage;
        (self.bindings, storage) = gpu::capture_errors(&self.context.device, || {
            let storage = Storage::new(
                &self.context.device,
                &self.label,
                &self.program,
                capacities,
                Some(&self.storage),
            );
            (EffectBindings::new(EffectBuffers { storage: &storage, ..self.buffers() }), storage)
        })?;
        log::debug!("{}: its buffers now take {} bytes", self.label, storage.gpu_bytes());
        (self.has_active_ranges, self.has_directories) = (false, false);
        Ok(std::mem::replace(&mut self.storage, storage))
    }

    /// Switches to a program that has the same code. Returns the previous storage if that was replaced.
    pub(super) fn update_constants(
        &mut self,
        program: Arc<Program>,
        objects: EffectObjects,
    ) -> Result<Option<Storage>, Error> {
        let old_program = std::mem::replace(&mut self.program, program);
        let old_objects = std::mem::replace(&mut self.objects, objects);
        // The size of neighbour lists depends on the kernel radius.
        let has_same_layout = old_program.fluid_groups == self.program.fluid_groups;
        let previous = match (!has_same_layout)
            .then(|| self.replace_storage(&self.storage.capacities().clone()))
            .transpose()
        {
            Ok(previous) => previous,
            Err(error) => {
                (self.program, self.objects) = (old_program, old_objects);
                return Err(error);
            }
        };
        self.uniforms.write_values(&self.context.queue, &old_program, &self.program);
        let has_same_data = old_program.has_same_data(&self.program);
        if !has_same_data {
            self.uniforms.replace_data(&self.context.device, &self.label, &self.program);
        }
        if !has_same_data
            || !old_program
                .renderers
                .iter()
                .zip(&self.program.renderers)
                .all(|(old, new)| has_same_bindings(old, new))
        {
            self.bindings = EffectBindings::new(self.buffers());
        }
        Ok(previous)
    }

    /// Uploads the directories and the layer uniforms that have changed.
    pub(super) fn upload_layout(&mut self, transfers: &mut TransferStage<'_>) {
        if !std::mem::replace(&mut self.has_directories, true) {
            transfers.upload(&self.storage.metadata, 0, &self.storage.layout.encode_directories());
        }
        let params = compute_layer_params(&self.program, &self.storage.layout, &self.required);
        for ((uploaded, params), buffer) in
            self.layer_params.iter_mut().zip(params).zip(&self.uniforms.layers)
        {
            if std::mem::replace(uploaded, params) != params {
                transfers.upload(buffer, 0, &[params]);
            }
        }
    }
}
