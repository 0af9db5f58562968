//! Infers the type of every value and the attribute access of every node, and type-checks value wires.

use std::collections::HashMap;

use super::expression::check_expression;
use super::index::NodeIndex;
use super::model::Graph;
use super::node::TypeInfo;
use super::port_value::{AttributeName, PortValue};
use crate::catalog::{Attribute, InheritedAttribute, Kind, PortType, Role, ValueType, WireType};
use crate::document::{Diagnostic, DiagnosticKind, UnknownName};
use crate::program::SpatialQueries;

/// A user-defined attribute.
#[derive(Clone, PartialEq)]
struct CustomAttribute {
    name: String,
    ty: ValueType,
}

pub fn infer_types(graph: &mut Graph<'_>, diagnostics: &mut Vec<Diagnostic>) {
    // A custom attribute has the widest type that is assigned to it, which can depend on the attribute
    // itself. Iterate to a fixed point.
    let mut custom_attributes = Vec::<CustomAttribute>::new();
    loop {
        let (previous, mut pass_diagnostics) = (custom_attributes.clone(), Vec::new());
        for node in graph.topological_order.clone() {
            graph.nodes[node].info = infer_node(graph, node, &mut custom_attributes, &mut pass_diagnostics);
        }
        if custom_attributes == previous {
            diagnostics.extend(pass_diagnostics);
            graph.custom_attributes = (0..)
                .zip(custom_attributes)
                .map(|(index, custom)| Attribute::Custom(index, custom.ty))
                .collect();
            return allocate_state_attributes(graph);
        }
    }
}

/// Assigns an attribute to each stateful event node. The n-th such node of every layer gets the same one, so
/// that layers with the same structure generate the same code.
fn allocate_state_attributes(graph: &mut Graph<'_>) {
    let (first_index, mut last_index_by_solver) = (graph.custom_attributes.len(), HashMap::new());
    for node in graph.topological_order.clone() {
        if !graph.nodes[node].kind.has_state {
            continue;
        }
        let solver = graph.walk_upstream(node, WireType::Live).last();
        let index =
            *last_index_by_solver.entry(solver).and_modify(|index| *index += 1).or_insert(first_index);
        let (attribute, info) = (Attribute::Custom(index, ValueType::Float), &mut graph.nodes[node].info);
        info.state_attribute = Some(attribute);
        info.access.reads.insert(attribute);
        info.access.writes.insert(attribute);
        if index == graph.custom_attributes.len() {
            graph.custom_attributes.push(attribute);
        }
    }
}

/// Requires the `info` of the node's sources.
fn infer_node(
    graph: &Graph<'_>,
    index: NodeIndex,
    custom_attributes: &mut Vec<CustomAttribute>,
    diagnostics: &mut Vec<Diagnostic>,
) -> TypeInfo {
    let node = &graph.nodes[index];
    let kind = node.kind;
    let mut info = TypeInfo { access: kind.access.clone(), ..TypeInfo::default() };
    if let Some(variant) = node.variant() {
        info.access.merge(&variant.access);
    }
    for source in [WireType::Value, WireType::Shape, WireType::Material]
        .into_iter()
        .flat_map(|ty| node.sources_of_type(ty))
    {
        let source = &graph.nodes[source];
        info.access.merge_reads(&source.info.access);
        info.depends_on_shape |= source.info.depends_on_shape
            || source.find_port(|port| port.wire_type() == Some(WireType::Shape)).is_some();
    }
    for value in node.values.iter() {
        info.input_types.push(match *value {
            PortValue::Wired { source, .. } => graph.nodes[source].info.output_type,
            _ => value.value_type(&graph.scopes[node.scope].parameters),
        });
        if matches!(value, PortValue::Animated(..)) && !node.curves_follow_time() {
            info.access.reads.insert(Attribute::Lifetime);
        }
    }
    if kind.inherited_member.is_some() && node.get_choice("align_to") == Some("rotation") {
        info.inherited = Some(InheritedAttribute { attribute: Attribute::Rotation, formula: None });
        info.access.inherits.extend(info.inherited);
    }
    let generic_ports = node.ports().filter(|(_, port, _)| port.ty == PortType::Any);
    let widest_type = generic_ports
        .map(|(port, ..)| info.input_types[port].unwrap_or(ValueType::Float).max(ValueType::Float))
        .max();
    info.output_type = if kind.return_type == Some(ValueType::Color) {
        widest_type.or(kind.return_type)
    } else {
        kind.return_type
    };

    for (port_index, port, value) in node.ports() {
        let error = match (value, &port.ty) {
            (PortValue::Wired { .. }, ty) => find_mismatch(ty.value_type(), info.input_types[port_index])
                .map(|(expected, actual)| DiagnosticKind::InputTypeMismatch { expected, actual }),
            (PortValue::Expression(text), &PortType::Code(expected)) => {
                match check_expression(text, &node.format_generic_parameters(&info.input_types)) {
                    Ok(expression) => {
                        info.access.merge(&expression.access);
                        (info.input_types[port_index], info.output_type) =
                            (Some(expression.ty), Some(expression.ty));
                        find_mismatch(expected, Some(expression.ty)).map(|(expected, actual)| {
                            DiagnosticKind::ExpressionTypeMismatch { expected, actual }
                        })
                    }
                    Err(error) => Some(error.into()),
                }
            }
            (PortValue::Attribute(name), &PortType::Attribute { sets }) => {
                let assigned_type = widest_type.filter(|_| sets);
                bind_attribute(&mut info, kind, name, sets, assigned_type, custom_attributes).err()
            }
            _ => None,
        };
        diagnostics.extend(error.map(|error| graph.error_at_port(index, port_index, error)));
    }
    diagnostics.extend(check_access(kind.role, &info).map(|error| graph.error_at_node(index, error)));
    info
}

