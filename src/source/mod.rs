//! Finds the effect that a user names, and moves an effect's source into and out of a bundle.
//!
//! The source of a bundle is a directory that compiles to the bundle's program: `effect.ron` with its
//! sub-systems embedded, `nodes/KIND.wgsl` and `assets/N.EXTENSION`.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use faisca::source::{Source, build_bundle, extract_bundle_source};
//!
//! let source = Source::open("torch.ron".as_ref())?;
//! std::fs::write("torch.fxb", build_bundle(&source.effect, source.directory())?.bytes)?;
//! let recovered = extract_bundle_source("torch.fxb".as_ref(), "torch".as_ref())?;
//! # Ok(()) }
//! ```

mod assets;
mod directory;
mod error;
mod export;
mod extraction;
mod lookup;
mod node_files;

pub use error::{ExportError, ExtractError};
pub use export::{BuiltBundle, build_bundle, collect_source, set_parameter_defaults};
pub use extraction::{extract_bundle_source, read_bundle_source};
pub use lookup::{DiagnosticReport, Playable, Source};
#[cfg(feature = "app")]
pub(crate) use lookup::{is_bundle, parent_directory};
