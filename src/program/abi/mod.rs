//! The one definition of every struct, constant, binding and entry point that Rust and WGSL share.
//!
//! The definitions here are Rust items. The linker generates the WGSL side from their reflection data.
//! A *word* is 4 bytes and a *vector* is 16. An offset into a buffer counts that buffer's elements.

pub mod api;
pub mod assets;
pub mod bindings;
pub mod columns;
pub mod entry_points;
pub mod events;
pub mod instances;
pub mod interaction;
pub mod reflection;
pub mod rendering;
pub mod simulation;

pub use api::*;
pub use assets::*;
pub use columns::*;
pub use events::*;
pub use instances::*;
pub use interaction::*;
pub use reflection::{Record, Vector};
pub use rendering::*;
pub use simulation::*;

/// The declarations whose names get the private prefix: all but [`API_DECLARATIONS`].
pub const PRIVATE_DECLARATIONS: &[reflection::Declarations] = &[
    ASSET_DECLARATIONS,
    COLUMN_DECLARATIONS,
    EVENT_DECLARATIONS,
    INSTANCE_DECLARATIONS,
    INTERACTION_DECLARATIONS,
    RENDERING_DECLARATIONS,
    SIMULATION_DECLARATIONS,
];
