//! An effect's buffers whose sizes do not depend on the capacities.

use std::collections::HashMap;

use crate::capacity::RequiredCapacity;
use crate::program::abi::{EffectParams, LayerParams};
use crate::program::{KernelId, Program};
use crate::runtime::gpu::{self, UNIFORM};
use crate::runtime::memory::BufferLayout;

pub struct Uniforms {
    pub effect: wgpu::Buffer,
    /// The [`LayerParams`] of each layer, and then those of the host's table.
    pub layers: Vec<wgpu::Buffer>,
    pub data: wgpu::Buffer,
    /// Of every kernel but the inspect kernels, which are seldom run.
    pub values: HashMap<KernelId, wgpu::Buffer>,
}

fn create_data_buffer(device: &wgpu::Device, label: &str, program: &Program) -> wgpu::Buffer {
    gpu::create_buffer_with(
        device,
        &format!("{label} data"),
        &program.data.concat(),
        wgpu::BufferUsages::STORAGE,
    )
}

/// Returns the contents of [`Uniforms::layers`].
pub fn compute_layer_params<'a>(
    program: &'a Program,
    layout: &'a BufferLayout,
    required: &'a RequiredCapacity,
) -> impl Iterator<Item = LayerParams> {
    let layers = program.layers.iter().enumerate().map(|(index, layer)| {
        let (offsets, interaction) = (&layout.layers[index], &layout.interaction.layers[index]);
        let capacity = layout.capacities.layers[index];
        LayerParams {
            live_mask: offsets.live_mask,
            table: layout.tables[program.table_of(index)],
            scheduled_table: layout.tables[layer.subsystem_table().unwrap_or(0)],
            near_grid: interaction.near_grid,
            all_pairs_grid: interaction.all_pairs_grid,
            fluid: interaction.fluid,
            scope_offset: program.scopes[layer.scope].offset,
            state_offset: layer.state_offset,
            capacity: capacity.slots,
            max_alive: required.layers[index].max_alive.min(capacity.slots.into()) as u32,
            has_instance_indices: layout.capacities.has_instance_indices(program, index).into(),
            salt: layer.salt,
            spawn_requests: offsets.spawn_requests,
            spawner_count: layer.spawn_info.spawner_count(),
            spawn_counters: offsets.spawn_counters,
            occupancy: offsets.occupancy,
            history_length: capacity.history_length,
            first_body: interaction.first_body,
            obstacle_reports: interaction.obstacle_reports,
            input_subsystem_limits: layer
                .subsystem_table()
                .map_or(0, |table| layout.input.subsystem_limits(table)),
        }
    });
    layers.chain([LayerParams { scheduled_table: layout.tables[0], ..LayerParams::default() }])
}

impl Uniforms {
    pub fn new(device: &wgpu::Device, label: &str, program: &Program) -> Self {
        let layer_labels = program.layers.iter().map(|layer| format!("{label} layer {:?} params", layer.id));
        let create_values = |id: KernelId| {
            let label = program.format_kernel_label(label, id) + " values";
            (id, gpu::create_buffer_with(device, &label, &program.kernel(id).values, UNIFORM))
        };
        Self {
            effect: gpu::create_uniform_buffer::<EffectParams>(device, &format!("{label} params")),
            layers: (layer_labels.chain([format!("{label} host table params")]))
                .map(|label| gpu::create_uniform_buffer::<LayerParams>(device, &label))
                .collect(),
            data: create_data_buffer(device, label, program),
            values: program
                .kernel_ids()
                .filter(|id| !matches!(id, KernelId::Inspect(_)))
                .map(create_values)
                .collect(),
        }
    }

    /// Writes the values of `new` that differ from those of `old`, which has the same code.
    pub fn write_values(&self, queue: &wgpu::Queue, old: &Program, new: &Program) {
        for (&id, buffer) in
            self.values.iter().filter(|&(&id, _)| old.kernel(id).values != new.kernel(id).values)
        {
            queue.write_buffer(buffer, 0, bytemuck::cast_slice(&new.kernel(id).values));
        }
    }

    /// Replaces the `data` buffer, after which the bind groups must be created again.
    pub fn replace_data(&mut self, device: &wgpu::Device, label: &str, program: &Program) {
        self.data = create_data_buffer(device, label, program);
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.layers
            .iter()
            .chain(self.values.values())
            .chain([&self.effect, &self.data])
            .map(wgpu::Buffer::size)
            .sum()
    }
}
