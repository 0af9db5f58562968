//! Reads particles back, for tools and tests.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use glam::{Vec3, Vec4};

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{InspectParams, InspectedParticle, WORKGROUP_SIZE};
use crate::program::{ENDLESS, KernelId};
use crate::runtime::error::Error;
use crate::runtime::gpu::{self, ComputePass, Readback, lock};
use crate::runtime::pipelines::{CompileJob, CompileQueue, EffectObjects, ObjectKey, RetainedObjects};
use crate::runtime::simulation::GpuEffect;

const SLOTS_PER_READBACK: u32 = 1 << 20;
const SAMPLED_SLOTS: u32 = 4096;

/// A live particle at the end of the last step: in world space, after the over-life nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// The row of its instance or, in a spawned sub-system, of its sub-system instance. Each instance takes
    /// the lowest free row.
    pub instance: u32,
    /// Its birth number in its instance or, for a child, a hash of its ancestry.
    pub id: u32,
    pub age: f32,
    /// `None` if it is endless.
    pub lifetime: Option<f32>,
    pub position: Vec3,
    pub velocity: Vec3,
    pub color: Vec4,
    pub size: f32,
    /// In degrees: about X, then Y, then Z.
    pub rotation: Vec3,
    /// Multiplies the size along each axis.
    pub scale: Vec3,
}

/// A readback of some of a layer's particles.
pub struct PendingParticles(Readback);

impl PendingParticles {
    /// Returns the particles, once, as soon as they have arrived.
    pub fn poll(&self) -> Option<Result<Vec<Particle>, Error>> {
        Some(self.0.poll()?.map(|slots| sort_particles(decode_particles(slots).collect())))
    }
}

enum InspectPipeline {
    Compiling(Arc<CompileJob<EffectObjects>>),
    Compiled(Result<EffectObjects, Error>),
}

/// The inspect pipelines of one effect, by layer. They are compiled on first use.
#[derive(Default)]
pub struct ParticleInspector(Mutex<HashMap<usize, InspectPipeline>>);

fn get_pipeline_key(layer: usize) -> ObjectKey {
    ObjectKey::Compute(Some(KernelId::Inspect(layer)), ComputeEntry::Inspect)
}

impl ParticleInspector {
    /// Blocks, and returns the live particles of each layer that has particles.
    pub fn read_all(&self, effect: &GpuEffect) -> Result<Vec<Vec<Particle>>, Error> {
        let read_layer = |layer: usize| {
            let objects = EffectObjects::create(
                &effect.context.cache,
                &effect.label,
                &effect.program,
                [get_pipeline_key(layer)],
            )?;
            let mut particles = Vec::new();
            for first in (0..effect.slot_count(layer)).step_by(SLOTS_PER_READBACK as usize) {
                particles.extend(decode_particles(
                    read_slots(effect, &objects, layer, first..first + SLOTS_PER_READBACK).wait()?,
                ));
            }
            lock(&self.0).insert(layer, InspectPipeline::Compiled(Ok(objects)));
            Ok(sort_particles(particles))
        };
        (0..effect.program.layers.len())
            .filter(|&layer| effect.program.layers[layer].subsystem_table().is_none())
            .map(read_layer)
            .collect()
    }

    /// Starts a readback of the first slots of `layer`. Returns `None` while its pipeline is in `queue`.
    pub fn sample(&self, effect: &GpuEffect, layer: usize, queue: &CompileQueue) -> Option<PendingParticles> {
        if effect.program.layers.get(layer)?.subsystem_table().is_some() {
            return None;
        }
        let mut pipelines = lock(&self.0);
        let pipeline = pipelines.entry(layer).or_insert_with(|| {
            let (program, keys) = (effect.program.clone(), vec![get_pipeline_key(layer)]);
            InspectPipeline::Compiling(CompileJob::start(
                queue,
                &effect.context,
                &effect.label,
                program,
                keys,
                RetainedObjects::default(),
                Ok,
            ))
        });
        if let InspectPipeline::Compiling(job) = pipeline {
            *pipeline = InspectPipeline::Compiled(job.poll()?);
        }
        let InspectPipeline::Compiled(Ok(objects)) = pipeline else { return None };
        Some(PendingParticles(read_slots(effect, objects, layer, 0..SAMPLED_SLOTS)))
    }
}

/// Starts a readback of those of `slots` that `layer` has.
fn read_slots(effect: &GpuEffect, objects: &EffectObjects, layer: usize, slots: Range<u32>) -> Readback {
    let (buffers, device, kernel) = (effect.buffers(), &effect.context.device, KernelId::Inspect(layer));
    let label = buffers.format_label(Some(kernel)) + " inspected particles";
    let slot_count = slots.end.min(effect.slot_count(layer)) - slots.start;
    let size = u64::from(slot_count) * size_of::<InspectedParticle>() as u64;
    let output = gpu::create_buffer(device, &label, size, gpu::STORAGE);
    let extra = [
        buffers.create_constants(Some(kernel), Resource::Values, &effect.program.kernel(kernel).values),
        buffers.create_constants(
            Some(kernel),
            Resource::Inspect,
            &[InspectParams { first_slot: slots.start }],
        ),
        (Resource::InspectedParticles, output.clone()),
    ];
    let group = buffers.create_bind_group(BindGroup::Inspect, Some(kernel), &extra);
    Readback::submit(device, &effect.context.queue, &label, size, |encoder, destination| {
        let pipeline = objects.kernel(kernel, ComputeEntry::Inspect);
        ComputePass::new(encoder, &label).dispatch_threads(pipeline, &[&group], slot_count, WORKGROUP_SIZE);
        encoder.copy_buffer_to_buffer(&output, 0, destination, 0, size);
    })
}

fn decode_particles(slots: Vec<InspectedParticle>) -> impl Iterator<Item = Particle> {
    slots.into_iter().filter(|slot| slot.is_alive != 0).map(|slot| Particle {
        instance: slot.row,
        id: slot.id,
        age: slot.age,
        lifetime: Some(slot.lifetime).filter(|&lifetime| lifetime < ENDLESS),
        position: slot.position,
        velocity: slot.velocity,
        color: slot.color,
        size: slot.size,
        rotation: slot.rotation,
        scale: slot.scale,
    })
}

fn sort_particles(mut particles: Vec<Particle>) -> Vec<Particle> {
    // The ids of children are hashes, which can collide.
    particles.sort_by_key(|particle| {
        (particle.instance, particle.id, particle.position.to_array().map(f32::to_bits))
    });
    particles
}
