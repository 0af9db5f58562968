//! An effect's storage buffers, and moving their contents to buffers of other capacities.

use std::sync::Arc;

use wgpu::BufferUsages;

use crate::program::Program;
use crate::program::abi::{RankedWord, Record, SpawnCounters};
use crate::runtime::gpu::{self, STORAGE, TransferStage, vectors_to_bytes, words_to_bytes};
use crate::runtime::memory::{BufferLayout, Capacities};

/// The buffers of one layer.
#[derive(Clone)]
pub struct Pool {
    pub particles: wgpu::Buffer,
    pub instance_indices: wgpu::Buffer,
}

/// The buffers whose sizes depend on the capacities. `abi::bindings::Resource` describes each.
#[derive(Clone)]
pub struct Storage {
    pub layout: Arc<BufferLayout>,
    pub instances: wgpu::Buffer,
    pub metadata: wgpu::Buffer,
    pub atomics: wgpu::Buffer,
    pub events: wgpu::Buffer,
    pub draw_lists: wgpu::Buffer,
    pub interaction_data: wgpu::Buffer,
    pub scratch: wgpu::Buffer,
    pub neighbour_lists: wgpu::Buffer,
    pub pools: Vec<Pool>,
}

impl Pool {
    pub fn gpu_bytes(&self) -> u64 {
        self.particles.size() + self.instance_indices.size()
    }
}

impl Storage {
    /// Creates zeroed buffers, but shares those pools of `previous` whose sizes are unchanged.
    pub fn new(
        device: &wgpu::Device,
        label: &str,
        program: &Program,
        capacities: &Capacities,
        previous: Option<&Storage>,
    ) -> Self {
        let layout = BufferLayout::new(program, capacities);
        let create = |name: &str, size: u64, usage: BufferUsages| {
            gpu::create_buffer(device, &format!("{label} {name}"), size, usage)
        };
        let pools =
            program.layers.iter().zip(&capacities.layers).enumerate().map(|(index, (layer, capacity))| {
                let has_instance_indices = capacities.has_instance_indices(program, index);
                let unchanged = previous.filter(|previous| {
                    let capacities = &previous.layout.capacities;
                    capacities.layers[index] == *capacity
                        && capacities.has_instance_indices(program, index) == has_instance_indices
                });
                unchanged.map(|previous| previous.pools[index].clone()).unwrap_or_else(|| {
                    let particle_bytes =
                        vectors_to_bytes(capacity.slots * (layer.column_count() + capacity.history_length));
                    let index_bytes = words_to_bytes(capacity.slots * u32::from(has_instance_indices));
                    Pool {
                        particles: create(
                            &format!("layer {:?} particles", layer.id),
                            particle_bytes,
                            STORAGE,
                        ),
                        instance_indices: create(
                            &format!("layer {:?} instance indices", layer.id),
                            index_bytes,
                            STORAGE,
                        ),
                    }
                })
            });
        let interaction = &layout.interaction;
        Self {
            instances: create("instances", vectors_to_bytes(layout.instances.length), STORAGE),
            metadata: create(
                "metadata",
                words_to_bytes(layout.metadata.length),
                STORAGE | BufferUsages::INDIRECT,
            ),
            atomics: create("atomics", words_to_bytes(layout.atomics.length), STORAGE),
            events: create("events", vectors_to_bytes(layout.events.length), STORAGE),
            draw_lists: create(
                "draw lists",
                words_to_bytes(layout.draw_lists.length),
                STORAGE | BufferUsages::INDIRECT,
            ),
            interaction_data: create("interaction data", vectors_to_bytes(interaction.data.length), STORAGE),
            scratch: create("scratch", words_to_bytes(interaction.scratch.length), STORAGE),
            neighbour_lists: create(
                "neighbour lists",
                vectors_to_bytes(interaction.neighbour_lists.length),
                STORAGE,
            ),
            pools: pools.collect(),
            layout: layout.into(),
        }
    }

    pub fn capacities(&self) -> &Capacities {
        &self.layout.capacities
    }

    /// Copies from `previous` everything that outlives a step or that drawing reads. The slots that do not
    /// fit must be empty.
    pub fn copy_state_from(&self, previous: &Storage, program: &Program, transfers: &mut TransferStage<'_>) {
        let mut copy_words = |source: &wgpu::Buffer,
                              source_offset: u32,
                              destination: &wgpu::Buffer,
                              offset: u32,
                              count: u32| {
            if source != destination {
                transfers.copy(
                    source,
                    words_to_bytes(source_offset),
                    destination,
                    words_to_bytes(offset),
                    words_to_bytes(count),
                );
            }
        };
        for (old, new) in previous.layout.tables.iter().zip(&self.layout.tables) {
            let word_count = 4 * old.row_count.min(new.row_count) * old.row_length;
            copy_words(&previous.instances, 4 * old.first, &self.instances, 4 * new.first, word_count);
        }
        copy_words(
            &previous.atomics,
            0,
            &self.atomics,
            0,
            SpawnCounters::WORD_COUNT * program.layers.len() as u32,
        );
        for (index, layer) in program.layers.iter().enumerate() {
            let (old, new) = (previous.layout.layers[index].live_mask, self.layout.layers[index].live_mask);
            let word_count = old.word_count.min(new.word_count);
            copy_words(&previous.atomics, old.bits, &self.atomics, new.bits, word_count);
            // The ranked copy has the particles that died in the last step, which are drawn until it ends.
            copy_words(
                &previous.metadata,
                old.ranks,
                &self.metadata,
                new.ranks,
                word_count * RankedWord::WORD_COUNT,
            );

            let (old_pool, new_pool) = (&previous.pools[index], &self.pools[index]);
            let (old, new) = (previous.capacities().layers[index], self.capacities().layers[index]);
            let slot_count = old.slots.min(new.slots);
            let history_columns =
                (0..new.history_length).map(|position| layer.column_count() + position % old.history_length);
            for (column, old_column) in (0..).zip((0..layer.column_count()).chain(history_columns)) {
                copy_words(
                    &old_pool.particles,
                    4 * old_column * old.slots,
                    &new_pool.particles,
                    4 * column * new.slots,
                    4 * slot_count,
                );
            }
            if previous.capacities().has_instance_indices(program, index) {
                copy_words(&old_pool.instance_indices, 0, &new_pool.instance_indices, 0, slot_count);
            }
        }
    }

    /// Removes all particles and instance rows.
    pub fn clear_state(&self, transfers: &mut TransferStage<'_>) {
        for buffer in [&self.atomics, &self.instances] {
            transfers.clear(buffer, 0, buffer.size());
        }
    }

    /// Returns the buffers that hold everything that outlives a step.
    pub fn state_buffers(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        let pools = self.pools.iter().flat_map(|pool| [&pool.particles, &pool.instance_indices]);
        pools.chain([&self.instances, &self.atomics])
    }

    pub fn gpu_bytes(&self) -> u64 {
        let others = [
            &self.metadata,
            &self.events,
            &self.draw_lists,
            &self.interaction_data,
            &self.scratch,
            &self.neighbour_lists,
        ];
        self.state_buffers().chain(others).map(wgpu::Buffer::size).sum()
    }
}
