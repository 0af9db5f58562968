//! The offset of everything in an effect's shared buffers.

use std::ops::{Range, RangeInclusive};

use super::allocator::Allocator;
use super::capacities::Capacities;
use super::draw_list::DrawList;
use super::input_layout::InputLayout;
use super::interaction_layout::InteractionLayout;
use super::shrink::can_truncate_pool;
use crate::program::abi::*;
use crate::program::{EventSource, Program};

/// The capacities for which the active range is computed. A smaller pool does not justify the extra
/// dispatch, and a larger one needs a two-dimensional dispatch.
const ACTIVE_RANGE_CAPACITIES: RangeInclusive<u32> = 16_384..=WORKGROUP_SIZE * 65_535;

#[derive(Debug)]
pub struct LayerOffsets {
    pub live_mask: SlotMask,
    pub spawn_counters: u32,
    pub spawn_requests: u32,
    /// One for each spawner of each row.
    pub spawn_request_count: u32,
    pub occupancy: u32,
    /// Its [`ActiveRange`], if that is computed.
    pub active_range: Option<u32>,
}

#[derive(Debug)]
pub struct RendererOffsets {
    pub draw_list: Option<DrawList>,
    /// The sprites that are too large to splat.
    pub large_sprites: SlotMask,
    /// The [`DrawArguments`] of those sprites.
    pub large_sprite_arguments: u32,
}

/// Offsets are in vectors for `instances` and `events`, and in words for the other buffers.
#[derive(Debug, Default)]
pub struct BufferLayout {
    pub capacities: Capacities,
    pub input: InputLayout,
    pub layers: Vec<LayerOffsets>,
    pub tables: Vec<TableLayout>,
    pub event_queues: Vec<EventQueueLayout>,
    pub renderers: Vec<RendererOffsets>,
    pub interaction: InteractionLayout,
    /// In `metadata`, as in [`EffectParams`].
    pub table_directory: u32,
    pub event_queue_directory: u32,
    pub interpolation_offsets: u32,
    /// In `atomics`.
    pub bounds: u32,
    /// In `events`. The instance inputs precede the host events.
    pub host_events: u32,
    pub readback_queues: Range<u32>,
    /// The allocators of the buffers, which hold their lengths.
    pub instances: Allocator,
    pub metadata: Allocator,
    pub atomics: Allocator,
    pub events: Allocator,
    pub draw_lists: Allocator,
}

/// Returns true if `layer` is likely to have many empty slots at its end. A pool is sized for the worst
/// case, which for event births and for many instances is often ten times the live count. One instance's
/// own rates and bursts fill their pool.
fn needs_active_range(program: &Program, capacities: &Capacities, layer: usize) -> bool {
    ACTIVE_RANGE_CAPACITIES.contains(&capacities.layers[layer].slots)
        && can_truncate_pool(program, layer)
        && (capacities.has_instance_indices(program, layer)
            || program.layers[layer].spawn_info.input_queues().next().is_some())
}

impl BufferLayout {
    pub fn new(program: &Program, capacities: &Capacities) -> Self {
        let mut layout =
            Self { capacities: capacities.clone(), input: InputLayout::new(program), ..Self::default() };
        // Kernels find these three at offset 0 of their buffers.
        let layer_count = program.layers.len() as u32;
        layout.metadata.allocate(layer_count, LayerDirectoryEntry::WORD_COUNT);
        layout.atomics.allocate(layer_count, SpawnCounters::WORD_COUNT);
        layout.events.allocate(capacities.host_rows, layout.input.length);

        layout.table_directory =
            layout.metadata.allocate(program.tables.len() as u32, TableLayout::WORD_COUNT);
        layout.event_queue_directory =
            layout.metadata.allocate(program.event_queues.len() as u32, EventQueueLayout::WORD_COUNT);
        layout.host_events = layout.events.allocate(capacities.host_events, HostEvent::VECTOR_COUNT);
        for (index, table) in program.tables.iter().enumerate() {
            let (row_count, row_length) = (capacities.row_count(program, index), table.row_length);
            let first = layout.instances.allocate(row_count, row_length);
            layout.tables.push(TableLayout { first, row_length, row_count, parent: table.parent as u32 });
        }
        layout.allocate_layers(program, capacities);
        layout.allocate_event_queues(program, capacities);
        for renderer in &program.renderers {
            let slots = capacities.layers[renderer.layer].slots;
            let offsets = RendererOffsets {
                draw_list: DrawList::allocate(renderer, slots, &mut layout.draw_lists),
                large_sprites: layout.allocate_mask(if renderer.can_splat() { slots } else { 0 }),
                large_sprite_arguments: layout.metadata.allocate(1, DrawArguments::WORD_COUNT),
            };
            layout.renderers.push(offsets);
        }
        layout.bounds = layout.atomics.allocate(capacities.host_rows, InstanceBounds::WORD_COUNT);
        layout.interpolation_offsets = layout.metadata.allocate(capacities.host_rows, 1);
        layout.interaction =
            InteractionLayout::new(program, capacities, layout.instances.length, &mut layout.metadata);
        layout
    }

