//! The editable form of an effect: its nodes, wires and values, their RON serialization, and edits.
//!
//! This module does not depend on node kinds. A document stores whatever its file contains, valid or not, and
//! writes it back without loss. The compiler validates it.

mod curve;
mod diagnostic;
mod edit;
mod excerpt;
mod file;
mod history;
mod id;
mod model;
mod read;
pub(crate) mod types;
mod write;

pub use curve::CurveKey;
pub use diagnostic::{
    AssetError, Diagnostic, DiagnosticKind, ExpressionError, Limit, LimitExceeded, Location, NodeFileError,
    NodeFileErrorKind, Position, Severity, SourceMap, SubsystemLink, Suggestion, UnknownName,
};
#[cfg(feature = "app")]
pub(crate) use edit::find_unused_name;
#[cfg(feature = "app")]
pub(crate) use file::PendingFile;
pub use file::{replace_file, resolve_path};
pub use history::History;
pub use id::{NodeId, ParsePortRefError, PortRef};
pub use model::{
    Camera, Cue, DEFAULT_STEP_RATE, Effect, Exposed, FORMAT_VERSION, Frame, INNER_EFFECT, MAX_DURATION,
    MAX_NESTING_DEPTH, Node, Note, Parameter, SUBSYSTEM, Value, Wire,
};

pub use crate::text::FileError;
