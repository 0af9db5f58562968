//! Checks that a program is safe to play, since one can come from a file or be built by hand.
//!
//! A valid program cannot make the runtime index out of bounds, overflow an offset, or record an invalid
//! dispatch or draw. Whether its WGSL compiles and whether it fits the device are checked at load.

mod error;
mod kernels;
mod layers;
mod program;
mod references;
mod renderers;
mod scopes;
#[cfg(test)]
mod tests;

pub use error::{Expected, ValidationError};
