//! Validates wires and exposed ports. Wires to a sub-system or a prop are redirected to the nodes inside it.

use super::index::{NodeIndex, PortIndex, ScopeIndex};
use super::model::Graph;
use super::node::GraphNode;
use super::port_value::PortValue;
use crate::catalog::{Catalog, ExposedPort, Role, WireType};
use crate::document::{Diagnostic, DiagnosticKind, Exposed, Location, PortRef, SUBSYSTEM, UnknownName, Wire};

/// Returns the node of `endpoint`, or `None` if its ports are unknown because of an error that is already
/// reported.
fn resolve_node(
    graph: &Graph<'_>,
    scope: ScopeIndex,
    endpoint: &PortRef,
) -> Result<Option<NodeIndex>, DiagnosticKind> {
    let ids = graph.effect(scope).nodes.iter().map(|node| &*node.id.0);
    let node = graph.scopes[scope]
        .nodes_by_id
        .get(&endpoint.node)
        .ok_or_else(|| UnknownName::new("node", &endpoint.node.0, ids))?;
    Ok(node.filter(|&node| {
        let node = &graph.nodes[node];
        node.kind.role != Role::Subsystem
            || node.child_scope.is_some()
            || node.kind.input(&endpoint.port).is_some()
    }))
}

fn resolve_output_type(node: &GraphNode<'_>, name: &str) -> Result<WireType, DiagnosticKind> {
    match node.kind.find_output(name) {
        Some((_, output)) => Ok(output.ty),
        None if node.kind.input(name).is_some() => Err(DiagnosticKind::WireFromInput),
        None => {
            Err(UnknownName::new("output", name, node.kind.outputs.iter().map(|output| &*output.name)).into())
        }
    }
}

fn resolve_input(node: &GraphNode<'_>, name: &str) -> Result<PortIndex, DiagnosticKind> {
    let names = node.kind.inputs.iter().map(|port| &*port.name);
    node.find_named_port(name).ok_or_else(|| UnknownName::new("input", name, names).into())
}

/// Returns the node that produces the output `name` of `node`, descending into sub-systems and props.
fn find_source(graph: &Graph<'_>, node: NodeIndex, name: &str) -> Option<NodeIndex> {
    if let Some(parts) = graph.props.get(&node) {
        return Some(if name == WireType::Collider.output_name() { parts.collider } else { parts.solver });
    }
    if graph.nodes[node].kind.role != Role::Subsystem {
        return Some(node);
    }
    let scope = graph.nodes[node].child_scope?;
    let endpoint = &graph.effect(scope).outputs.iter().find(|output| output.name == name)?.port;
    find_source(graph, resolve_node(graph, scope, endpoint).ok()??, &endpoint.port)
}

/// Returns the inputs that consume the input `port` of `node`, descending into sub-systems and props.
fn find_sinks(graph: &Graph<'_>, node: NodeIndex, port: PortIndex) -> Vec<(NodeIndex, PortIndex)> {
    let input = graph.nodes[node].port(port);
    let Some(scope) = graph.nodes[node].child_scope.filter(|_| input.exposed == Some(ExposedPort::Wire))
    else {
        let forwarded_ports = graph.props.get(&node).into_iter().flat_map(|parts| &parts.forwarded_ports);
        let part_inputs = forwarded_ports
            .filter(|forwarded| forwarded.prop_port == port)
            .map(|forwarded| (forwarded.part, forwarded.part_port));
        return part_inputs.chain([(node, port)]).collect();
    };
    let exposed_inputs = graph.effect(scope).inputs.iter().filter(|exposed| exposed.name == input.name);
    let inner_inputs = exposed_inputs.filter_map(|exposed| {
        let node = resolve_node(graph, scope, &exposed.port).ok()??;
        let port = graph.nodes[node].find_named_port(&exposed.port.port)?;
        (graph.nodes[node].port(port).ty == input.ty).then_some((node, port))
    });
    inner_inputs.flat_map(|(node, port)| find_sinks(graph, node, port)).collect()
}

