//! Computes upper bounds on particle counts, event counts and durations from a program alone.
//!
//! A layer's births and its maximum lifetime bound its particle count, and its events bound the births of
//! its children. Pools can therefore grow before they are needed, and no result depends on a readback.
//!
//! `emission` bounds the spawners and signals of one row, `spans` the durations, and `counts` the particles
//! and events. `bounds` combines them for one instance, and `required` sums over instances.
//! Times are in host seconds unless stated otherwise.

mod bounds;
mod counts;
mod emission;
mod rate_bound;
mod required;
mod spans;
#[cfg(test)]
mod tests;
mod timing;
mod value_ranges;

pub use bounds::CapacityBounds;
pub use counts::{EventQueueBounds, LayerBounds};
pub(crate) use required::RequiredCapacity;
pub use spans::{Spans, TableSpan};
pub use timing::{LayerTiming, compute_layer_timing};
pub(crate) use value_ranges::ValueRanges;
