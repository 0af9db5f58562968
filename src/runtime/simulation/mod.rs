//! Turns frame plans into GPU commands, and records the dispatches of a step.

mod checkpoint;
mod commands;
mod effect_bindings;
mod executor;
mod fluid;
mod gpu_effect;
mod origin_shift;
mod progress;
mod step;
mod step_limits;
mod uploads;

pub use checkpoint::Checkpoint;
pub use commands::{CommandList, EventReadback};
pub use executor::Simulation;
pub use gpu_effect::GpuEffect;
pub use step::record_step;
