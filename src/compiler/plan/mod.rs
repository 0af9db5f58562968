//! The middle end: decides what a valid graph needs at run time.
//!
//! `build` finds the layers, the event queues and the nodes in use. `instances` assigns scopes to instance
//! tables, and `signals` routes cues and named events. From the resulting [`Plan`], `attributes` lays out
//! particle storage, `spawn_info` derives the inputs of the capacity analysis, `fluid_groups` groups the
//! fluid layers, and `validate` checks the constraints of fluids and rigid bodies.

mod attributes;
mod build;
mod fluid_groups;
mod index;
mod instances;
mod model;
mod signals;
mod spawn_info;
mod validate;

pub use attributes::AttributeLayout;
pub use fluid_groups::build_fluid_groups;
pub use index::{LayerIndex, QueueIndex, TableIndex};
pub use model::{LayerPlan, Plan, RendererPlan, find_upstream_over_life_nodes};
pub use signals::{CueAction, CuePlan};
pub use spawn_info::RangeBuilder;
pub use validate::check_solver_constraints;