/// Returns an error for each kind of data that the node reads but that is unavailable where its `role` runs.
fn check_access(role: Role, info: &TypeInfo) -> impl Iterator<Item = DiagnosticKind> + use<> {
    let reads_particle = !info.access.reads.is_empty() || info.depends_on_shape;
    let reads_parent = info.access.reads_origin || !info.access.inherits.is_empty();
    let queries_particles = info.access.spatial_queries != SpatialQueries::default();
    let runs_at_birth =
        matches!(role, Role::Value | Role::Shape | Role::Emitter | Role::Birth | Role::Subsystem);
    let runs_in_step = matches!(
        role,
        Role::Value | Role::Force | Role::Collider | Role::Solver | Role::Update | Role::Event
    );
    let checks = [
        (role == Role::Spawn && reads_particle, DiagnosticKind::SpawnReadsParticle),
        (role == Role::Subsystem && reads_particle, DiagnosticKind::SubsystemReadsParticle),
        (reads_parent && !runs_at_birth, DiagnosticKind::ParentReadAfterBirth),
        (queries_particles && !runs_in_step, DiagnosticKind::SpatialQueryOutsideStep),
        (role == Role::Shape && info.depends_on_shape, DiagnosticKind::ShapeDependsOnShape),
    ];
    checks.into_iter().filter_map(|(is_violated, kind)| is_violated.then_some(kind))
}

/// Returns `(expected, actual)` if both are known and `actual` has no implicit conversion to `expected`.
fn find_mismatch(expected: Option<ValueType>, actual: Option<ValueType>) -> Option<(ValueType, ValueType)> {
    expected.zip(actual).filter(|&(expected, actual)| actual.convert("", expected).is_none())
}

/// Resolves the attribute `name` and records its access in `info`. An assignment to a custom attribute
/// defines it, or widens it to `assigned_type`.
fn bind_attribute(
    info: &mut TypeInfo,
    kind: &Kind,
    name: &AttributeName,
    is_write: bool,
    assigned_type: Option<ValueType>,
    custom_attributes: &mut Vec<CustomAttribute>,
) -> Result<(), DiagnosticKind> {
    let (attribute, formula) = match name {
        AttributeName::BuiltIn(property) => (property.attribute, property.formula),
        AttributeName::Custom(name) => {
            let index = custom_attributes
                .iter()
                .position(|custom| custom.name == *name)
                .unwrap_or(custom_attributes.len());
            match (custom_attributes.get_mut(index), assigned_type) {
                (Some(custom), _) => custom.ty = custom.ty.max(assigned_type.unwrap_or(custom.ty)),
                (None, Some(ty)) => custom_attributes.push(CustomAttribute { name: name.clone(), ty }),
                (None, None) => {
                    let names = custom_attributes.iter().map(|custom| &*custom.name);
                    return Err(DiagnosticKind::UndefinedAttribute(UnknownName::new(
                        "attribute",
                        name,
                        names,
                    )));
                }
            }
            (Attribute::Custom(index, custom_attributes[index].ty), None)
        }
    };
    let ty = formula.map_or(attribute.value_type(), |_| ValueType::Float);
    let reads_parent = kind.inherited_member.is_some();
    (info.named_attribute, info.output_type) = (Some(attribute), Some(ty));
    info.inherited = reads_parent.then_some(InheritedAttribute { attribute, formula });
    info.access.inherits.extend(info.inherited);
    info.access.reads.extend((is_write || !reads_parent).then_some(attribute));
    info.access.writes.extend(is_write.then_some(attribute));
    match find_mismatch(Some(ty), assigned_type) {
        Some((expected, actual)) => Err(DiagnosticKind::AttributeTypeMismatch { expected, actual }),
        None => Ok(()),
    }
}
