//! The buffers and bind groups of effects, and the scene inputs that all effects share.

mod bind_groups;
mod effect_buffers;
mod scene_inputs;
mod storage;
mod uniforms;

pub use bind_groups::{EffectBindGroups, RendererBindGroups};
pub use effect_buffers::EffectBuffers;
pub use scene_inputs::SceneInputs;
pub use storage::Storage;
pub use uniforms::{Uniforms, compute_layer_params};
