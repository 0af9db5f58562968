//! Creates pipelines, textures and index buffers, shares them between effects, and queues their compilation.

mod cache;
mod context;
mod effect_objects;
mod job;
mod queue;
mod weak_cache;

pub use cache::{LIQUID_DEPTH_FORMAT, LIQUID_FRONT_FORMAT, LIQUID_SMOOTHED_FORMAT, LIQUID_THICKNESS_FORMAT};
pub use context::GpuContext;
pub use effect_objects::{EffectObjects, ObjectKey, list_object_keys};
pub use job::{CompileJob, RetainedObjects};
pub use queue::{CompileQueue, CompileWorkers};
