//! The time values in the document that the timeline can edit.

use crate::catalog::{Bound, Kind};
use crate::document::{Cue, Effect, Node, NodeId, PortRef, Value};

/// The location of a time value in the document.
#[derive(Clone, PartialEq)]
pub enum TimeBinding {
    Port(PortRef),
    /// A sequence's port, and the index of a cue.
    Cue(PortRef, usize),
}

impl TimeBinding {
    /// Sets the bound time to `initial_value + delta` seconds, and to no less than 0.
    pub fn apply_delta(&self, effect: &mut Effect, initial_value: &Value, delta: f32) {
        let offset_value = |value: &Value| match value.numbers()[..] {
            [time] => Value::Float(((time + delta) * 1000.0).round().max(0.0) / 1000.0),
            _ => value.clone(),
        };
        match (self, initial_value) {
            (Self::Port(port), Value::Random(low, high)) => {
                effect.set_constant(port, Value::random(offset_value(low), offset_value(high)))
            }
            (Self::Port(port), _) => effect.set_constant(port, offset_value(initial_value)),
            (Self::Cue(port, index), _) => {
                let node = effect.nodes.iter_mut().find(|node| node.id == port.node);
                if let Some(Value::Cues(cues)) = node.and_then(|node| node.values.get_mut(&port.port)) {
                    cues.get_mut(*index)
                        .into_iter()
                        .for_each(|cue| cue.0 = min_component(&offset_value(initial_value)));
                }
            }
        }
    }
}

/// Bindings, each with its value at the start of the drag.
pub type TimeBindings = Vec<(TimeBinding, Value)>;

/// Returns the binding and value of the port tagged with `bound`, if it holds an unwired number or random
/// range.
pub fn find_bound_binding(
    effect: &Effect,
    node: &Node,
    kind: &Kind,
    bound: Bound,
) -> Option<(TimeBinding, Value)> {
    let port = kind.inputs.iter().find(|port| port.bounds == Some(bound))?;
    find_port_binding(effect, node, &port.name, port.default.as_ref()?)
}

pub fn find_port_binding(
    effect: &Effect,
    node: &Node,
    port: &str,
    default: &Value,
) -> Option<(TimeBinding, Value)> {
    let (input, value) = (PortRef::new(&node.id, port), node.values.get(port).unwrap_or(default));
    let value = if let Value::Random(..) = value { value } else { effect.constant(value)? };
    let is_editable = !value.numbers().is_empty() && effect.wires.iter().all(|wire| wire.to != input);
    is_editable.then(|| (TimeBinding::Port(input), value.clone()))
}

pub fn list_cues(effect: &Effect) -> impl Iterator<Item = (&NodeId, &Cue, (TimeBinding, Value))> {
    let ports = effect
        .nodes
        .iter()
        .flat_map(|node| node.values.iter().map(move |(port, value)| (&node.id, port, value)));
    ports.flat_map(|(id, port, value)| {
        let cues = if let Value::Cues(cues) = value { &cues[..] } else { &[] };
        cues.iter().enumerate().map(move |(index, (time, cue))| {
            (id, cue, (TimeBinding::Cue(PortRef::new(id, port), index), Value::Float(*time)))
        })
    })
}

pub fn min_component(value: &Value) -> f32 {
    value.numbers().into_iter().reduce(f32::min).unwrap_or(0.0)
}
