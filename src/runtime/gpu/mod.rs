//! wgpu helpers, transfers, readbacks and GPU profiling. Nothing here depends on effects.

mod compute_pass;
mod errors;
mod objects;
mod pipeline;
mod profiler;
mod readback;
mod render_pass;
mod transfer;

pub use compute_pass::ComputePass;
pub use errors::{capture_errors, lock};
pub use objects::*;
pub use pipeline::{RenderOutput, create_compute_pipeline, create_render_pipeline};
pub use profiler::{GpuProfiler, PendingTimes};
pub use readback::Readback;
pub use render_pass::{DepthAccess, RenderPassOptions};
pub use transfer::{StagingBuffer, TransferList, TransferStage};
