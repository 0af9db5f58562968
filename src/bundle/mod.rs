//! A [`Program`](crate::program::Program) as one file, for a game to ship. `docs/bundle.md` describes the
//! format.
//!
//! ```no_run
//! # fn play(runtime: &mut faisca::runtime::Runtime) -> Result<(), Box<dyn std::error::Error>> {
//! let program = faisca::bundle::read(&std::fs::read("campfire.fxb")?)?;
//! let effect = runtime.load(program);
//! # Ok(()) }
//! ```
//!
//! `archive` is the zip container, and `entries` reads the entries that all versions have in common.
//! `reader` selects `v1` or `v2` by the version in the manifest. Only version 2 is written.

mod archive;
mod entries;
mod error;
mod format;
mod reader;
mod v1;
mod v2;

pub use archive::{File, write};
pub use error::{CodeMigrationError, CodeMigrationErrorKind, Corruption, Error, SourceError};
pub use format::{EXTENSION, VERSION};
pub use reader::{read, read_source};
pub use v2::{files, files_with_source};
