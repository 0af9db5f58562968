//! Input ports, their types, and the values that each type accepts.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::attribute::{Attribute, PROPERTIES};
use crate::document::Value;
use crate::document::types::{ValueType, WireType};

/// An input of a node.
#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    pub description: String,
    pub ty: PortType,
    /// `None` for a port that takes only wires.
    pub default: Option<Value>,
    pub unit: String,
    /// The title of the collapsible inspector section that contains the port.
    pub section: Option<String>,
    /// The slider range. Any value within `limits` is valid.
    pub slider: Option<RangeInclusive<f32>>,
    pub limits: RangeInclusive<f32>,
    /// Whether `Choice("endless")` is allowed.
    pub endless: bool,
    /// Whether the port accepts only a constant.
    pub fixed: bool,
    pub exposed: Option<ExposedPort>,
    pub(crate) activation: Option<ActivationRole>,
    /// Whether the choice selects the renderer's function (`@picks`).
    pub(crate) selects_variant: bool,
    /// Whether the texture contains linear data instead of sRGB colour (`@data`).
    pub(crate) is_data: bool,
    /// Whether the port is common to all nodes of the role.
    pub(crate) shared: bool,
    /// Whether the port is edited as Euler angles and passed to WGSL as a quaternion (`@angles`).
    pub(crate) is_euler_angles: bool,
    /// The attribute that the port initializes at birth (`@sets`).
    pub(crate) initializes: Option<Attribute>,
    pub(crate) bounds: Option<Bound>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PortType {
    Wire(WireType),
    Float,
    Int,
    Bool,
    Vec2,
    Vec3,
    Color,
    Choice(Vec<String>),
    Curve,
    Gradient,
    /// An image that a renderer samples as a texture.
    Texture,
    /// An image that a compute kernel reads from a storage buffer.
    Picture,
    Mesh,
    /// A model that a renderer draws.
    Model,
    Field,
    /// A preset file, or an embedded effect.
    Effect,
    /// The name of an event.
    Name,
    Cues,
    /// A number, vector or colour.
    Any,
    /// A WGSL expression of this type, or of any type for `None`.
    Code(Option<ValueType>),
    /// An attribute name. The node receives its value and, if `sets` is true, returns the new value.
    Attribute {
        sets: bool,
    },
}

/// The element of the nested effect that an input of a sub-system node exposes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExposedPort {
    Parameter(usize),
    Wire,
}

/// The function of a port in starting and stopping its node (`@switch`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActivationRole {
    Starts,
    Stops,
    Waits,
}

/// The term that a port contributes to the capacity bound of a layer (`@bounds`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    BirthsPerSecond,
    BirthsAtOnce,
    BirthsPerEvent,
    Begins,
    Lasts,
    Times,
    Interval,
    Kills,
    KillsOnImpact,
    MaxAlive,
    /// The neighbour search radius.
    Sensing,
}

impl Port {
    pub(crate) fn new(name: String, ty: PortType) -> Self {
        Self {
            name,
            description: String::new(),
            ty,
            default: None,
            unit: String::new(),
            section: None,
            slider: None,
            limits: f32::NEG_INFINITY..=f32::INFINITY,
            endless: false,
            fixed: false,
            exposed: None,
            activation: None,
            selects_variant: false,
            is_data: false,
            shared: false,
            is_euler_angles: false,
            initializes: None,
            bounds: None,
        }
    }

    /// Returns the type of wire that the port accepts, if any.
    pub fn wire_type(&self) -> Option<WireType> {
        match &self.ty {
            PortType::Wire(ty) => Some(*ty),
            _ if self.fixed => None,
            ty => (ty.is_numeric() || *ty == PortType::Bool).then_some(WireType::Value),
        }
    }

    /// Returns the valid `Choice` values of the port.
    pub fn choices(&self) -> Vec<&str> {
        match &self.ty {
            PortType::Choice(choices) => choices.iter().map(|choice| &**choice).collect(),
            PortType::Texture | PortType::Model => self.ty.built_ins(),
            PortType::Attribute { sets } => PROPERTIES
                .iter()
                .filter(|property| property.settable || !sets)
                .map(|property| property.name)
                .collect(),
            _ => Vec::from_iter(self.endless.then_some("endless")),
        }
    }
}

