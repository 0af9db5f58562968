//! Decides when a pool can shrink, without any readback.
//!
//! A birth takes the lowest free slot, so its slot is below the layer's `max_alive` at that time. Once
//! `max_alive` has been low for a whole lifetime, every slot above it is empty.

use super::capacities::Capacities;
use super::limits::CAPACITY_ALIGNMENT;
use crate::capacity::RequiredCapacity;
use crate::program::{Motion, Program};

/// A smaller pool does not justify new buffers.
const MIN_SHRINKABLE_SLOTS: u32 = 16_384;
/// A slot stays in use for a few steps beyond its particle's lifetime.
const EXTRA_STEPS: f64 = 4.0;

/// A period in which a layer has required at most a quarter of its capacity.
#[derive(Clone, Copy)]
struct LowUsagePeriod {
    remaining_steps: f64,
    max_required: u64,
}

/// Tracks the low-usage period of each layer.
#[derive(Clone, Default)]
pub struct ShrinkPolicy {
    periods: Vec<Option<LowUsagePeriod>>,
}

/// Returns true if the empty slots at the end of `layer` can be skipped or removed. False for fluids, rigid
/// bodies, sub-system instances and particles with attachments, because other buffers hold data for each slot.
pub fn can_truncate_pool(program: &Program, layer: usize) -> bool {
    program.layers[layer].motion == Motion::Free
        && program.layers[layer].subsystem_table().is_none()
        && program.event_queues.iter().all(|queue| queue.attachment_layer() != Some(layer))
}

impl ShrinkPolicy {
    /// Ends every low-usage period.
    pub fn reset(&mut self) {
        self.periods.clear();
    }

    /// Accounts for the next `step_count` steps. Returns smaller capacities if the steps before them allow
    /// any. `max_lifetime` gives the longest lifetime of a layer, in seconds.
    pub fn update(
        &mut self,
        program: &Program,
        capacities: &Capacities,
        required: &RequiredCapacity,
        step_count: u32,
        max_lifetime: impl Fn(usize) -> f64,
    ) -> Option<Capacities> {
        let mut smaller = None;
        self.periods.resize(capacities.layers.len(), None);
        for (layer, period) in self.periods.iter_mut().enumerate() {
            let (slots, max_alive) = (capacities.layers[layer].slots, required.layers[layer].max_alive);
            if slots < MIN_SHRINKABLE_SLOTS
                || max_alive > u64::from(slots / 4)
                || !can_truncate_pool(program, layer)
            {
                *period = None;
                continue;
            }
            let period = period.get_or_insert_with(|| LowUsagePeriod {
                remaining_steps: max_lifetime(layer) * f64::from(program.step_rate) + EXTRA_STEPS,
                max_required: 0,
            });
            period.max_required = period.max_required.max(max_alive);
            if period.remaining_steps <= 0.0 {
                let slots = (period.max_required as u32).max(1).next_multiple_of(CAPACITY_ALIGNMENT);
                smaller.get_or_insert_with(|| capacities.clone()).layers[layer].slots = slots;
            }
            period.remaining_steps -= f64::from(step_count);
        }
        smaller
    }
}
