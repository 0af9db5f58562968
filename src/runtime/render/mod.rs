//! Draws the effects into a view, and collects their point lights.

mod draw_context;
mod draw_list;
mod frame;
mod lights;
mod liquid;
mod liquid_targets;
mod raster;
mod splat;
mod view;
mod view_bindings;
mod view_uniform;

pub use draw_list::VisibleEffect;
pub use frame::{DrawCounts, Scene, record_draw};
pub use lights::{LightBuffer, record_light_lists};
pub use view::View;
pub use view_bindings::create_placeholder_view_group;
