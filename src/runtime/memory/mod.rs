//! Memory planning: capacities, buffer layouts, shrinking and cost estimates. It needs no device.

mod allocator;
mod capacities;
mod cost;
mod draw_list;
mod input_layout;
mod interaction_layout;
mod layout;
mod limits;
mod shrink;
#[cfg(test)]
mod tests;

pub use capacities::{Capacities, CapacityRequest};
pub use cost::{Cost, compute_texture_bytes};
pub use draw_list::{DrawList, MAX_SHORT_LIST_LENGTH, list_radix_shifts};
pub use input_layout::InputLayout;
pub use interaction_layout::FluidGroupOffsets;
#[cfg(feature = "rapier")]
pub use interaction_layout::InteractionLayout;
pub use layout::BufferLayout;
pub use limits::{check_device_limits, compute_neighbour_list_length};
pub use shrink::ShrinkPolicy;
