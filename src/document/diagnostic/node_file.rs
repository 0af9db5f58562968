//! The errors of parsing a node file.

use super::unknown_name::UnknownName;
use crate::document::types::WireType;
use crate::text::FileError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{kind}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct NodeFileError {
    /// The 1-based line, if the error has one.
    pub line: Option<usize>,
    pub kind: NodeFileErrorKind,
}

impl From<NodeFileErrorKind> for NodeFileError {
    fn from(kind: NodeFileErrorKind) -> Self {
        Self { line: None, kind }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NodeFileErrorKind {
    #[error(transparent)]
    File(#[from] FileError),
    /// `message` is naga's.
    #[error("{message}")]
    InvalidWgsl { message: String },
    #[error(
        "missing or invalid `//! @role`; expected a role such as force, birth, over_life, value or material"
    )]
    MissingRole,
    #[error("missing `//!` title line")]
    MissingTitle,
    #[error(
        "the kind name {name:?} is used as a function name, so it can contain only letters, digits and _"
    )]
    InvalidName { name: String },
    #[error("the kind name {name:?} is reserved by a built-in node; rename the file")]
    BuiltInName { name: String },
    #[error("the kind name `{name}` is a WGSL built-in identifier; rename the file and its function")]
    WgslBuiltInName { name: String },
    #[error("the name `{name}` starts with `{prefix}`, which is reserved for the runtime's shaders")]
    ReservedPrefix { name: String, prefix: &'static str },
    #[error("the file uses a role, tag or function that is restricted to built-in nodes")]
    BuiltInOnly,
    #[error(transparent)]
    UnknownTag(#[from] UnknownName),
    #[error("invalid @{tag} argument {argument:?}: {reason}")]
    InvalidTagArgument { tag: String, argument: String, reason: String },
    #[error("missing function `{name}`")]
    MissingFunction { name: String },
    #[error("the first argument of the node's function must be the struct of its ports")]
    MissingPortStruct,
    #[error("every member of struct `{name}` requires a `///` comment")]
    MissingPortComment { name: String },
    #[error("port {name:?}: {cause}")]
    InvalidPort { name: String, cause: Box<NodeFileErrorKind> },
    #[error("the name collides with a port that all nodes of this role share")]
    SharedPortCollision,
    #[error("the member's type is not a supported port type")]
    UnsupportedPortType,
    #[error("missing or invalid @default; expected {expected}")]
    MissingDefault { expected: &'static str },
    #[error(
        "`{function}` must return Billboard, Card, Solid, Strip or Droplet for a renderer, or Lamp for a light"
    )]
    InvalidRendererReturnType { function: String },
    #[error("the role requires a port `{}: {}`", .expected.output_name(), .expected.wgsl_name())]
    MissingChainInput { expected: WireType },
    #[error("a spawn node requires a port with `@bounds births_per_second` or `@bounds births_at_once`")]
    MissingSpawnBounds,
    #[error("a value node must return bool, f32, vec2f, vec3f or vec4f, and must not write an attribute")]
    InvalidValueFunction,
}
