//! The description of a node kind, as parsed from its node file.

use serde::Deserialize;

use super::port::Port;
use super::role::Role;
use super::wgsl::AttributeAccess;
use crate::document::Value;
use crate::document::types::{ValueType, WireType};

/// A node kind.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The name that presets use, and the name of the kind's WGSL function.
    pub name: String,
    pub title: String,
    pub description: String,
    pub search_words: String,
    /// The ports that the canvas always shows (`@shows`). With `None`, it shows the first value port.
    pub visible_ports: Option<Vec<String>>,
    /// The values that the editor assigns to a new node instead of the defaults (`@fresh`).
    pub initial_values: Vec<(String, Value)>,
    /// The shared ports whose defaults the kind overrides (`@default` in the heading).
    pub overridden_defaults: Vec<String>,
    pub role: Role,
    /// The wireframe that the editor draws for the node (`@outline`).
    pub outline: Option<Outline>,
    /// The emission pattern of an emitter that schedules its own births (`@births`).
    pub(crate) emission: Option<EmissionPattern>,
    /// Whether the ports `near`, `far` and `least` set the effect's level of detail (`@lod`).
    pub(crate) controls_lod: bool,
    pub inputs: Vec<Port>,
    /// At most one, except for a prop or a sub-system.
    pub outputs: Vec<Output>,
    pub(crate) struct_name: String,
    pub(crate) source: String,
    /// The struct member that receives the node's random seed (`@salt`).
    pub(crate) salt_member: Option<String>,
    /// The struct member that receives the parent's value of the named attribute (`@inherited`).
    pub(crate) inherited_member: Option<String>,
    /// The struct member that receives the result of a material's `_particle` function (`@prepared`).
    pub(crate) prepared_member: Option<String>,
    /// Whether the material samples the scene colour behind it (`@bends`).
    pub(crate) refracts: bool,
    /// The functions of a renderer: one, or one per choice of the `@picks` port.
    pub(crate) variants: Vec<RendererVariant>,
    /// Whether an event node's function takes a pointer to one float of per-particle state.
    pub(crate) has_state: bool,
    /// When an event node fires (`@happens`).
    pub(crate) event_timing: EventTiming,
    pub(crate) return_type: Option<ValueType>,
    /// The rule that bounds the output, and the indices of its two operand ports (`@reach`).
    pub(crate) range_rule: Option<(RangeRule, (usize, usize))>,
    /// Whether the force can have a flow velocity (`@flows`).
    pub(crate) has_flow: bool,
    pub(crate) access: AttributeAccess,
    /// The simulation method of a solver node.
    pub(crate) solver_kind: SolverKind,
    /// The functions that the file defines in addition to those that its role requires.
    pub(crate) optional_hooks: Vec<OptionalHook>,
    /// The number of obstacles that a collider reports to the rigid-body solver (`@obstacles`).
    pub(crate) obstacle_count: u32,
    /// Whether only the compiler instantiates the kind, when it expands a prop (`@part`).
    pub(crate) is_internal: bool,
}

/// A wireframe in the node's local space. Each variant names the ports that give its dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outline {
    /// The radius is the value of `radius_port`.
    Sphere { radius_port: String },
    /// `radius`.
    Hemisphere,
    /// `size`.
    Box,
    /// `size`, with a marker for the normal.
    Plane,
    /// `radius` and `height`.
    Cylinder,
    /// `radius`, `top_radius` and `height`.
    Cone,
    /// `radius` and `height`.
    Capsule,
    /// `radius`, as a vector of two semi-axes.
    Disc,
    /// `radius`, `inner_radius` and `arc`.
    Ring,
    /// `radius` and `tube_radius`.
    Torus,
    /// `length`.
    Line,
    /// `size`: a rectangle if `opening` is `rectangle`, and otherwise an ellipse.
    Nozzle,
    /// A cylinder of height 2 whose radius is `core`.
    Vortex,
}

impl Outline {
    /// Parses the argument of `@outline`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        Some(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["sphere"] => Self::Sphere { radius_port: "radius".into() },
            ["sphere", port] => Self::Sphere { radius_port: port.into() },
            ["hemisphere"] => Self::Hemisphere,
            ["box"] => Self::Box,
            ["plane"] => Self::Plane,
            ["cylinder"] => Self::Cylinder,
            ["cone"] => Self::Cone,
            ["capsule"] => Self::Capsule,
            ["disc"] => Self::Disc,
            ["ring"] => Self::Ring,
            ["torus"] => Self::Torus,
            ["line"] => Self::Line,
            ["nozzle"] => Self::Nozzle,
            ["vortex"] => Self::Vortex,
            _ => return None,
        })
    }
}

