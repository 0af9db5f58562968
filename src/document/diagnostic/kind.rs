//! A diagnostic, and every condition that one can report.

use std::fmt;
use std::path::PathBuf;

use super::asset::AssetError;
use super::limit::LimitExceeded;
use super::location::{Location, Position, SourceMap};
use super::node_file::NodeFileError;
use super::unknown_name::UnknownName;
use crate::document::id::NodeId;
use crate::document::types::{ValueType, WireType};
use crate::text::FileError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Compilation produces no program.
    Error,
    /// Compilation produces a program, which may not behave as intended.
    Warning,
}

/// An error or a warning at one location of a document.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub kind: DiagnosticKind,
    pub location: Location,
    pub node: Option<NodeId>,
    pub port: Option<String>,
    /// The message of `kind`, followed by that of `within`.
    pub message: String,
    /// For [`DiagnosticKind::InSubsystem`], the diagnostic of the nested effect.
    pub nested: Option<Box<Diagnostic>>,
}

/// The condition that a diagnostic reports. `Display` formats its message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagnosticKind {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("duplicate {category} {name:?}")]
    DuplicateName { category: &'static str, name: String },
    #[error(transparent)]
    LimitExceeded(#[from] LimitExceeded),

    // Parsing a preset.
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the file is empty")]
    EmptyFile,
    /// `message` is the RON parser's.
    #[error("{message}")]
    Syntax { message: String },
    #[error("missing field {field:?}")]
    MissingField { field: &'static str },
    #[error("the nesting exceeds the parser's recursion limit")]
    RecursionLimit,
    #[error("the value contains NaN; numbers must be finite")]
    NotANumber,
    #[error("the number {literal} has no type; write it as Float({literal})")]
    UntypedNumber { literal: String },
    #[error("step_rate is {actual}; expected an integer from 1 to {maximum}")]
    InvalidStepRate { actual: f32, maximum: f32 },
    #[error("{field} is {actual}; expected 0 to {maximum} seconds")]
    InvalidDuration { field: &'static str, actual: f32, maximum: f32 },
    #[error(
        "unsupported preset version {actual}; expected version {supported}{}",
        if actual > supported { ": update faisca" } else { "" }
    )]
    UnsupportedVersion { actual: u32, supported: u32 },
    #[error("{reason}")]
    InvalidCamera { reason: String },

    // Files that nodes reference.
    #[error("no file is selected")]
    NoFileSelected,
    #[error("{name}: {cause}")]
    Asset { name: String, cause: AssetError },
    #[error("{}:{}: {}", path.display(), cause.line.unwrap_or(1), cause.kind)]
    NodeFile { path: PathBuf, cause: Box<NodeFileError> },

    // Sub-systems.
    /// Wraps [`Diagnostic::within`]. `file` is `None` for an embedded effect.
    #[error("in {}", match file {
        Some((name, position)) => format!("{name}:{position}"),
        None => "the embedded effect".into(),
    })]
    InSubsystem { file: Option<(String, Position)> },
    #[error("{name}{}: {cause}", match cause.location {
        Location::At(position) => format!(":{position}"),
        _ => String::new(),
    })]
    InvalidSubsystemFile { name: String, cause: Box<Diagnostic> },
    #[error("{name}: the file has not been loaded")]
    SubsystemFileNotLoaded { name: String },
    #[error("the sub-systems include each other recursively: {}", join(links, ", where "))]
    SubsystemCycle { links: Vec<SubsystemLink> },

    // Parameters and port values.
    #[error("parameter {name:?}: {cause}")]
    InvalidParameter { name: String, cause: Box<DiagnosticKind> },
    #[error("the range is ({min}, {max}); it must be finite, ascending, and contain the default")]
    InvalidParameterRange { min: f32, max: f32 },
    #[error("the default is {actual}(…); expected a Float, Int, Bool, Vec2, Vec3 or Color")]
    InvalidParameterDefault { actual: &'static str },
    #[error("the value contains {actual}; numbers must be finite, with a magnitude below {maximum:e}")]
    NumberTooLarge { actual: f32, maximum: f32 },
    #[error("the value is {actual}; the minimum is {minimum}")]
    BelowMinimum { actual: f32, minimum: f32 },
    #[error("the value is {actual}; the maximum is {maximum}")]
    AboveMaximum { actual: f32, maximum: f32 },
    #[error("this input takes {expected}, not {actual}(…)")]
    ValueTypeMismatch { expected: &'static str, actual: &'static str },
    #[error("this input takes {expected}, but parameter {parameter:?} is {actual}(…)")]
    ParameterTypeMismatch { parameter: String, expected: &'static str, actual: &'static str },
    #[error("this input takes a wire that gives {}, not a value", .expected.description())]
    WireRequired { expected: WireType },
    #[error("this input takes only a constant")]
    ConstantRequired,
    #[error("the key count is {actual}; expected 1 to {maximum}")]
    InvalidKeyCount { actual: usize, maximum: usize },
    #[error("a file reference must be written File({name:?})")]
    FileTagRequired { name: String },
    #[error("`muted` is a field of the node, not a port; write `muted: true` next to `kind`")]
    MutedAsPort,
    #[error(transparent)]
    Expression(#[from] ExpressionError),

    // Wires and exposed ports.
    #[error("the source port is an input; a wire goes from an output to an input")]
    WireFromInput,
    #[error(
        "this input takes {}, and {source_title} gives {}{}",
        .expected.description(), .actual.description(), suggest_wire_adapter(*.expected, *.actual)
    )]
    WireTypeMismatch { expected: WireType, actual: WireType, source_title: String },
    #[error("this input takes {expected}, and cannot be wired")]
    InputNotWirable { expected: &'static str },
    #[error("these particles are already wired to {consumer:?}, and can be simulated only once")]
    AlreadySimulated { consumer: String },
    #[error("duplicate wire: these two ports are already connected")]
    DuplicateWire,
    #[error("this input takes one wire, and already has one from {source_node:?}")]
    InputAlreadyWired { source_node: String },
    #[error("a Report node takes only events; wire an On Birth node after the layer")]
    ReportRequiresEvent,
    /// `nodes` starts and ends with the same node path.
    #[error("the wires form a loop: {}", join(nodes.iter().map(|node| format!("{node:?}")), " to "))]
    WireCycle { nodes: Vec<String> },
    #[error("exposed as {name:?}: {cause}")]
    InvalidExposedPort { name: String, cause: Box<DiagnosticKind> },
    #[error(
        "only spawns, events, forces, colliders and live particles can be exposed; pass values as parameters"
    )]
    NotExposable,
    #[error("a rate or a burst runs on this effect's clock, so it cannot be an output; an event can")]
    SpawnNotExposable,
    #[error("the name collides with a built-in input of the sub-system node")]
    ReservedInputName,
    #[error("the name collides with a parameter")]
    InputNameIsParameter,
    #[error("another exposed input with this name has a different wire type")]
    ExposedTypeConflict,
    #[error("a port name must be non-empty, and must not contain a dot")]
    InvalidPortName,

    // Type inference and attribute access.
    #[error("this input takes {}", describe_mismatch(*.expected, *.actual))]
    InputTypeMismatch { expected: ValueType, actual: ValueType },
    #[error("the expression must give {}", describe_mismatch(*.expected, *.actual))]
    ExpressionTypeMismatch { expected: ValueType, actual: ValueType },
    #[error("this attribute is {}", describe_mismatch(*.expected, *.actual))]
    AttributeTypeMismatch { expected: ValueType, actual: ValueType },
    #[error("{0} (a Set node defines a custom attribute)")]
    UndefinedAttribute(UnknownName),
    #[error("a spawn node runs before there is a particle, so its inputs cannot read particle attributes")]
    SpawnReadsParticle,
    #[error(
        "a sub-system's inputs cannot read particle attributes; use Parent Attribute to read its parent's"
    )]
    SubsystemReadsParticle,
    #[error(
        "parent and event data are available only at the birth of a particle; \
         store the value with Set at Birth, and read it with Get Attribute"
    )]
    ParentReadAfterBirth,
    #[error(
        "other particles can be queried only during the simulation step; \
         store the value with Set Attribute, and read it with Get Attribute"
    )]
    SpatialQueryOutsideStep,
    #[error("a shape's inputs cannot depend on another shape")]
    ShapeDependsOnShape,

    // Layers.
    #[error("the particles are not wired to Simulate, Fluid or Rigid Bodies, so the node has no effect")]
    MissingSolver,
    #[error("the spawn input has no source; wire a Rate, a Burst or an event to it")]
    MissingSpawnSource,
    #[error("no live particles reach the renderer, so it draws nothing")]
    MissingParticles,
    #[error("the shape input is not wired, so the node has no effect")]
    MissingShape,
    #[error("the node is in a spawned sub-system, so it cannot act on particles outside its own instance")]
    ActsOutsideInstance,
    #[error(
        "the node is in a spawned sub-system, so an external event has no one copy to target; \
         wire the event to the spawn input of the sub-system"
    )]
    AmbiguousEventTarget,
    #[error(
        "the spawn count has no known bound, so a default capacity of up to 1,000,000 is reserved; \
         give its parameters a range, insert a Remap node, or set the emitter's max_alive"
    )]
    UnboundedSpawnCount,

    // Sequences and named events.
    #[error("cue at {time} s: {cause}")]
    InvalidCue { time: f32, cause: Box<DiagnosticKind> },
    #[error("a cue time is {time} s; the minimum is 0")]
    NegativeCueTime { time: f32 },
    #[error("parameter {parameter:?} takes a constant {expected}, not {actual}(…)")]
    CueTypeMismatch { parameter: String, expected: &'static str, actual: &'static str },
    #[error("the cue at {time} s is unreachable, because the sequence loops at {loop_length} s")]
    UnreachableCue { time: f32, loop_length: f32 },
    #[error("the event name is empty, so the node has no effect")]
    MissingEventName,
    #[error("the event {name:?} has no listener in this effect")]
    EventWithoutListener { name: String },
    #[error(
        "the event {name:?} has no sender; a spawned sub-system receives events only from its own sequences"
    )]
    EventWithoutSender { name: String },

    // Fluids and rigid bodies.
    #[error(
        "spacing is {emitter_spacing} m, but that of the Fluid node is {fluid_spacing} m, \
         so the fluid will expand or contract"
    )]
    SpacingMismatch { emitter_spacing: f32, fluid_spacing: f32 },
    #[error("spacing is {spacing} m, which differs from that of another liquid, so the two do not interact")]
    LiquidsDoNotInteract { spacing: f32 },
    #[error("fluids and rigid bodies are simulated in world space, so the local space setting is ignored")]
    LocalSpaceIgnored,
    #[error("the effect has no rigid bodies, so the collider has no effect")]
    MissingRigidBodies,
    #[error("rigid bodies cannot hit a `{kind}` node; use a Collider with a shape")]
    UnsupportedBodyCollider { kind: String },
    #[error("rigid bodies cannot hit this shape, because its node file defines no function `{kind}_form`")]
    UnsupportedBodyShape { kind: String },

    // Code generation.
    /// `message` is naga's.
    #[error("the generated WGSL does not compile: {message}")]
    InvalidShader { message: String },
}

