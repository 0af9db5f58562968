//! The data model. An effect contains values and a value can embed an effect, so both are defined here.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::curve::CurveKey;
use super::id::{NodeId, PortRef};

/// The version of the preset format that this build writes.
pub const FORMAT_VERSION: u32 = 1;
pub const DEFAULT_STEP_RATE: u32 = 60;
/// The maximum `loop_length` and `prewarm`, in seconds.
pub const MAX_DURATION: f32 = 3600.0;

/// The maximum depth of nested sub-systems.
pub const MAX_NESTING_DEPTH: usize = 16;
/// The kind of a sub-system node.
pub const SUBSYSTEM: &str = "subsystem";
/// The port of a sub-system node that references or embeds its effect.
pub const INNER_EFFECT: &str = "effect";

/// The node graph of an effect, with its settings and its editor layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub name: String,
    pub description: String,
    /// Simulation steps per second.
    pub step_rate: u32,
    /// The period of spawn nodes and of curves over time, in seconds. 0 disables looping.
    pub loop_length: f32,
    /// The time that an instance is simulated for before its first frame, in seconds.
    pub prewarm: f32,
    pub parameters: Vec<Parameter>,
    pub nodes: Vec<Node>,
    pub wires: Vec<Wire>,
    /// The ports that the effect exposes as a sub-system. Several inputs can share one name.
    pub inputs: Vec<Exposed>,
    pub outputs: Vec<Exposed>,
    /// Canvas positions. A node without an entry is laid out automatically.
    pub positions: IndexMap<NodeId, [f32; 2]>,
    /// The nodes that are collapsed to their title on the canvas.
    pub folded: Vec<NodeId>,
    pub frames: Vec<Frame>,
    pub notes: Vec<Note>,
    pub camera: Option<Camera>,
    /// Unsaved edits to the preset files of sub-systems, by canonical path. They are not serialized.
    pub drafts: IndexMap<PathBuf, Arc<Effect>>,
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            step_rate: DEFAULT_STEP_RATE,
            loop_length: 0.0,
            prewarm: 0.0,
            parameters: Vec::new(),
            nodes: Vec::new(),
            wires: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            positions: IndexMap::new(),
            folded: Vec::new(),
            frames: Vec::new(),
            notes: Vec::new(),
            camera: None,
            drafts: IndexMap::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub id: NodeId,
    pub kind: String,
    /// Input values by port name. A port without an entry has its default.
    pub values: IndexMap<String, Value>,
    /// Whether the compiler bypasses the node.
    pub muted: bool,
}

impl Node {
    pub fn new(id: NodeId, kind: &str) -> Self {
        Self { id, kind: kind.into(), values: IndexMap::new(), muted: false }
    }
}

/// A connection from an output port to an input port.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wire {
    pub from: PortRef,
    pub to: PortRef,
}

/// A port of an effect, and its name on a sub-system node that contains the effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exposed {
    pub name: String,
    pub port: PortRef,
}

/// A value that the host, or `--set`, can change at run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub default: Value,
    /// The inclusive minimum and maximum of each component.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<(f32, f32)>,
}

/// A titled group of nodes on the canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    pub nodes: Vec<NodeId>,
}

/// A free-standing text annotation on the canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub text: String,
    pub position: [f32; 2],
}

/// The default viewpoint of the effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub eye: [f32; 3],
    pub target: [f32; 3],
    /// The vertical field of view, in degrees.
    #[serde(default = "default_fov")]
    pub fov: f32,
}

fn default_fov() -> f32 {
    45.0
}

/// The value of an input port.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Float(f32),
    Int(i32),
    Bool(bool),
    Vec2(f32, f32),
    Vec3(f32, f32, f32),
    /// Linear RGB, with straight alpha.
    Color(f32, f32, f32, f32),
    Choice(String),
    Text(String),
    /// A path relative to the preset's directory.
    File(String),
    /// A piecewise linear curve of `(time, value)` keys.
    Curve(Vec<(f32, f32)>),
    /// A piecewise cubic curve whose keys have slopes.
    Spline(Vec<CurveKey>),
    Gradient(Vec<(f32, [f32; 4])>),
    Param(String),
    /// A uniform random range, sampled once per particle.
    Random(Box<Value>, Box<Value>),
    /// The `(time, cue)` entries of a sequence.
    Cues(Vec<(f32, Cue)>),
    /// An embedded effect. It is serialized with the preset syntax, not through serde.
    #[serde(skip)]
    Effect(Arc<Effect>),
}

impl Value {
    pub fn random(low: Value, high: Value) -> Self {
        Self::Random(Box::new(low), Box::new(high))
    }

