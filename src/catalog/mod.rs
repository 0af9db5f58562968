//! The node kinds. Each is one WGSL file, under `shaders/nodes` or in a user's directory. The members of its
//! struct are its ports, its functions are its behaviour, and its doc comments carry its metadata as tags.

mod attribute;
mod directories;
mod kind;
mod parse;
mod port;
mod registry;
mod role;
mod subsystem;
mod wgsl;

pub(crate) use attribute::InheritedAttribute;
pub use attribute::{Attribute, PROPERTIES, Property};
pub(crate) use directories::find_node_files;
pub use directories::home_directory;
pub(crate) use kind::{
    EmissionPattern, EventTiming, OptionalHook, PrimitiveKind, RangeRule, RendererVariant, SolverKind,
};
pub use kind::{Kind, Outline, Output};
pub(crate) use port::ActivationRole;
pub use port::{Bound, ExposedPort, Port, PortType};
pub(crate) use registry::PresetFiles;
pub use registry::{Catalog, PresetFile};
pub use role::Role;
pub use subsystem::{SubsystemContent, parameter_port_name};
pub(crate) use wgsl::{AttributeAccess, ValidatedModule, to_value_type};

pub use crate::document::types::{ValueType, WireType};
