//! The types of wires and of the values that they carry. Diagnostics name them; the catalog exports them.

/// The type of a value, ordered from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueType {
    Bool,
    Float,
    Vec2,
    Vec3,
    Color,
}

/// The type of a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WireType {
    Spawn,
    Shape,
    Newborn,
    Live,
    Force,
    Collider,
    Material,
    Value,
}

impl ValueType {
    /// Returns a noun phrase for the type, with its article.
    pub fn description(self) -> &'static str {
        match self {
            Self::Bool => "a condition",
            Self::Float => "a number",
            Self::Vec2 => "a 2D vector",
            Self::Vec3 => "a vector",
            Self::Color => "a colour",
        }
    }
}

impl WireType {
    /// Returns the name of an output port of this type.
    pub fn output_name(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Shape => "shape",
            Self::Newborn | Self::Live => "particles",
            Self::Force => "force",
            Self::Collider => "collider",
            Self::Material => "material",
            Self::Value => "value",
        }
    }

    /// Returns the WGSL type that declares an input of this type in a node file.
    pub(crate) fn wgsl_name(self) -> &'static str {
        match self {
            Self::Spawn => "Spawns",
            Self::Shape => "Shape",
            Self::Newborn => "Newborn",
            Self::Live => "Live",
            Self::Force => "Forces",
            Self::Collider => "Colliders",
            Self::Material => "Materials",
            Self::Value => "f32",
        }
    }

    /// Returns a noun phrase for the type, with its article.
    pub fn description(self) -> &'static str {
        match self {
            Self::Spawn => "a spawn",
            Self::Shape => "a shape",
            Self::Newborn => "newborn particles",
            Self::Live => "live particles",
            Self::Force => "a force",
            Self::Collider => "a collider",
            Self::Material => "a material",
            Self::Value => "a value",
        }
    }

    /// Returns true if a sub-system can expose a port of this type. Values are passed as parameters instead.
    pub fn can_be_exposed(self) -> bool {
        self.allows_multiple_wires() || self == Self::Live
    }

    /// Returns true if an input of this type accepts more than one wire.
    pub fn allows_multiple_wires(self) -> bool {
        matches!(self, Self::Spawn | Self::Force | Self::Collider)
    }
}