    /// Returns the name of the variant in RON.
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Float(_) => "Float",
            Self::Int(_) => "Int",
            Self::Bool(_) => "Bool",
            Self::Vec2(..) => "Vec2",
            Self::Vec3(..) => "Vec3",
            Self::Color(..) => "Color",
            Self::Choice(_) => "Choice",
            Self::Text(_) => "Text",
            Self::File(_) => "File",
            Self::Curve(_) => "Curve",
            Self::Spline(_) => "Spline",
            Self::Gradient(_) => "Gradient",
            Self::Param(_) => "Param",
            Self::Random(..) => "Random",
            Self::Cues(_) => "Cues",
            Self::Effect(_) => "Effect",
        }
    }

    /// Returns every numeric literal in the value.
    pub fn numbers(&self) -> Vec<f32> {
        match *self {
            Self::Float(x) => vec![x],
            Self::Int(x) => vec![x as f32],
            Self::Vec2(x, y) => vec![x, y],
            Self::Vec3(x, y, z) => vec![x, y, z],
            Self::Color(r, g, b, a) => vec![r, g, b, a],
            Self::Curve(ref keys) => keys.iter().flat_map(|&(at, value)| [at, value]).collect(),
            Self::Spline(ref keys) => keys
                .iter()
                .flat_map(|key| [key.time, key.value].into_iter().chain(key.slopes.into_iter().flatten()))
                .collect(),
            Self::Gradient(ref keys) => {
                keys.iter().flat_map(|&(at, [r, g, b, a])| [at, r, g, b, a]).collect()
            }
            Self::Random(ref low, ref high) => [low.numbers(), high.numbers()].concat(),
            Self::Cues(ref cues) => {
                cues.iter().flat_map(|(at, cue)| [vec![*at], cue.numbers()].concat()).collect()
            }
            Self::Effect(_)
            | Self::Bool(_)
            | Self::Choice(_)
            | Self::Text(_)
            | Self::File(_)
            | Self::Param(_) => Vec::new(),
        }
    }

    /// Returns a `Curve` if no key has a slope, and otherwise a `Spline`.
    pub fn curve(keys: Vec<CurveKey>) -> Self {
        if keys.iter().all(|key| key.slopes == [None; 2]) {
            Self::Curve(keys.iter().map(|key| (key.time, key.value)).collect())
        } else {
            Self::Spline(keys)
        }
    }

    /// Returns the keys of a `Curve` or a `Spline`, sorted by time.
    pub fn curve_keys(&self) -> Option<Vec<CurveKey>> {
        let mut keys = match self {
            Self::Curve(keys) => keys.iter().map(|&(at, value)| (at, value, None, None).into()).collect(),
            Self::Spline(keys) => keys.clone(),
            _ => return None,
        };
        keys.sort_by(|a: &CurveKey, b| a.time.total_cmp(&b.time));
        Some(keys)
    }

    /// Returns true for a curve, a spline or a gradient.
    pub fn has_keys(&self) -> bool {
        matches!(self, Self::Curve(_) | Self::Spline(_) | Self::Gradient(_))
    }
}

/// An action that a sequence performs at a given time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Cue {
    /// Sends a named event. The payload is in effect space.
    Send {
        event: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        position: Option<[f32; 3]>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        velocity: Option<[f32; 3]>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        normal: Option<[f32; 3]>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<[f32; 4]>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        size: Option<f32>,
    },
    /// Starts or restarts the emitter or the sub-system with this id.
    Start(String),
    Stop(String),
    /// Interpolates `parameter` to the value `to` during `over` seconds.
    Set {
        parameter: String,
        to: Value,
        #[serde(default)]
        over: f32,
    },
}

impl Cue {
    /// Returns a `Send` cue without a payload.
    pub fn send(event: &str) -> Self {
        Self::Send {
            event: event.into(),
            position: None,
            velocity: None,
            normal: None,
            color: None,
            size: None,
        }
    }

    /// Returns the id of the node that the cue starts or stops.
    pub fn target(&self) -> Option<&str> {
        if let Self::Start(id) | Self::Stop(id) = self { Some(id) } else { None }
    }

    fn numbers(&self) -> Vec<f32> {
        match self {
            Self::Send { position, velocity, normal, color, size, .. } => {
                let vectors = [position, velocity, normal].into_iter().flatten().flatten();
                vectors.chain(color.iter().flatten()).chain(size).copied().collect()
            }
            Self::Set { to, over, .. } => [to.numbers(), vec![*over]].concat(),
            Self::Start(_) | Self::Stop(_) => Vec::new(),
        }
    }
}

impl std::fmt::Display for Cue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Send { event, .. } => write!(f, "Send {event}"),
            Self::Start(id) => write!(f, "Start {id}"),
            Self::Stop(id) => write!(f, "Stop {id}"),
            Self::Set { parameter, .. } => write!(f, "Set {parameter}"),
        }
    }
}
