//! The layout of spatial hashes, fluids and rigid bodies in `interaction_data`, `scratch` and `neighbour_lists`.

use std::ops::Range;

use super::allocator::Allocator;
use super::capacities::Capacities;
use super::limits::{CAPACITY_ALIGNMENT, TREE_VECTORS_PER_BODY, compute_neighbour_list_length};
use crate::program::Program;
use crate::program::abi::*;

/// The maximum number of particles that a query sees in one bucket.
const MAX_FLUID_BUCKET_SIZE: u32 = 96;
const MAX_NEAR_BUCKET_SIZE: u32 = 128;
const MAX_ALL_PAIRS_BUCKET_SIZE: u32 = 8192;
const MAX_BUCKET_COUNT: u32 = 1 << 26;

/// The parts that a layer does not use are zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerInteraction {
    /// Its `inputs` and `capacity` are set whenever the layer reads neighbours.
    pub near_grid: GridLayout,
    pub all_pairs_grid: GridLayout,
    pub fluid: FluidLayerParams,
    pub first_body: u32,
    pub obstacle_reports: u32,
    pub hull: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct FluidGroupOffsets {
    pub grid: GridLayout,
    pub neighbour_lists: u32,
}

/// The rigid bodies of all layers. The offsets in `interaction_data` ascend in the order of the fields.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "rapier"), expect(dead_code))]
pub struct BodyOffsets {
    pub count: u32,
    pub tree_roots: u32,
    pub trees: u32,
    pub states: u32,
    pub fluid_responses: u32,
    pub reports: u32,
    pub end: u32,
    /// In `scratch`.
    pub impulses: u32,
}

#[cfg_attr(not(feature = "rapier"), expect(dead_code))]
impl BodyOffsets {
    /// Returns the vectors that the CPU writes before each step. That also zeroes the fluid responses.
    pub fn upload_range(&self) -> Range<u32> {
        self.tree_roots..self.reports
    }

    /// Returns the vectors that the CPU reads after each step.
    pub fn readback_range(&self) -> Range<u32> {
        self.fluid_responses..self.end
    }
}

#[derive(Debug, Default)]
pub struct InteractionLayout {
    pub layers: Vec<LayerInteraction>,
    pub fluid_groups: Vec<FluidGroupOffsets>,
    pub bodies: BodyOffsets,
    /// In vectors.
    pub data: Allocator,
    /// In words.
    pub scratch: Allocator,
    /// In vectors.
    pub neighbour_lists: Allocator,
}

impl InteractionLayout {
    /// `instances_length` is the length of the `instances` buffer. Buckets are allocated from `metadata`.
    pub fn new(
        program: &Program,
        capacities: &Capacities,
        instances_length: u32,
        metadata: &mut Allocator,
    ) -> Self {
        let mut layout =
            Self { layers: vec![LayerInteraction::default(); program.layers.len()], ..Self::default() };
        // The offset 0 stands for none.
        layout.data.allocate(1, 1);
        layout.allocate_search_grids(program, capacities, metadata);
        layout.allocate_fluid_groups(program, capacities, metadata);
        if program.body_layers().next().is_some() {
            layout.allocate_bodies(program, capacities, instances_length);
        }
        layout
    }

    /// Completes `grid` with its sorted columns and at least `min_bucket_count` buckets.
    fn allocate_grid(
        &mut self,
        grid: GridLayout,
        column_count: u32,
        min_bucket_count: u32,
        metadata: &mut Allocator,
    ) -> GridLayout {
        let bucket_count = min_bucket_count.clamp(BUCKETS_PER_THREAD, MAX_BUCKET_COUNT).next_power_of_two();
        GridLayout {
            sorted: self.data.allocate(grid.capacity, column_count),
            buckets: metadata.allocate(bucket_count, GridBucket::WORD_COUNT),
            counters: self.scratch.allocate(1, 1 + GRID_COUNTERS_PER_BUCKET * bucket_count),
            bucket_count,
            ..grid
        }
    }

