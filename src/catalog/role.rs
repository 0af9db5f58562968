//! The roles that a node can have in a layer.

use serde::Deserialize;

use crate::document::types::WireType;

/// The function of a node in a layer. It determines the node's output, and the functions that its file must
/// define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Spawn,
    Shape,
    Subsystem,
    Sequence,
    Emitter,
    Prop,
    Birth,
    Force,
    Collider,
    Solver,
    Update,
    OverLife,
    Event,
    Outlet,
    Uv,
    Material,
    Renderer,
    Light,
    Value,
}

impl Role {
    /// Returns the type of the output that every node of this role has.
    pub fn output(self) -> Option<WireType> {
        Some(match self {
            Self::Spawn | Self::Event => WireType::Spawn,
            Self::Shape => WireType::Shape,
            Self::Emitter | Self::Birth => WireType::Newborn,
            Self::Value => WireType::Value,
            Self::Force => WireType::Force,
            Self::Collider => WireType::Collider,
            Self::Solver | Self::Update | Self::OverLife => WireType::Live,
            Self::Uv | Self::Material => WireType::Material,
            Self::Renderer | Self::Light | Self::Subsystem | Self::Sequence | Self::Outlet | Self::Prop => {
                return None;
            }
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Spawn => "Spawn",
            Self::Shape => "Shape",
            Self::Emitter => "Emitter",
            Self::Prop => "Scene",
            Self::Force => "Force",
            Self::Collider => "Collision",
            Self::Solver => "Simulation",
            Self::OverLife => "Over life",
            Self::Event => "Event",
            Self::Renderer => "Renderer",
            Self::Birth => "Birth",
            Self::Update => "Each step",
            Self::Value => "Value",
            Self::Subsystem => "Sub-system",
            Self::Sequence => "Sequence",
            Self::Outlet => "Report",
            Self::Uv => "UV",
            Self::Material => "Material",
            Self::Light => "Light",
        }
    }

    /// Returns true if a node of this role starts a particle layer.
    pub fn emits(self) -> bool {
        matches!(self, Self::Emitter | Self::Prop)
    }

    /// Returns true if curves on the node's inputs are sampled by effect time, not by particle life fraction.
    pub fn curves_follow_time(self) -> bool {
        self <= Self::Birth
    }

    /// Returns the suffixes that are appended to the kind name to form the names of its required functions.
    pub(crate) fn function_suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Shape => &["_sample", "_surface"],
            Self::Value => &["_value"],
            _ => &[""],
        }
    }

    /// Returns the name of the WGSL struct with the ports that all nodes of this role share.
    pub(crate) fn shared_port_struct(self) -> Option<&'static str> {
        match self {
            Self::Shape => Some("ShapePorts"),
            Self::Force => Some("ForcePorts"),
            Self::Collider => Some("ColliderPorts"),
            Self::Event => Some("EventPorts"),
            Self::Renderer => Some("RendererPorts"),
            _ => None,
        }
    }
}
