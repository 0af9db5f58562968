//! Estimates what an effect can need, from its program alone.

use std::sync::Arc;

use super::limits::{
    compute_data_bytes, compute_draw_list_words_per_slot, compute_interaction_vectors_per_slot,
    compute_neighbour_list_length,
};
use crate::capacity::CapacityBounds;
use crate::program::{LayerContents, Program};

/// An upper bound on what an effect needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub particles: u64,
    /// Of GPU memory.
    pub bytes: u64,
    /// The number of draw calls, which does not depend on the number of instances.
    pub draws: u32,
}

/// Returns the total size of the distinct textures of `program`.
pub fn compute_texture_bytes(program: &Program) -> u64 {
    let mut textures: Vec<_> = program.renderers.iter().flat_map(|renderer| &renderer.textures).collect();
    textures.sort_by_key(|texture| Arc::as_ptr(texture));
    textures.dedup_by_key(|texture| Arc::as_ptr(texture));
    textures.iter().map(|texture| texture.pixels.len() as u64).sum()
}

impl Cost {
    /// Returns the cost of one instance with default parameters, including textures and meshes. Needs no GPU.
    ///
    /// ```
    /// # #[cfg(feature = "compiler")] {
    /// # let (program, _) = faisca::source::Source::built_in("snow").unwrap().compile(&mut Default::default()).unwrap();
    /// assert!(faisca::runtime::Cost::of(&program).particles < 1_000_000);
    /// # }
    /// ```
    pub fn of(program: &Program) -> Self {
        let instance = Self::of_instance(program, &CapacityBounds::of(program));
        Self {
            bytes: instance
                .bytes
                .saturating_add(compute_data_bytes(program) + compute_texture_bytes(program)),
            draws: program.renderers.iter().filter(|renderer| !renderer.is_light()).count() as u32,
            ..instance
        }
    }

    /// Returns the cost of the pools and queues of one instance with `bounds`.
    pub(crate) fn of_instance(program: &Program, bounds: &CapacityBounds) -> Self {
        let mut cost = Self::default();
        for (index, (layer, bounds)) in program.layers.iter().zip(&bounds.layers).enumerate() {
            let vectors = match layer.contents {
                LayerContents::Particles { column_count, history_length, .. } => {
                    let fluid_group =
                        program.find_fluid_group(index).map(|group| &program.fluid_groups[group]);
                    cost.particles += bounds.max_alive;
                    column_count
                        + history_length
                        + compute_interaction_vectors_per_slot(program, index)
                        + fluid_group.map_or(0, compute_neighbour_list_length)
                }
                LayerContents::SubsystemInstances { table } => program.tables[table].row_length,
            };
            // One word for the instance index.
            let words = 1 + compute_draw_list_words_per_slot(program, index);
            cost.bytes =
                cost.bytes.saturating_add(bounds.max_alive.saturating_mul((16 * vectors + 4 * words).into()));
        }
        for (queue, bounds) in program.event_queues.iter().zip(&bounds.event_queues) {
            // Two words for the queue's summary.
            cost.bytes =
                cost.bytes.saturating_add(bounds.per_step * u64::from(16 * queue.record_length() + 8));
        }
        cost
    }
}