/// An error in the WGSL expression of a `@code` port.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpressionError {
    #[error("expected one expression; `{token}` is not allowed")]
    ForbiddenToken { token: &'static str },
    #[error("{0}; use a node file for longer code")]
    LimitExceeded(LimitExceeded),
    /// `message` is naga's.
    #[error("{message}")]
    InvalidWgsl { message: String },
    #[error("the expression has no value")]
    NoValue,
    #[error("an expression cannot write particle attributes")]
    WritesAttribute,
    #[error("the expression must have the type f32, vec2f, vec3f, vec4f or bool; write 1.0 instead of 1")]
    UnsupportedType,
}

/// One edge of a sub-system inclusion cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubsystemLink {
    pub node: NodeId,
    /// The preset file that `node` references, or `None` if it embeds its effect.
    pub file: Option<String>,
}

fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn suggest_wire_adapter(expected: WireType, actual: WireType) -> &'static str {
    match (actual, expected) {
        (WireType::Newborn, WireType::Live) => ": insert a Simulate node between them",
        (WireType::Live, WireType::Newborn) => ": move the node between the Emitter and Simulate",
        (WireType::Live, WireType::Spawn) => ": insert an event such as On Death between them",
        (WireType::Shape, WireType::Collider) => ": insert a Collider node between them",
        _ => "",
    }
}

