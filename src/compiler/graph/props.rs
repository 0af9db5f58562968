//! Expands a Prop node into its parts: a solver, a renderer, a collider and the collider's shape.

use super::index::{IndexVec, NodeIndex, PortIndex, TypedIndex};
use super::model::{ForwardedPort, Graph, PropParts};
use super::node::{GraphNode, TypeInfo};
use super::port_value::{Operand, PortValue, resolve_default};
use crate::catalog::Catalog;

const BUILT_IN_PORT: &str = "the built-in kind declares this port";

pub fn expand_prop(graph: &mut Graph<'_>, prop: NodeIndex) {
    let node = &graph.nodes[prop];
    let size = node.get_vector("size").truncate();
    let has_uniform_size = matches!(node.get_value("size"), Some(PortValue::Single(Operand::Constant(_))))
        && size.max_element() == size.min_element();
    let (body_choice, shape_kind) = match node.get_value("mesh") {
        Some(PortValue::BuiltInAsset("cube")) => ("box", "box"),
        Some(PortValue::BuiltInAsset("sphere")) if has_uniform_size => ("sphere", "prop_ball"),
        _ => ("mesh", "mesh_shape"),
    };
    let is_dynamic = node.get_choice("motion") == Some("dynamic");

    let mut forwarded_ports = Vec::new();
    let mut add = |graph: &mut Graph<'_>, kind_name| add_part(graph, prop, kind_name, &mut forwarded_ports);
    let (solver, collider) = if is_dynamic {
        let solver = add(graph, "rigid_bodies");
        let node = &mut graph.nodes[solver];
        let port = node.find_named_port("body").expect(BUILT_IN_PORT);
        let selected = node.port(port).choices().iter().position(|&choice| choice == body_choice);
        node.values[port] = PortValue::Choice(selected.unwrap_or_default());
        (solver, add(graph, "prop_collider"))
    } else {
        let [solver, collider, shape] =
            ["prop_mover", "collider", shape_kind].map(|kind_name| add(graph, kind_name));
        connect_parts(graph, shape, collider, "shape");
        (solver, collider)
    };
    let renderer = add(graph, "mesh");
    connect_parts(graph, prop, solver, "particles");
    connect_parts(graph, solver, renderer, "particles");
    graph.props.insert(prop, PropParts { solver, collider, forwarded_ports });
}

/// Adds a node of the kind `kind_name`. Each of its inputs takes the value of the prop's input with the same
/// name.
fn add_part(
    graph: &mut Graph<'_>,
    prop: NodeIndex,
    kind_name: &str,
    forwarded_ports: &mut Vec<ForwardedPort>,
) -> NodeIndex {
    let (kind, prop_node, part) =
        (Catalog::get_built_in(kind_name), &graph.nodes[prop], graph.nodes.next_index());
    let values = kind.inputs.iter().enumerate().map(|(index, port)| {
        match prop_node.find_named_port(if port.name == "scale" { "size" } else { &port.name }) {
            Some(prop_port) => {
                forwarded_ports.push(ForwardedPort {
                    prop_port,
                    part,
                    part_port: PortIndex::from_usize(index),
                });
                prop_node.values[prop_port].clone()
            }
            None if port.name == "fit" => PortValue::Single(Operand::Constant(false.into())),
            None => resolve_default(graph.effect(prop_node.scope), port),
        }
    });
    let values: IndexVec<_, _> = values.collect();
    graph.nodes.push(GraphNode {
        kind,
        is_prop_part: true,
        unwired_values: values.clone(),
        values,
        sources: IndexVec::repeat(Vec::new(), kind.inputs.len()),
        consumers: Vec::new(),
        info: TypeInfo::default(),
        ..*prop_node
    })
}

fn connect_parts(graph: &mut Graph<'_>, source: NodeIndex, target: NodeIndex, port_name: &str) {
    let port = graph.nodes[target].find_named_port(port_name).expect(BUILT_IN_PORT);
    graph.nodes[target].sources[port].push(source);
    graph.nodes[source].consumers.push(target);
}