/// Validates the wire at `wire_index` in the document of `scope`, and adds it to the graph.
pub fn add_wire(
    graph: &mut Graph<'_>,
    scope: ScopeIndex,
    wire_index: usize,
    wire: &Wire,
) -> Result<(), Box<Diagnostic>> {
    let create_error = |location: fn(usize) -> Location, endpoint: &PortRef, kind: DiagnosticKind| {
        Box::new(Diagnostic::error(location(wire_index), kind).with_port(&endpoint.node, &endpoint.port))
    };
    let source_error = |kind| create_error(Location::WireFrom, &wire.from, kind);
    let target_error = |kind| create_error(Location::WireTo, &wire.to, kind);
    // An unknown node is attributed to the other end of the wire, which the editor can display.
    let source = resolve_node(graph, scope, &wire.from)
        .map_err(|kind| create_error(Location::WireFrom, &wire.to, kind))?;
    let target = resolve_node(graph, scope, &wire.to)
        .map_err(|kind| create_error(Location::WireTo, &wire.from, kind))?;
    let Some((source, target)) = source.zip(target) else { return Ok(()) };

    let wire_type = resolve_output_type(&graph.nodes[source], &wire.from.port).map_err(source_error)?;
    let port = resolve_input(&graph.nodes[target], &wire.to.port).map_err(target_error)?;
    let input = graph.nodes[target].port(port);
    if input.wire_type() != Some(wire_type) {
        return Err(target_error(match input.wire_type() {
            Some(expected) => DiagnosticKind::WireTypeMismatch {
                expected,
                actual: wire_type,
                source_title: graph.nodes[source].kind.title.clone(),
            },
            None if input.fixed => DiagnosticKind::ConstantRequired,
            None => DiagnosticKind::InputNotWirable { expected: input.ty.description() },
        }));
    }
    let Some(source) = find_source(graph, source, &wire.from.port) else { return Ok(()) };
    if let (WireType::Newborn, Some(&consumer)) = (wire_type, graph.nodes[source].consumers.first()) {
        return Err(source_error(DiagnosticKind::AlreadySimulated {
            consumer: graph.nodes[consumer].id.0.clone(),
        }));
    }
    for (target, port) in find_sinks(graph, target, port) {
        let nodes = &mut graph.nodes;
        let sources = &nodes[target].sources[port];
        if sources.contains(&source) {
            return Err(target_error(DiagnosticKind::DuplicateWire));
        } else if let (false, Some(&other)) = (wire_type.allows_multiple_wires(), sources.first()) {
            return Err(target_error(DiagnosticKind::InputAlreadyWired {
                source_node: nodes[other].id.0.clone(),
            }));
        } else if (nodes[source].kind.role, nodes[target].kind.role) == (Role::Spawn, Role::Outlet) {
            return Err(target_error(DiagnosticKind::ReportRequiresEvent));
        }
        // Sources are sorted by id, so that neither the wire order nor grouping into sub-systems changes
        // results.
        let insertion_index = sources.partition_point(|&other| nodes[other].id.0 <= nodes[source].id.0);
        if wire_type == WireType::Value {
            nodes[target].values[port] = PortValue::Wired { source, wire_index };
        }
        nodes[target].sources[port].insert(insertion_index, source);
        nodes[source].consumers.push(target);
    }
    Ok(())
}

fn resolve_exposed_input_type(
    graph: &Graph<'_>,
    scope: ScopeIndex,
    exposed: &Exposed,
) -> Result<Option<WireType>, DiagnosticKind> {
    let Some(node) = resolve_node(graph, scope, &exposed.port)? else { return Ok(None) };
    let node = &graph.nodes[node];
    let ty = node.port(resolve_input(node, &exposed.port.port)?).wire_type();
    ty.filter(|ty| ty.can_be_exposed()).ok_or(DiagnosticKind::NotExposable).map(Some)
}

fn check_exposed_input(
    graph: &Graph<'_>,
    catalog: &Catalog,
    scope: ScopeIndex,
    exposed: &Exposed,
) -> Result<(), DiagnosticKind> {
    let effect = graph.effect(scope);
    let first = effect.inputs.iter().find(|other| other.name == exposed.name).unwrap_or(exposed);
    let ty = resolve_exposed_input_type(graph, scope, exposed)?;
    if catalog.get(SUBSYSTEM).is_some_and(|kind| kind.input(&exposed.name).is_some()) {
        Err(DiagnosticKind::ReservedInputName)
    } else if effect.parameters.iter().any(|parameter| parameter.name == exposed.name) {
        Err(DiagnosticKind::InputNameIsParameter)
    } else if resolve_exposed_input_type(graph, scope, first).is_ok_and(|first_type| first_type != ty) {
        Err(DiagnosticKind::ExposedTypeConflict)
    } else {
        Ok(())
    }
}

fn check_exposed_output(
    graph: &Graph<'_>,
    scope: ScopeIndex,
    output_index: usize,
) -> Result<(), DiagnosticKind> {
    let outputs = &graph.effect(scope).outputs;
    let exposed = &outputs[output_index];
    let Some(node) = resolve_node(graph, scope, &exposed.port)? else { return Ok(()) };
    if !resolve_output_type(&graph.nodes[node], &exposed.port.port)?.can_be_exposed() {
        Err(DiagnosticKind::NotExposable)
    } else if graph.nodes[node].kind.role == Role::Spawn {
        Err(DiagnosticKind::SpawnNotExposable)
    } else if outputs[..output_index].iter().any(|other| other.name == exposed.name) {
        Err(DiagnosticKind::DuplicateName { category: "output", name: exposed.name.clone() })
    } else {
        Ok(())
    }
}

pub fn check_exposed_ports(
    graph: &Graph<'_>,
    catalog: &Catalog,
    scope: ScopeIndex,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let effect = graph.effect(scope);
    let inputs = effect.inputs.iter().enumerate().map(|(index, exposed)| {
        (Location::Input(index), exposed, check_exposed_input(graph, catalog, scope, exposed))
    });
    let outputs = effect.outputs.iter().enumerate().map(|(index, exposed)| {
        (Location::Output(index), exposed, check_exposed_output(graph, scope, index))
    });
    for (location, Exposed { name, port }, result) in inputs.chain(outputs) {
        let is_name_invalid = name.is_empty() || name.contains('.');
        if let Some(cause) = result.err().or(is_name_invalid.then_some(DiagnosticKind::InvalidPortName)) {
            let kind = DiagnosticKind::InvalidExposedPort { name: name.clone(), cause: cause.into() };
            diagnostics.push(Diagnostic::error(location, kind).with_port(&port.node, &port.port));
        }
    }
}
