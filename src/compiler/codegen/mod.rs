//! The back end: generates the effect's own WGSL, which defines the hooks that the fixed shaders call.
//!
//! `shaders/interface` declares those hooks, and the services that they may use. Both are spelled with the linker's
//! private prefix, `faisca_`. Some generated locals have it too, so that they cannot hide a node's function.
//!
//! `module` accumulates the text and the uniform values of one module, and `inputs` generates the expressions
//! for node inputs. [`CodeGenerator`] builds the kernels from them: the particle step (`step`, `motion`,
//! `events`), the renderers (`render`), and the per-instance schedule (`schedule`, `spawning`, `signals`).

mod events;
mod generator;
mod inputs;
mod line;
mod module;
mod motion;
mod render;
mod schedule;
mod signals;
mod spawning;
mod step;

pub use generator::CodeGenerator;
pub use module::GeneratedModule;
