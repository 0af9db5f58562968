//! The largest pools that fit in a device's buffers.

use super::draw_list::compute_words_per_slot;
use crate::capacity::CapacityBounds;
use crate::program::abi::{
    BodyReport, BodyState, BodyTreeNode, FLUID_INPUT_COLUMN_COUNT, FLUID_SORTED_COLUMN_COUNT, FluidResponse,
    Record, SEARCH_INPUT_COLUMN_COUNT, SEARCH_SORTED_COLUMN_COUNT,
};
use crate::program::{FluidGroup, LayerContents, Motion, Program};
use crate::runtime::error::Error;

/// Capacities are multiples of the number of bits in a mask word.
pub const CAPACITY_ALIGNMENT: u32 = u32::BITS;
/// A binary tree has fewer than two nodes for each leaf.
pub const TREE_VECTORS_PER_BODY: u32 = 2 * BodyTreeNode::VECTOR_COUNT;

/// Returns the maximum length of a fluid particle's neighbour list, in vectors of four indices: about 1.5
/// times the number of neighbours at rest.
pub fn compute_neighbour_list_length(group: &FluidGroup) -> u32 {
    (1.5 * group.kernel_radius.powi(3)).ceil() as u32
}

/// Returns the most vectors that one slot of `layer` takes in `interaction_data` or in `neighbour_lists`.
pub fn compute_interaction_vectors_per_slot(program: &Program, layer: usize) -> u32 {
    let queries = program.layers[layer].queries;
    let search_vectors = SEARCH_INPUT_COLUMN_COUNT * u32::from(queries.reads_neighbours())
        + SEARCH_SORTED_COLUMN_COUNT * (u32::from(queries.near) + u32::from(queries.all_pairs));
    match (&program.layers[layer].motion, program.find_fluid_group(layer)) {
        (Motion::Bodies(_), _) => {
            search_vectors
                + TREE_VECTORS_PER_BODY
                + BodyState::VECTOR_COUNT
                + FluidResponse::VECTOR_COUNT
                + BodyReport::VECTOR_COUNT
        }
        (_, Some(group)) => (search_vectors + FLUID_INPUT_COLUMN_COUNT + FLUID_SORTED_COLUMN_COUNT)
            .max(compute_neighbour_list_length(&program.fluid_groups[group])),
        _ => search_vectors,
    }
}

/// Returns the words that the draw lists of all renderers of `layer` take for each slot.
pub fn compute_draw_list_words_per_slot(program: &Program, layer: usize) -> u32 {
    program.renderers.iter().filter(|renderer| renderer.layer == layer).map(compute_words_per_slot).sum()
}

/// Returns the size of the `data` buffer, in bytes.
pub fn compute_data_bytes(program: &Program) -> u64 {
    program.data.iter().map(|block| size_of_val(&**block) as u64).sum()
}

/// Returns the largest capacity of `layer` for which no buffer exceeds `max_buffer_size` bytes.
pub fn compute_max_slots(program: &Program, layer: usize, history_length: u32, max_buffer_size: u64) -> u32 {
    // Attachment records can take half of their queue's share of `events`.
    let attachment_vectors = (program.event_queues.iter())
        .filter(|queue| queue.attachment_layer() == Some(layer))
        .map(|queue| 2 * u64::from(queue.record_length()) * program.event_queues.len() as u64)
        .max()
        .unwrap_or(0);
    let vectors = match program.layers[layer].contents {
        LayerContents::Particles { column_count, .. } => attachment_vectors
            .max((column_count + history_length).into())
            .max(compute_interaction_vectors_per_slot(program, layer).into()),
        LayerContents::SubsystemInstances { table } => {
            u64::from(program.tables[table].row_length) * program.tables.len() as u64
        }
    };
    let bytes_per_slot = (16 * vectors).max(4 * u64::from(compute_draw_list_words_per_slot(program, layer)));
    (max_buffer_size / bytes_per_slot) as u32 / CAPACITY_ALIGNMENT * CAPACITY_ALIGNMENT
}

/// Checks that one instance of `program` fits in buffers of `max_buffer_size` bytes.
pub fn check_device_limits(program: &Program, max_buffer_size: u64) -> Result<(), Error> {
    let data_bytes = compute_data_bytes(program);
    if data_bytes > max_buffer_size {
        return Err(Error::TooMuchData { needed: data_bytes, limit: max_buffer_size });
    }
    let mut free_interaction_vectors = max_buffer_size / 16;
    for (index, (layer, bounds)) in program.layers.iter().zip(CapacityBounds::of(program).layers).enumerate()
    {
        let vectors_per_slot = u64::from(compute_interaction_vectors_per_slot(program, index));
        let limit = (free_interaction_vectors.checked_div(vectors_per_slot).unwrap_or(u64::MAX))
            .min(compute_max_slots(program, index, layer.history_length(), max_buffer_size).into());
        if bounds.max_alive > limit {
            return Err(Error::TooManyParticles { layer: layer.id.clone(), needed: bounds.max_alive, limit });
        }
        free_interaction_vectors -= vectors_per_slot * bounds.max_alive;
    }
    Ok(())
}
