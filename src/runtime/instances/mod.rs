//! The host's instances: their clocks, parameters and events, and the plan of each frame. It needs no device.

mod frame_plan;
mod host_event_history;
mod inputs;
mod planner;
mod state;
mod step_schedule;
mod table;
#[cfg(test)]
mod tests;

pub use frame_plan::{FramePlan, FrameSetup, StepBatch};
pub use inputs::shift_inputs;
pub use planner::{FrameInputs, FramePlanner};
pub use state::InstanceState;
pub use table::InstanceTable;
