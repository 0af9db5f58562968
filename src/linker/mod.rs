//! Joins effect code with the built-in shaders into complete WGSL modules.
//!
//! Each source is split once into module-scope declarations. A module is the effect code, followed by the
//! declarations that it and the module's entry points reach. Every private name gets [`PRIVATE_PREFIX`], so
//! it cannot collide with a name in a node file. `shaders/interface` defines what effect code may use.

mod accessors;
mod files;
mod generation;
pub(crate) mod library;
mod modules;
mod source;
pub(crate) mod syntax;
#[cfg(all(test, feature = "compiler"))]
mod tests;

pub use crate::program::abi::entry_points::BuiltinModule;
#[cfg(feature = "preview")]
pub(crate) use library::link_host_shader;
pub use library::{LIGHTS_WGSL, reads_observer};
pub use modules::{link, link_builtin};
pub use source::{PRIVATE_PREFIX, to_linked_name};
