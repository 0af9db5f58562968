//! The bind groups of an effect's kernels.

use super::effect_buffers::EffectBuffers;
use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::{DrawParams, SlotMask};
use crate::program::{KernelId, PrimitiveKind, StripKind};

pub struct LayerBindGroups {
    pub step: wgpu::BindGroup,
    pub occupancy: wgpu::BindGroup,
}

pub struct RendererBindGroups {
    pub list_particles: wgpu::BindGroup,
    pub draw: wgpu::BindGroup,
    /// Also measures bounds.
    pub splat: wgpu::BindGroup,
    /// Draws the sprites that were too large to splat.
    pub draw_large_sprites: wgpu::BindGroup,
}

pub struct EffectBindGroups {
    /// For each instance table.
    pub schedules: Vec<wgpu::BindGroup>,
    pub layers: Vec<LayerBindGroups>,
    pub renderers: Vec<RendererBindGroups>,
}

impl RendererBindGroups {
    fn new(buffers: EffectBuffers<'_>, index: usize) -> Self {
        let (renderer, offsets) =
            (&buffers.program.renderers[index], &buffers.storage.layout.renderers[index]);
        let (kernel, list) = (Some(KernelId::Renderer(index)), offsets.draw_list.unwrap_or_default());
        let (segment_count, trail_steps) = match renderer.primitive {
            PrimitiveKind::Strips { kind: StripKind::Trail { history_steps }, segment_count } => {
                (segment_count, history_steps)
            }
            PrimitiveKind::Strips { segment_count, .. } => (segment_count, 0),
            _ => (0, 0),
        };
        let [all_slots, large_sprites] = [SlotMask::default(), offsets.large_sprites].map(|large_sprites| {
            let params = DrawParams {
                large_sprites,
                header: list.header,
                unsorted_items: list.items[0],
                sorted_items: list.sorted_items(renderer.sorting),
                records: list.records,
                strands: list.strands,
                lengths: list.lengths,
                segment_count,
                trail_steps,
            };
            [buffers.create_constants(kernel, Resource::Draw, &[params])]
        });
        Self {
            list_particles: buffers.create_bind_group(BindGroup::ListParticles, kernel, &all_slots),
            draw: buffers.create_bind_group(BindGroup::Draw, kernel, &all_slots),
            splat: buffers.create_bind_group(BindGroup::Splat, kernel, &large_sprites),
            draw_large_sprites: buffers.create_bind_group(BindGroup::Draw, kernel, &large_sprites),
        }
    }
}

impl EffectBindGroups {
    pub fn new(buffers: EffectBuffers<'_>) -> Self {
        let program = buffers.program;
        let create = |group: BindGroup, kernel: KernelId| buffers.create_bind_group(group, Some(kernel), &[]);
        let layers = (0..program.layers.len()).map(KernelId::Step).map(|kernel| LayerBindGroups {
            step: create(BindGroup::Step, kernel),
            occupancy: create(BindGroup::Occupancy, kernel),
        });
        Self {
            schedules: (0..program.tables.len())
                .map(|table| create(BindGroup::Schedule, program.schedule_kernel_id(table)))
                .collect(),
            layers: layers.collect(),
            renderers: (0..program.renderers.len())
                .map(|index| RendererBindGroups::new(buffers, index))
                .collect(),
        }
    }
}
