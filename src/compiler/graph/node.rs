//! A node of the graph, and queries on its ports.

use glam::Vec4;

use super::index::{IndexVec, NodeIndex, PortIndex, ScopeIndex, TypedIndex};
use super::port_value::{Operand, PortValue};
use crate::catalog::{
    ActivationRole, Attribute, AttributeAccess, InheritedAttribute, Kind, Port, PortType, PrimitiveKind,
    RendererVariant, ValueType, WireType,
};
use crate::document::NodeId;

pub struct GraphNode<'a> {
    pub id: &'a NodeId,
    pub kind: &'a Kind,
    pub scope: ScopeIndex,
    /// The index of the node in the document of its scope.
    pub document_index: usize,
    /// The scope of a sub-system node whose effect was loaded.
    pub child_scope: Option<ScopeIndex>,
    pub values: IndexVec<PortIndex, PortValue>,
    /// The values that apply when the ports have no wires.
    pub(super) unwired_values: IndexVec<PortIndex, PortValue>,
    pub muted: bool,
    /// Whether the node was created by expanding a prop, whose id it shares.
    pub is_prop_part: bool,
    /// The nodes that are wired to each input.
    pub sources: IndexVec<PortIndex, Vec<NodeIndex>>,
    /// The nodes that the output is wired to, in document order.
    pub consumers: Vec<NodeIndex>,
    /// The position of the node in the topological order.
    pub rank: usize,
    pub info: TypeInfo,
}

/// The result of type inference for one node.
#[derive(Clone, Default)]
pub struct TypeInfo {
    /// The type of the value that each input receives.
    pub input_types: IndexVec<PortIndex, Option<ValueType>>,
    pub output_type: Option<ValueType>,
    /// The attribute that the node gets or sets by name.
    pub named_attribute: Option<Attribute>,
    /// The attribute that stores the per-particle state of an event node.
    pub state_attribute: Option<Attribute>,
    /// The parent attribute that the node's `@inherited` member receives.
    pub inherited: Option<InheritedAttribute>,
    /// The access of the node, plus the reads of the values, shapes and materials that are wired to it.
    pub access: AttributeAccess,
    /// Whether an input depends on a node that queries a shape.
    pub(super) depends_on_shape: bool,
}

impl<'a> GraphNode<'a> {
    pub fn port(&self, port: PortIndex) -> &'a Port {
        &self.kind.inputs[port.to_usize()]
    }

    /// Returns the index, the declaration and the value of each input.
    pub fn ports(&self) -> impl Iterator<Item = (PortIndex, &'a Port, &PortValue)> {
        self.values.iter_enumerated().map(|(index, value)| (index, self.port(index), value))
    }

    /// Returns the first input that satisfies `predicate`.
    pub fn find_port(&self, predicate: impl FnMut(&Port) -> bool) -> Option<PortIndex> {
        self.kind.inputs.iter().position(predicate).map(PortIndex::from_usize)
    }

    pub fn find_named_port(&self, name: &str) -> Option<PortIndex> {
        self.find_port(|port| port.name == name)
    }

    /// Returns the value of the first input that satisfies `predicate`.
    pub fn find_value(&self, predicate: impl FnMut(&Port) -> bool) -> Option<&PortValue> {
        self.find_port(predicate).map(|port| &self.values[port])
    }

    pub fn get_value(&self, port_name: &str) -> Option<&PortValue> {
        self.find_value(|port| port.name == port_name)
    }

    /// Returns the selected choice of the input `port_name`.
    pub fn get_choice(&self, port_name: &str) -> Option<&'a str> {
        let port = self.find_named_port(port_name)?;
        match (&self.port(port).ty, &self.values[port]) {
            (PortType::Choice(choices), &PortValue::Choice(selected)) => Some(&choices[selected]),
            _ => None,
        }
    }

    /// Returns the constant of the input `port_name`, or zero if the input is missing or not constant.
    pub fn get_vector(&self, port_name: &str) -> Vec4 {
        match self.get_value(port_name) {
            Some(PortValue::Single(Operand::Constant(value))) => value.to_vec4(),
            _ => Vec4::ZERO,
        }
    }

    /// Returns the first component of [`get_vector`](Self::get_vector).
    pub fn get_number(&self, port_name: &str) -> f32 {
        self.get_vector(port_name).x
    }

    /// Returns the non-empty event name of the input with the given activation `role`.
    pub fn get_event_name(&self, role: Option<ActivationRole>) -> Option<&str> {
        match self.find_value(|port| port.ty == PortType::Name && port.activation == role)? {
            PortValue::EventName(name) if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Returns the nodes that are wired to the inputs of type `ty`.
    pub fn sources_of_type(&self, ty: WireType) -> impl Iterator<Item = NodeIndex> {
        let ports = self.kind.inputs.iter().zip(self.sources.iter());
        ports.filter(move |(port, _)| port.wire_type() == Some(ty)).flat_map(|(_, sources)| sources).copied()
    }

    /// Returns true if curves on the inputs are sampled by effect time, not by particle life fraction.
    pub fn curves_follow_time(&self) -> bool {
        self.kind.role.curves_follow_time() || self.is_prop_part
    }

    /// Returns the renderer function that the node's choices select.
    pub fn variant(&self) -> Option<&'a RendererVariant> {
        let selection = self.find_value(|port| port.selects_variant);
        self.kind.variants.get(if let Some(&PortValue::Choice(index)) = selection { index } else { 0 })
    }

    /// Returns the number of past positions per particle that a renderer needs: the points of a trail, plus
    /// one for interpolation.
    pub fn history_length(&self) -> u32 {
        let is_trail = self.variant().is_some_and(|variant| variant.primitive == PrimitiveKind::Trail);
        if is_trail { self.get_number("points").max(2.0) as u32 + 1 } else { 0 }
    }

    /// Returns the `@any` inputs as a WGSL parameter list, typed by `input_types`.
    pub fn format_generic_parameters(&self, input_types: &IndexVec<PortIndex, Option<ValueType>>) -> String {
        let generic_ports = self.ports().filter(|(_, port, _)| port.ty == PortType::Any);
        let parameters = generic_ports.map(|(index, port, _)| {
            format!("{}: {}", port.name, input_types[index].unwrap_or(ValueType::Float).wgsl_name())
        });
        parameters.collect::<Vec<_>>().join(", ")
    }
}