fn describe_mismatch(expected: ValueType, actual: ValueType) -> String {
    let hint = if expected <= ValueType::Float { ": insert a Component or a Length node" } else { "" };
    format!("{}, not {}{hint}", expected.description(), actual.description())
}

impl Diagnostic {
    pub fn new(severity: Severity, location: Location, kind: impl Into<DiagnosticKind>) -> Self {
        let kind = kind.into();
        Self { severity, message: kind.to_string(), kind, location, node: None, port: None, nested: None }
    }

    pub fn error(location: Location, kind: impl Into<DiagnosticKind>) -> Self {
        Self::new(Severity::Error, location, kind)
    }

    pub fn with_node(self, node: &NodeId) -> Self {
        Self { node: Some(node.clone()), ..self }
    }

    pub fn with_port(self, node: &NodeId, port: &str) -> Self {
        Self { port: Some(port.into()), ..self.with_node(node) }
    }

    /// Wraps a diagnostic of a nested effect as one at `location` in the parent effect. `file` is the name of
    /// the nested preset and the diagnostic's position in it, or `None` for an embedded effect.
    pub(crate) fn wrap_in_subsystem(self, location: Location, file: Option<(String, Position)>) -> Self {
        let outer = Self::new(self.severity, location, DiagnosticKind::InSubsystem { file });
        Self { message: format!("{}: {self}", outer.kind), nested: Some(self.into()), ..outer }
    }

    /// Returns the diagnostic at the end of the `within` chain.
    pub fn innermost(&self) -> &Self {
        self.nested.as_deref().map_or(self, Self::innermost)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Formats the diagnostic as `path:line:column: severity: message`.
    pub fn report(&self, path: impl fmt::Display, source_map: &SourceMap) -> String {
        format!("{path}:{}: {}: {self}", source_map.find(&self.location), self.severity)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.node, &self.port) {
            (Some(node), Some(port)) => write!(f, "node {:?}, port {port:?}: ", node.0)?,
            (Some(node), None) => write!(f, "node {:?}: ", node.0)?,
            (None, _) => {}
        }
        f.write_str(&self.message)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for SubsystemLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} includes {}", self.node.0, self.file.as_deref().unwrap_or("an embedded effect"))
    }
}
