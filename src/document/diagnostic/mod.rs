//! Typed errors and warnings about an effect, and their locations in its source text.
//!
//! The reader and the compiler both report a [`Diagnostic`], so that a host handles one type. Its
//! [`DiagnosticKind`] carries the names, limits and types involved, and formats the message.

mod asset;
mod kind;
mod limit;
mod location;
mod node_file;
mod unknown_name;

pub use asset::AssetError;
pub use kind::{Diagnostic, DiagnosticKind, ExpressionError, Severity, SubsystemLink};
pub use limit::{Limit, LimitExceeded};
pub use location::{Location, Position, SourceMap};
pub use node_file::{NodeFileError, NodeFileErrorKind};
pub use unknown_name::{Suggestion, UnknownName};