/// Selects the formula that bounds the births of an emitter that has no spawn node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EmissionPattern {
    /// One particle, once.
    Single,
    /// A lattice that fills `size` at `spacing`, once.
    Lattice,
    /// A continuous stream through `size` at `spacing`, driven by `flow` or `pressure`.
    Stream,
}

/// The simulation method of a solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolverKind {
    #[default]
    Free,
    /// Sets the position from the node's ports at the end of each step, and rotates about the spin axis.
    Kinematic,
    Fluid,
    RigidBody,
}

impl SolverKind {
    /// Returns true if the particles interact with other layers, and therefore cannot be in local space.
    pub(crate) fn requires_world_space(self) -> bool {
        matches!(self, Self::Fluid | Self::RigidBody)
    }
}

/// A function that a node file can define optionally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionalHook {
    /// Schedules the births of an emitter that has no spawn node.
    Births,
    /// Describes a shape to the rigid-body solver.
    Form,
    /// Describes a collider to the fluid solver.
    Walls,
    /// Describes a collider to the rigid-body solver.
    Obstacle,
}

impl OptionalHook {
    pub(crate) const ALL: [Self; 4] = [Self::Births, Self::Form, Self::Walls, Self::Obstacle];

    /// Returns the suffix that is appended to the kind name to form the function name.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Births => "_births",
            Self::Form => "_form",
            Self::Walls => "_walls",
            Self::Obstacle => "_obstacle",
        }
    }
}

/// One function of a renderer.
#[derive(Clone, Debug)]
pub struct RendererVariant {
    /// The suffix that is appended to the kind name to form the function name.
    pub(crate) suffix: String,
    pub(crate) primitive: PrimitiveKind,
    pub(crate) access: AttributeAccess,
}

/// The primitive that a renderer function describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrimitiveKind {
    Billboard,
    Card,
    Solid,
    Trail,
    Ribbon,
    Beam,
    Droplet,
    Lamp,
}

impl PrimitiveKind {
    /// Returns the WGSL return type of the renderer function.
    pub(crate) fn type_name(self) -> &'static str {
        match self {
            Self::Billboard => "Billboard",
            Self::Card => "Card",
            Self::Solid => "Solid",
            Self::Trail | Self::Ribbon | Self::Beam => "Strip",
            Self::Droplet => "Droplet",
            Self::Lamp => "Lamp",
        }
    }
}

/// An output of a node.
#[derive(Clone, Debug)]
pub struct Output {
    pub name: String,
    pub ty: WireType,
}

/// The interval arithmetic that bounds a value node's output, given the ranges of two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeRule {
    Between,
    Sum,
    Difference,
    Product,
    /// Six standard deviations around a mean; the second input is the variance.
    Deviation,
}

/// When an event node fires, which bounds its event rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventTiming {
    AtBirth,
    #[serde(rename = "at_an_age")]
    AtAge,
    AtDeath,
    #[serde(rename = "at_impacts")]
    OnCollision,
    /// At the node's `interval`, or at its `births_per_second`.
    #[serde(rename = "steadily")]
    Periodic,
    /// When a named event arrives. The node has no particle input.
    #[serde(rename = "when_sent")]
    Named,
    #[default]
    #[serde(rename = "at_any_time")]
    Arbitrary,
}

impl Kind {
    pub fn input(&self, name: &str) -> Option<(usize, &Port)> {
        self.inputs.iter().enumerate().find(|(_, port)| port.name == name)
    }

    /// Returns the index of the input whose type matches the output, if the node can be part of a chain.
    pub fn chain_input(&self) -> Option<usize> {
        let output_type = self.role.output().filter(|output_type| !output_type.allows_multiple_wires())?;
        self.inputs.iter().position(|port| port.wire_type() == Some(output_type))
    }

    pub fn find_output(&self, name: &str) -> Option<(usize, &Output)> {
        self.outputs.iter().enumerate().find(|(_, output)| output.name == name)
    }
}