    fn allocate_mask(&mut self, slot_count: u32) -> SlotMask {
        let word_count = slot_count.div_ceil(u32::BITS);
        let mask = SlotMask { word_count, ..SlotMask::default() };
        SlotMask {
            bits: self.atomics.allocate(word_count, 1),
            ranks: self.metadata.allocate(word_count, RankedWord::WORD_COUNT),
            group_sums: self.metadata.allocate(mask.group_count() + 1, 1),
            word_count,
        }
    }

    fn allocate_layers(&mut self, program: &Program, capacities: &Capacities) {
        for (index, layer) in program.layers.iter().enumerate() {
            let row_count = self.tables[program.table_of(index)].row_count;
            let spawn_request_count = row_count.saturating_mul(layer.spawn_info.spawner_count());
            let live_mask = self.allocate_mask(capacities.layers[index].slots);
            // The prefix sums and their total, and then the requests.
            let spawn_requests = self.metadata.allocate(spawn_request_count.saturating_add(1), 1);
            self.metadata.allocate(spawn_request_count, SpawnRequest::WORD_COUNT);
            self.layers.push(LayerOffsets {
                live_mask,
                spawn_counters: index as u32 * SpawnCounters::WORD_COUNT,
                spawn_requests,
                spawn_request_count,
                occupancy: self.atomics.allocate(row_count, 1),
                active_range: needs_active_range(program, capacities, index)
                    .then(|| self.metadata.allocate(1, ActiveRange::WORD_COUNT)),
            });
        }
    }

    fn allocate_event_queues(&mut self, program: &Program, capacities: &Capacities) {
        for (queue, capacity) in program.event_queues.iter().zip(&capacities.event_queues) {
            let (table, record_length) = (program.scopes[queue.scope].table, queue.record_length());
            let layout = EventQueueLayout {
                source_mask: self.allocate_mask(match queue.source {
                    EventSource::Particles { layer, .. } => capacities.layers[layer].slots,
                    EventSource::Signals(_) => capacities.named_event_thread_count(program, table),
                }),
                counters: self.atomics.allocate(1, EventQueueCounters::WORD_COUNT),
                records: self.events.allocate(capacity.records, record_length),
                capacity: capacity.records,
                record_length,
                summary: self.metadata.allocate(1, EventQueueSummary::WORD_COUNT + 2 * capacity.records + 1),
                table: table as u32,
                attachment_records: (queue.attachment_layer())
                    .map_or(0, |layer| self.events.allocate(capacities.layers[layer].slots, record_length)),
                readback_queue: 0,
                readback_capacity: capacity.readback_records,
            };
            self.event_queues.push(layout);
        }
        // The readback queues are contiguous, so that one copy reads them all.
        let start = self.events.length;
        for queue in self.event_queues.iter_mut().filter(|queue| queue.readback_capacity > 0) {
            let length = ReadbackQueueHeader::VECTOR_COUNT + queue.readback_capacity * queue.record_length;
            queue.readback_queue = self.events.allocate(1, length);
        }
        self.readback_queues = start..self.events.length;
    }

    /// Returns the words that `metadata` starts with: the directories of layers, tables and event queues.
    pub fn encode_directories(&self) -> Vec<u32> {
        let layers: Vec<_> = (self.layers.iter())
            .map(|layer| LayerDirectoryEntry {
                spawn_requests: layer.spawn_requests,
                occupancy: layer.occupancy,
            })
            .collect();
        [
            bytemuck::cast_slice(&layers),
            bytemuck::cast_slice(&self.tables),
            bytemuck::cast_slice(&self.event_queues),
        ]
        .concat()
    }

    /// Returns the offset in `metadata` of the [`EventQueueLayout`] of the queue with index `queue`.
    pub fn event_queue_entry(&self, queue: usize) -> u32 {
        self.event_queue_directory + EventQueueLayout::WORD_COUNT * queue as u32
    }

    pub fn has_bodies(&self) -> bool {
        self.interaction.bodies.count > 0
    }
}
