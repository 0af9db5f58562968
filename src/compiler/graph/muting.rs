//! Disconnects muted nodes. In a chain, the node's source is reconnected to its consumers.

use super::index::{NodeIndex, PortIndex, TypedIndex};
use super::model::Graph;
use super::port_value::PortValue;
use crate::catalog::{Role, WireType};

/// Requires the topological order. A node that loses its particle source is muted too, so that it produces no
/// warning.
pub fn bypass_muted_nodes(graph: &mut Graph<'_>) {
    for node in graph.topological_order.clone() {
        graph.nodes[node].muted |= graph.parent_node(node).is_some_and(|parent| graph.nodes[parent].muted);
        if graph.nodes[node].muted {
            bypass_node(graph, node);
        }
    }
}

fn bypass_node(graph: &mut Graph<'_>, node: NodeIndex) {
    let nodes = &mut graph.nodes;
    let output_type = nodes[node].kind.role.output();
    let chain_input = nodes[node].kind.chain_input().filter(|_| output_type != Some(WireType::Value));
    let chain_source =
        chain_input.and_then(|port| nodes[node].sources[PortIndex::from_usize(port)].first().copied());
    let consumers = std::mem::take(&mut nodes[node].consumers);
    for source in nodes[node].sources.iter_mut().flat_map(std::mem::take).collect::<Vec<_>>() {
        let replacements = if Some(source) == chain_source { &consumers[..] } else { &[] };
        let source_consumers = &mut nodes[source].consumers;
        if let Some(index) = source_consumers.iter().position(|&other| other == node) {
            source_consumers.splice(index..=index, replacements.iter().copied());
        }
    }

    for consumer in consumers {
        let consumer = &mut nodes[consumer];
        for port in consumer.sources.indices() {
            let sources = &mut consumer.sources[port];
            *sources = sources
                .iter()
                .filter_map(|&source| if source == node { chain_source } else { Some(source) })
                .collect();
            if sources.is_empty() && matches!(consumer.values[port], PortValue::Wired { .. }) {
                consumer.values[port] = consumer.unwired_values[port].clone();
            }
        }
        // A sub-system that lost its last spawn source would otherwise start playing at time 0.
        let required_types = if consumer.kind.role == Role::Subsystem {
            [WireType::Spawn, WireType::Live]
        } else {
            [WireType::Newborn, WireType::Live]
        };
        consumer.muted |= output_type.is_some_and(|ty| required_types.contains(&ty))
            && required_types.iter().all(|&ty| consumer.sources_of_type(ty).next().is_none());
    }
}
