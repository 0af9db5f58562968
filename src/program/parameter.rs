//! The values that a host may set on each instance.

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// A named value that a host may set on each instance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub default: ParameterValue,
    /// The minimum and maximum of each component.
    pub range: Option<(f32, f32)>,
}

/// The value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParameterValue {
    Float(f32),
    Int(i32),
    Bool(bool),
    Vec2(#[serde(with = "super::serde_vector")] Vec2),
    Vec3(#[serde(with = "super::serde_vector")] Vec3),
    /// Linear, with straight alpha.
    Color(#[serde(with = "super::serde_vector")] Vec4),
}

/// Why a parameter could not be set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    #[error("the effect has no parameter {0:?}")]
    Unknown(String),
    #[error("parameter {name:?} takes {wanted}")]
    WrongType { name: String, wanted: &'static str },
    #[error("parameter {0:?} must be finite")]
    NotFinite(String),
}

impl Parameter {
    /// Returns true if both have the same name and type.
    pub(crate) fn has_same_signature(&self, other: &Parameter) -> bool {
        self.name == other.name && self.default.type_name() == other.default.type_name()
    }

    /// Converts `value` to the vector that kernels read. An integer converts to a float, and a scalar to a vector.
    pub fn accept(&self, value: ParameterValue) -> Result<Vec4, ParameterError> {
        use ParameterValue::*;
        let is_convertible = match (self.default, value) {
            (Float(_) | Vec2(_) | Vec3(_), Float(_) | Int(_)) => true,
            (expected, actual) => expected.type_name() == actual.type_name(),
        };
        let name = || self.name.clone();
        if !is_convertible {
            let wanted = self.default.type_name();
            return Err(ParameterError::WrongType { name: name(), wanted });
        }
        let components = value.to_vec4();
        components
            .is_finite()
            .then(|| self.clamp_to_range(components))
            .ok_or_else(|| ParameterError::NotFinite(name()))
    }

    pub(crate) fn clamp_to_range(&self, components: Vec4) -> Vec4 {
        self.range.map_or(components, |(low, high)| components.max(Vec4::splat(low)).min(Vec4::splat(high)))
    }
}

impl ParameterValue {
    /// Returns the value as four floats. A scalar fills all four.
    pub fn to_vec4(self) -> Vec4 {
        match self {
            Self::Float(value) => Vec4::splat(value),
            Self::Int(value) => Vec4::splat(value as f32),
            Self::Bool(value) => Vec4::splat(f32::from(value)),
            Self::Vec2(value) => value.extend(0.0).extend(0.0),
            Self::Vec3(value) => value.extend(0.0),
            Self::Color(value) => value,
        }
    }

    /// Returns the name of the type, for messages.
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Float(_) => "a number",
            Self::Int(_) => "a whole number",
            Self::Bool(_) => "true or false",
            Self::Vec2(_) => "two numbers",
            Self::Vec3(_) => "three numbers",
            Self::Color(_) => "a colour of four numbers",
        }
    }
}

macro_rules! parameter_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for ParameterValue {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}
parameter_from!(f32 => Float, i32 => Int, bool => Bool, Vec2 => Vec2, Vec3 => Vec3, Vec4 => Color);
