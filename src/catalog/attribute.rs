//! Particle attributes, and WGSL conversions between value types.

use serde::Deserialize;

use crate::document::Value;
use crate::document::types::ValueType;

/// A per-particle attribute. Each built-in one is a WGSL variable of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    Position,
    Velocity,
    Age,
    Id,
    Alive,
    Drift,
    Color,
    Scale,
    Rotation,
    Spin,
    ShapeColor,
    ShapeNormal,
    ShapeUv,
    Strand,
    Lifetime,
    Size,
    Mass,
    Density,
    Neighbours,
    Churn,
    Slack,
    /// A user-defined attribute, with its index in the effect.
    #[serde(skip)]
    Custom(usize, ValueType),
}

/// An attribute, or a scalar derived from one, that a node can access by name.
#[derive(PartialEq)]
pub struct Property {
    pub name: &'static str,
    pub(crate) attribute: Attribute,
    /// The WGSL expression that derives the scalar, or `None` for the attribute itself.
    pub(crate) formula: Option<&'static str>,
    pub settable: bool,
}

/// A parent attribute, or a scalar derived from one, that an event passes to the child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InheritedAttribute {
    pub(crate) attribute: Attribute,
    pub(crate) formula: Option<&'static str>,
}

impl InheritedAttribute {
    /// Returns the name of the child's `vec4f` variable.
    pub(crate) fn variable_name(self) -> String {
        format!("parent_{}{}", self.attribute.name(), if self.formula.is_some() { "_number" } else { "" })
    }

    /// Returns the `vec4f` expression that the parent evaluates.
    pub(crate) fn parent_expression(self) -> String {
        match self.formula {
            Some(formula) => ValueType::Float.widen_to_vec4(formula),
            None => self.attribute.value_type().widen_to_vec4(&self.attribute.name()),
        }
    }
}

const fn stored_property(name: &'static str, attribute: Attribute, settable: bool) -> Property {
    Property { name, attribute, formula: None, settable }
}

const fn derived_property(name: &'static str, attribute: Attribute, formula: &'static str) -> Property {
    Property { name, attribute, formula: Some(formula), settable: false }
}

pub static PROPERTIES: [Property; 19] = [
    stored_property("position", Attribute::Position, true),
    stored_property("velocity", Attribute::Velocity, true),
    derived_property("speed", Attribute::Velocity, "length(velocity)"),
    stored_property("age", Attribute::Age, false),
    derived_property("life_fraction", Attribute::Lifetime, "life_fraction()"),
    stored_property("lifetime", Attribute::Lifetime, true),
    stored_property("size", Attribute::Size, true),
    stored_property("color", Attribute::Color, true),
    stored_property("mass", Attribute::Mass, true),
    stored_property("scale", Attribute::Scale, true),
    stored_property("rotation", Attribute::Rotation, true),
    stored_property("spin", Attribute::Spin, true),
    derived_property("id", Attribute::Id, "f32(id % 16777216u)"),
    stored_property("shape_normal", Attribute::ShapeNormal, false),
    stored_property("shape_uv", Attribute::ShapeUv, false),
    stored_property("shape_color", Attribute::ShapeColor, false),
    stored_property("density", Attribute::Density, false),
    stored_property("neighbours", Attribute::Neighbours, false),
    stored_property("churn", Attribute::Churn, false),
];

impl Attribute {
    /// Returns the name of the attribute's WGSL variable.
    pub(crate) fn name(self) -> String {
        match (
            self,
            PROPERTIES.iter().find(|property| property.attribute == self && property.formula.is_none()),
        ) {
            (Self::Custom(index, _), _) => format!("custom_{index}"),
            (_, Some(property)) => property.name.into(),
            (other, None) => format!("{other:?}").to_lowercase(),
        }
    }

    pub(crate) fn value_type(self) -> ValueType {
        match self {
            Self::Custom(_, ty) => ty,
            Self::Color | Self::ShapeColor => ValueType::Color,
            Self::Position
            | Self::Velocity
            | Self::Drift
            | Self::Scale
            | Self::Rotation
            | Self::Spin
            | Self::ShapeNormal => ValueType::Vec3,
            Self::ShapeUv | Self::Strand => ValueType::Vec2,
            Self::Age
            | Self::Id
            | Self::Lifetime
            | Self::Size
            | Self::Mass
            | Self::Density
            | Self::Neighbours
            | Self::Churn
            | Self::Slack => ValueType::Float,
            Self::Alive => ValueType::Bool,
        }
    }

    /// Returns true if every particle has the attribute, regardless of the layer's attribute layout.
    pub(crate) fn is_always_available(self) -> bool {
        self <= Self::Drift
    }
}

impl ValueType {
    /// Returns the type of a constant, or of the samples of a curve or a gradient.
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Bool(_) => Self::Bool,
            Value::Float(_) | Value::Int(_) | Value::Curve(_) | Value::Spline(_) => Self::Float,
            Value::Vec2(..) => Self::Vec2,
            Value::Vec3(..) => Self::Vec3,
            Value::Color(..) | Value::Gradient(_) => Self::Color,
            _ => return None,
        })
    }

    pub(crate) fn wgsl_name(self) -> &'static str {
        ["bool", "f32", "vec2f", "vec3f", "vec4f"][self as usize]
    }

    /// Returns the number of floats in a value of this type.
    pub(crate) fn component_count(self) -> usize {
        (self as usize).max(1)
    }

    /// Converts the WGSL `expression` from this type to `to`. Returns `None` if there is no implicit
    /// conversion.
    pub(crate) fn convert(self, expression: &str, to: Self) -> Option<String> {
        Some(match (self, to) {
            _ if self == to => expression.into(),
            (Self::Bool, _) => Self::Float.convert(&format!("f32({expression})"), to)?,
            (Self::Float, Self::Bool) => format!("({expression} > 0.0)"),
            (Self::Float, Self::Color) => format!("vec4f(vec3f({expression}), 1.0)"),
            (Self::Float, _) => format!("{}({expression})", to.wgsl_name()),
            (Self::Vec2, Self::Vec3) => format!("vec3f({expression}, 0.0)"),
            (Self::Vec3, Self::Color) => format!("vec4f({expression}, 1.0)"),
            (Self::Color, Self::Vec3) | (Self::Vec3, Self::Vec2) => to.narrow_from_vec4(expression),
            _ => return None,
        })
    }

    /// Converts the WGSL `expression` to the `vec4f` in which generic (`@any`) nodes compute.
    pub(crate) fn widen_to_vec4(self, expression: &str) -> String {
        match self {
            Self::Bool => format!("vec4f(f32({expression}))"),
            Self::Float => format!("vec4f({expression})"),
            Self::Vec2 => format!("vec4f({expression}, 0.0, 1.0)"),
            Self::Vec3 => format!("vec4f({expression}, 1.0)"),
            Self::Color => expression.into(),
        }
    }

    /// The inverse of [`widen_to_vec4`](Self::widen_to_vec4).
    pub(crate) fn narrow_from_vec4(self, vector: &str) -> String {
        match self {
            Self::Bool => format!("({vector}.x != 0.0)"),
            Self::Color => vector.into(),
            _ => format!("{vector}.{}", &"xyz"[..self.component_count()]),
        }
    }
}
