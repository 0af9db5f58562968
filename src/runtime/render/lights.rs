//! Collects the point lights of every effect and of the host into one buffer.

use std::mem::offset_of;

use super::draw_list::VisibleEffect;
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{MAX_LIGHTS, PointLight, PointLights};
use crate::program::{KernelId, PrimitiveKind};
use crate::runtime::error::Error;
use crate::runtime::gpu::{self, ComputePass, STORAGE, TransferStage, UNIFORM, words_to_bytes};
use crate::runtime::simulation::GpuEffect;
use crate::runtime::types::Light;

const MAX_HOST_LIGHTS: usize = 16;

pub struct LightBuffer {
    pub buffer: wgpu::Buffer,
    /// The `count` and `with_hosts` that `buffer` holds.
    uploaded_counts: [u32; 2],
    host_lights: Vec<PointLight>,
}

/// The lights that one renderer can give.
struct LightRequest<'a> {
    draw_lists: &'a wgpu::Buffer,
    /// The offset of its lights, the brightest first, in words.
    offset: u32,
    count: u32,
}

fn compute_light_offset(index: u32) -> u64 {
    (offset_of!(PointLights, all) + size_of::<PointLight>() * index as usize) as u64
}

fn list_requests(visible: VisibleEffect<'_>) -> impl Iterator<Item = LightRequest<'_>> {
    visible.list_renderers().filter_map(move |(index, renderer)| {
        let PrimitiveKind::Lights { max_count } = renderer.primitive else { return None };
        let storage = &visible.effect.storage;
        Some(LightRequest {
            draw_lists: &storage.draw_lists,
            offset: storage.layout.renderers[index].draw_list?.lights,
            count: max_count
                .saturating_mul(visible.instances.alive_count())
                .min(visible.effect.max_alive(renderer.layer)),
        })
    })
}

/// Sorts the particles of each light renderer of `effect` by brightness.
pub fn record_light_lists(effect: &GpuEffect, pass: &mut ComputePass<'_>) {
    for (index, renderer) in
        effect.program.renderers.iter().enumerate().filter(|(_, renderer)| renderer.is_light())
    {
        let pipeline = effect.objects.kernel(KernelId::Renderer(index), ComputeEntry::ListLights);
        effect.dispatch_for_slots(
            pass,
            pipeline,
            &[&effect.bindings.groups.renderers[index].list_particles],
            renderer.layer,
        );
    }
    effect.bindings.light_sorter.record(pass, &effect.objects);
}

impl LightBuffer {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer =
            gpu::create_buffer(device, "faisca lights", size_of::<PointLights>() as u64, STORAGE | UNIFORM);
        Self { buffer, uploaded_counts: [0; 2], host_lights: Vec::new() }
    }

    pub fn set_host_lights(&mut self, lights: &[Light]) -> Result<(), Error> {
        if lights.len() > MAX_HOST_LIGHTS {
            return Err(Error::TooMany { what: "lights", limit: MAX_HOST_LIGHTS });
        }
        self.host_lights.clear();
        self.host_lights.extend(lights.iter().map(|&Light { position, range, color, radius }| PointLight {
            position,
            range,
            color,
            radius,
        }));
        Ok(())
    }

    /// Fills the buffer by `transfers`, which must follow the [`record_light_lists`] of `effects`.
    pub fn prepare<'a>(
        &mut self,
        effects: impl Iterator<Item = VisibleEffect<'a>>,
        transfers: &mut TransferStage<'_>,
    ) {
        let requests: Vec<_> = effects.flat_map(list_requests).collect();
        let capacity = MAX_LIGHTS - self.host_lights.len() as u32;
        // The largest limit for each renderer with which all of them fit.
        let fits =
            |&limit: &u32| requests.iter().map(|request| request.count.min(limit)).sum::<u32>() <= capacity;
        let limit = (1..=MAX_LIGHTS).rev().find(fits).unwrap_or(1);
        let mut total = 0;
        for request in &requests {
            let count = request.count.min(limit).min(capacity - total);
            let size = size_of::<PointLight>() as u64 * u64::from(count);
            transfers.copy(
                request.draw_lists,
                words_to_bytes(request.offset),
                &self.buffer,
                compute_light_offset(total),
                size,
            );
            total += count;
        }
        let counts = [total, total + self.host_lights.len() as u32];
        if std::mem::replace(&mut self.uploaded_counts, counts) != counts {
            transfers.upload(&self.buffer, offset_of!(PointLights, count) as u64, &counts);
        }
        transfers.upload(&self.buffer, compute_light_offset(total), &self.host_lights);
    }
}
