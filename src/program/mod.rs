//! A compiled effect as serializable data: the output of the compiler and the input of the runtime.

pub(crate) mod abi;
mod comparison;
mod effect;
mod events;
mod kernel;
mod kernel_list;
mod layer;
mod parameter;
mod renderer;
mod serde_vector;
mod spawning;
#[cfg(test)]
pub(crate) mod test_support;
mod validation;
mod value_range;
mod viewpoint;
pub(crate) mod wgsl_tokens;

pub use abi::ENDLESS;
pub use effect::{DataBlock, LevelOfDetail, MAX_FRAME_DURATION, Program, Scope, TableInfo};
pub use events::{ActivationTriggers, EventQueue, EventSource, EventTrigger, Signal};
pub use kernel::SpatialQueries;
pub use kernel::{Kernel, KernelId, KernelKind, MotionKind, RenderKind};
pub use layer::{FluidGroup, Layer, LayerContents, MAX_BODY_LAYERS, Motion, RigidBodies};
pub use parameter::{Parameter, ParameterError, ParameterValue};
pub use renderer::{Blend, Encoding, PrimitiveKind, Renderer, Sorting, StripKind, Texture};
pub use spawning::{SpawnInfo, SpawnSource, Spawner};
pub use validation::{Expected, ValidationError};
pub use value_range::{RangeId, RangeValue, ValueRange};
pub use viewpoint::{Viewpoint, ViewpointError};