impl PortType {
    /// Returns the names of the built-in textures or models. The first is the default.
    pub fn built_ins(&self) -> Vec<&'static str> {
        match self {
            Self::Texture => ["soft_dot", "none"].into_iter().chain(crate::textures::names()).collect(),
            Self::Model => {
                vec!["cube", "sphere", "ring", "cone", "cylinder", "tube", "dome", "torus", "funnel", "rock"]
            }
            _ => Vec::new(),
        }
    }

    /// Returns a noun phrase for the type, with its article.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Wire(ty) => ty.description(),
            Self::Float => "a Float",
            Self::Int => "an Int",
            Self::Bool => "a Bool",
            Self::Vec2 => "a Vec2",
            Self::Vec3 => "a Vec3",
            Self::Color => "a Color",
            Self::Choice(_) => "a Choice",
            Self::Curve => "a Curve",
            Self::Gradient => "a Gradient",
            Self::Texture | Self::Model => "a File or a Choice",
            Self::Picture | Self::Mesh | Self::Field => "a File",
            Self::Any => "a Float, Vec2, Vec3 or Color",
            Self::Code(_) | Self::Name => "a Text",
            Self::Effect => "a File or an Effect",
            Self::Cues => "a list of Cues",
            Self::Attribute { .. } => "a Choice or a Text",
        }
    }

    pub(super) fn of(ty: ValueType) -> Self {
        [Self::Bool, Self::Float, Self::Vec2, Self::Vec3, Self::Color][ty as usize].clone()
    }

    /// Returns the value type of the port, unless it is generic or takes no value.
    pub fn value_type(&self) -> Option<ValueType> {
        Some(match self {
            Self::Bool => ValueType::Bool,
            Self::Float | Self::Int => ValueType::Float,
            Self::Vec2 => ValueType::Vec2,
            Self::Vec3 => ValueType::Vec3,
            Self::Color => ValueType::Color,
            _ => return None,
        })
    }

    /// Returns the file extensions that the port accepts.
    pub fn file_extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Texture | Self::Picture => &["png", "jpg", "jpeg", "tga", "exr"],
            Self::Mesh | Self::Model => &["obj", "gltf", "glb"],
            Self::Field => &["fga"],
            Self::Effect => &["ron"],
            _ => &[],
        }
    }

    /// Returns true for number, vector and colour ports, which also accept a random range.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Float | Self::Int | Self::Vec2 | Self::Vec3 | Self::Color | Self::Any)
    }

    /// Converts the constant `value` to this type. Returns `None` if it is incompatible.
    pub fn coerce(&self, value: &Value) -> Option<Value> {
        Some(match (self, value) {
            (Self::Int, &Value::Float(x)) if x.fract() == 0.0 => Value::Int(x as i32),
            (Self::Float | Self::Vec2 | Self::Vec3 | Self::Any, &Value::Int(x)) => {
                self.coerce(&Value::Float(x as f32))?
            }
            (Self::Vec2, &Value::Float(x)) => Value::Vec2(x, x),
            (Self::Vec3, &Value::Float(x)) => Value::Vec3(x, x, x),
            (Self::Float, Value::Float(_))
            | (Self::Int, Value::Int(_))
            | (Self::Bool, Value::Bool(_))
            | (Self::Vec2, Value::Vec2(..))
            | (Self::Vec3, Value::Vec3(..))
            | (Self::Color, Value::Color(..))
            | (Self::Choice(_), Value::Choice(_))
            | (Self::Any, Value::Float(_) | Value::Vec2(..) | Value::Vec3(..) | Value::Color(..))
            | (Self::Picture | Self::Mesh | Self::Field, Value::File(_))
            | (Self::Code(_) | Self::Name, Value::Text(_))
            | (Self::Cues, Value::Cues(_))
            | (Self::Effect, Value::File(_) | Value::Effect(_))
            | (Self::Attribute { .. }, Value::Choice(_) | Value::Text(_))
            | (Self::Curve, Value::Curve(_) | Value::Spline(_))
            | (Self::Gradient, Value::Gradient(_))
            | (Self::Texture | Self::Model, Value::File(_) | Value::Choice(_)) => value.clone(),
            _ => return None,
        })
    }

    /// Returns true if a parameter with the value `default` can drive the port. A Float is rounded for an
    /// Int.
    pub fn takes_parameter(&self, default: &Value) -> bool {
        matches!((self, default), (Self::Int, Value::Float(_)))
            || (self.is_numeric() || *self == Self::Bool) && self.coerce(default).is_some()
    }
}