    fn allocate_search_grids(
        &mut self,
        program: &Program,
        capacities: &Capacities,
        metadata: &mut Allocator,
    ) {
        for (index, layer) in
            program.layers.iter().enumerate().filter(|(_, layer)| layer.queries.reads_neighbours())
        {
            let capacity = capacities.layers[index].slots;
            let inputs = GridLayout {
                inputs: self.data.allocate(capacity, SEARCH_INPUT_COLUMN_COUNT),
                capacity,
                ..GridLayout::default()
            };
            self.layers[index].near_grid = inputs;
            if layer.queries.near {
                let grid = GridLayout { max_bucket_size: MAX_NEAR_BUCKET_SIZE, has_cells: 1, ..inputs };
                self.layers[index].near_grid =
                    self.allocate_grid(grid, SEARCH_SORTED_COLUMN_COUNT, capacity, metadata);
            }
            if layer.queries.all_pairs {
                let grid = GridLayout { max_bucket_size: MAX_ALL_PAIRS_BUCKET_SIZE, ..inputs };
                let row_count = capacities.row_count(program, program.table_of(index));
                self.layers[index].all_pairs_grid =
                    self.allocate_grid(grid, SEARCH_SORTED_COLUMN_COUNT, row_count, metadata);
            }
        }
    }

    fn allocate_fluid_groups(
        &mut self,
        program: &Program,
        capacities: &Capacities,
        metadata: &mut Allocator,
    ) {
        for group in &program.fluid_groups {
            // The extra slots keep the last one empty, for the sentinel that pads neighbour lists.
            let slot_counts = group.layers.iter().map(|&layer| capacities.layers[layer].slots);
            let capacity = slot_counts.fold(CAPACITY_ALIGNMENT, u32::saturating_add);
            let grid = GridLayout {
                inputs: self.data.allocate(capacity, FLUID_INPUT_COLUMN_COUNT),
                capacity,
                max_bucket_size: MAX_FLUID_BUCKET_SIZE,
                has_cells: 1,
                ..GridLayout::default()
            };
            let grid = self.allocate_grid(grid, FLUID_SORTED_COLUMN_COUNT, capacity, metadata);
            let neighbour_lists =
                self.neighbour_lists.allocate(capacity, compute_neighbour_list_length(group));
            self.fluid_groups.push(FluidGroupOffsets { grid, neighbour_lists });
            let mut inputs = Allocator::default();
            for &layer in &group.layers {
                self.layers[layer].fluid = FluidLayerParams {
                    grid,
                    first_input: inputs.allocate(capacities.layers[layer].slots, 1),
                    round_count: group.round_count,
                    substep_count: group.substep_count,
                    scope_offset: program.scopes[program.layers[group.layers[0]].scope].offset,
                    spacing: group.spacing,
                    kernel_radius: group.kernel_radius,
                    max_stiffness: group.max_stiffness,
                    pushes_bodies: group.pushes_bodies.into(),
                };
            }
        }
    }

    fn allocate_bodies(&mut self, program: &Program, capacities: &Capacities, instances_length: u32) {
        let (data, mut bodies) = (&mut self.data, Allocator::default());
        // One word for each row.
        let tree_roots = data.allocate(instances_length.div_ceil(4 * MIN_ROW_LENGTH), 1);
        for (layer, _) in program.body_layers() {
            self.layers[layer].first_body = bodies.allocate(capacities.layers[layer].slots, 1);
            self.layers[layer].hull = data.allocate(1, HullHeader::VECTOR_COUNT + MAX_HULL_PLANES);
        }
        let count = bodies.length;
        let [trees, states, fluid_responses, reports] = [
            TREE_VECTORS_PER_BODY,
            BodyState::VECTOR_COUNT,
            FluidResponse::VECTOR_COUNT,
            BodyReport::VECTOR_COUNT,
        ]
        .map(|length| data.allocate(count, length));
        for (layer, settings) in program.body_layers() {
            let row_count = capacities.row_count(program, program.table_of(layer));
            self.layers[layer].obstacle_reports =
                data.allocate(row_count, settings.collider_count * ObstacleReport::VECTOR_COUNT);
        }
        let impulses = self.scratch.allocate(count, BodyImpulse::WORD_COUNT);
        self.bodies = BodyOffsets {
            count,
            tree_roots,
            trees,
            states,
            fluid_responses,
            reports,
            end: data.length,
            impulses,
        };
    }
}
