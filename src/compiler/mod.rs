//! Compiles a document to a [`Program`](crate::program::Program). Compilation needs no GPU.
//!
//! Each module imports only those above it in this table.
//!
//! | Module | Responsibility |
//! |---|---|
//! | `diagnostic` | The result of a compilation. |
//! | `graph` | Expands sub-systems into one graph, and validates its values, wires and types. |
//! | `plan` | Finds the layers and event queues, removes dead nodes, and lays out attributes and instances. |
//! | `assets` | Loads and caches the presets, images, models and fields that nodes reference. |
//! | `codegen` | Generates the effect's WGSL. |
//! | `driver` | The [`Compiler`], which runs these stages and assembles the program. |
//!
//! Numeric values go into uniform buffers, so only choices and wiring change the generated code.

mod assets;
mod codegen;
mod diagnostic;
mod driver;
mod graph;
mod plan;

#[cfg(feature = "app")]
pub(crate) use assets::FileFingerprints;
pub use assets::read_image;
pub use diagnostic::CompileResult;
pub use driver::Compiler;
pub use graph::{MAX_KEYS, connect};
