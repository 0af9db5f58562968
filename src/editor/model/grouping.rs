//! Collapses nodes into a sub-system and expands one again. Neither changes the simulated particles.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::paths::rebase_paths;
use crate::catalog::{Catalog, ExposedPort, Role, parameter_port_name};
use crate::document::{
    Cue, DiagnosticKind, Effect, Exposed, INNER_EFFECT, NodeId, PortRef, SUBSYSTEM, Value, Wire,
};

/// The only built-in input that `collapse` sets on the sub-system node.
const SAME_SEED: &str = "same_seed";

/// Why nodes cannot be collapsed or expanded.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GroupingError {
    #[error("Select the nodes to collapse first.")]
    EmptySelection,
    #[error("A sequence and its target {0:?} would be in different effects. Select both, or neither.")]
    SeparatedSequence(String),
    #[error("The catalog has no `{SUBSYSTEM}` node kind.")]
    MissingSubsystemKind,
    #[error("Select a sub-system to expand.")]
    NotASubsystem,
    #[error("Cannot load the sub-system: {0}")]
    Unreadable(Box<DiagnosticKind>),
    #[error("The sub-system has its own loop length of {0} s, which expanding would discard.")]
    SeparateLoop(f32),
    #[error("A sequence starts or stops the sub-system, and expanding would remove that cue's target.")]
    SequenceTarget,
    #[error("Expanding would discard the value or wire of the sub-system's input {0:?}. Reset it first.")]
    InputInUse(String),
}

fn find_role(catalog: &Catalog, effect: &Effect, id: &NodeId) -> Option<Role> {
    Some(catalog.get(&effect.node(id)?.kind)?.role)
}

/// Inserts into `set` every node that `find_next` returns for a wire, until no new node is found.
fn extend_transitively(
    set: &mut HashSet<NodeId>,
    wires: &[Wire],
    find_next: impl Fn(&Wire, &HashSet<NodeId>) -> Option<NodeId>,
) {
    while let Some(found) = wires.iter().find_map(|wire| find_next(wire, set).filter(|id| !set.contains(id)))
    {
        set.insert(found);
    }
}

/// Fails if a cue would be separated from its target. A sequence can address only the nodes and parameters of
/// its own effect, and its events propagate only into sub-systems.
fn validate_sequences(inner: &mut Effect, outer: &mut Effect) -> Result<(), GroupingError> {
    let outer_parameters: Vec<String> =
        outer.parameter_names_mut().into_iter().map(|name| name.clone()).collect();
    let outer_values: Vec<Value> = outer.leaf_values_mut().map(|value| value.clone()).collect();
    let collect_ids =
        |effect: &Effect| -> HashSet<String> { effect.nodes.iter().map(|node| node.id.0.clone()).collect() };
    let (inside, outside) = (collect_ids(inner), collect_ids(outer));
    let outer_target = inner.cues_mut().flatten().find_map(|(_, cue)| match cue {
        Cue::Send { event, .. } => outer_values.contains(&Value::Text(event.clone())).then_some(event),
        Cue::Set { parameter, .. } => outer_parameters.contains(parameter).then_some(parameter),
        Cue::Start(id) | Cue::Stop(id) => outside.contains(id).then_some(id),
    });
    let inner_target =
        outer.cues_mut().flatten().find_map(|(_, cue)| cue.target().filter(|id| inside.contains(*id)));
    match outer_target.map(|name| name.as_str()).or(inner_target) {
        Some(name) => Err(GroupingError::SeparatedSequence(name.into())),
        None => Ok(()),
    }
}

/// Returns `effect` with `selection` moved into a new sub-system node, and that node's id. An emitter moves
/// with its solver. Shape, value and material nodes move with their consumers, and are copied if they have
/// consumers on both sides.
pub fn collapse_nodes(
    catalog: &Catalog,
    effect: &Effect,
    selection: &HashSet<NodeId>,
) -> Result<(Effect, NodeId), GroupingError> {
    let has_source_role = |wire: &Wire, roles: &[Role]| {
        find_role(catalog, effect, &wire.from.node).is_some_and(|role| roles.contains(&role))
    };
    let mut inside: HashSet<_> = selection.iter().filter(|id| effect.node(id).is_some()).cloned().collect();
    extend_transitively(&mut inside, &effect.wires, |wire, set| {
        match (set.contains(&wire.from.node), set.contains(&wire.to.node)) {
            (true, false) => {
                has_source_role(wire, &[Role::Emitter, Role::Birth]).then(|| wire.to.node.clone())
            }
            (false, true) => has_source_role(
                wire,
                &[Role::Emitter, Role::Birth, Role::Shape, Role::Value, Role::Uv, Role::Material],
            )
            .then(|| wire.from.node.clone()),
            _ => None,
        }
    });
    let mut outside: HashSet<_> =
        effect.nodes.iter().map(|node| node.id.clone()).filter(|id| !inside.contains(id)).collect();
    extend_transitively(&mut outside, &effect.wires, |wire, set| {
        (set.contains(&wire.to.node)
            && has_source_role(wire, &[Role::Spawn, Role::Shape, Role::Value, Role::Uv, Role::Material]))
        .then(|| wire.from.node.clone())
    });
    let is_moved = |id: &NodeId| !outside.contains(id);
    let moved_nodes = effect.nodes.iter().enumerate().filter(|(_, node)| is_moved(&node.id));
    // Draw order is node order, so the sub-system takes the index of the first moved renderer.
    let (node_index, _) = moved_nodes
        .min_by_key(|(_, node)| find_role(catalog, effect, &node.id) != Some(Role::Renderer))
        .ok_or(GroupingError::EmptySelection)?;

    let (mut inner, mut outer) = (effect.excerpt(&inside), effect.clone());
    let id = outer.add_subsystem(SUBSYSTEM, Value::Bool(false));
    let mut node = outer.nodes.pop().expect("`add_subsystem` appends a node");
    outer.nodes.insert(node_index, node.clone());
    outer.nodes.retain(|node| node.id == id || !is_moved(&node.id));
    outer.positions.retain(|id, _| !is_moved(id));
    outer.folded.retain(|id| !is_moved(id));
    if let Some(frame) = outer
        .frames
        .iter_mut()
        .find(|frame| frame.nodes.iter().any(is_moved) && !frame.nodes.iter().all(is_moved))
    {
        frame.nodes.push(id.clone());
    }
    outer.retain_frame_nodes(|other| *other == id || !is_moved(other));
    validate_sequences(&mut inner, &mut outer)?;

    let subsystem_kind = catalog.get(SUBSYSTEM).ok_or(GroupingError::MissingSubsystemKind)?;
    let mut names = HashMap::new();
    let mut expose_input = |inner: &mut Effect, name: &str, source: PortRef, port: &PortRef| {
        let name: &String = names
            .entry(source)
            .and_modify(|name: &mut String| {
                inner.inputs.push(Exposed { name: name.clone(), port: port.clone() })
            })
            .or_insert_with(|| {
                inner.expose_input(
                    &if subsystem_kind.input(name).is_some() { format!("{name}_in") } else { name.into() },
                    port.clone(),
                )
            });
        PortRef::new(&id, name)
    };
    outer.wires.clear();
    for Wire { from, to } in effect.wires.iter().cloned() {
        let wire = match (is_moved(&from.node), is_moved(&to.node)) {
            (false, true) if !inside.contains(&from.node) => {
                Wire { to: expose_input(&mut inner, &from.node.0, from.clone(), &to), from }
            }
            (true, false) => {
                Wire { from: PortRef::new(&id, &inner.expose_output(&from.node.0.clone(), from)), to }
            }
            (false, false) => Wire { from, to },
            _ => continue,
        };
        outer.wires.extend((!outer.wires.contains(&wire)).then_some(wire));
    }
    for input in outer.inputs.iter_mut().filter(|input| is_moved(&input.port.node)) {
        input.port = expose_input(&mut inner, &input.name, PortRef::new(&id, &input.name), &input.port);
    }
    let mut seen = Vec::new();
    outer.inputs.retain(|input| {
        !seen.contains(input) && {
            seen.push(input.clone());
            true
        }
    });
    for output in outer.outputs.iter_mut().filter(|output| is_moved(&output.port.node)) {
        output.port = PortRef::new(&id, &inner.expose_output(&output.name, output.port.clone()));
    }

    let corner = inner
        .positions
        .iter()
        .filter(|(id, _)| is_moved(id))
        .map(|(_, &position)| position)
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
    outer.positions.extend(corner.map(|corner| (id.clone(), corner)));
    let parameter_values = inner.parameters.iter().map(|parameter| {
        (parameter_port_name(subsystem_kind, &parameter.name), Value::Param(parameter.name.clone()))
    });
    node.values = [(SAME_SEED.into(), Value::Bool(true))].into_iter().chain(parameter_values).collect();
    node.values.insert(INNER_EFFECT.into(), Value::Effect(inner.into()));
    outer.nodes.iter_mut().filter(|other| other.id == id).for_each(|other| *other = node.clone());
    Ok((outer, id))
}

/// Returns `effect` with the sub-system node `id` replaced by its nodes, and the ids of those nodes.
pub fn expand_subsystem(
    catalog: &Catalog,
    effect: &Effect,
    directory: &Path,
    id: &NodeId,
) -> Result<(Effect, HashSet<NodeId>), GroupingError> {
    let (node_index, node) = effect
        .nodes
        .iter()
        .enumerate()
        .find(|(_, node)| node.id == *id)
        .ok_or(GroupingError::NotASubsystem)?;
    let loaded = catalog
        .subsystem_content(node, directory)
        .ok_or(GroupingError::NotASubsystem)?
        .map_err(|error| GroupingError::Unreadable(error.into()))?;
    let kind = catalog.resolve_kind(node, directory).ok_or(GroupingError::NotASubsystem)?;
    let mut inner = Effect::clone(&loaded.effect);
    rebase_paths(&mut inner, &loaded.directory, directory);
    inner.nodes.iter_mut().for_each(|inner_node| inner_node.muted |= node.muted);
    if inner.loop_length != 0.0 && inner.loop_length != effect.loop_length {
        return Err(GroupingError::SeparateLoop(inner.loop_length));
    } else if effect.clone().cues_mut().flatten().any(|(_, cue)| cue.target() == Some(&id.0)) {
        return Err(GroupingError::SequenceTarget);
    }

    let mut parameter_values = HashMap::new();
    for port in kind.inputs.iter().filter(|port| {
        port.exposed != Some(ExposedPort::Wire) && ![INNER_EFFECT, SAME_SEED].contains(&&*port.name)
    }) {
        let endpoint = PortRef::new(id, &port.name);
        let is_wired = effect.wires.iter().any(|wire| wire.to == endpoint)
            || effect.inputs.iter().any(|input| input.port == endpoint);
        let value = node.values.get(&port.name).or(port.default.as_ref());
        match (port.exposed, value) {
            (Some(ExposedPort::Parameter(index)), Some(value))
                if !is_wired && !matches!(value, Value::Random(..)) && !value.has_keys() =>
            {
                parameter_values.insert(inner.parameters[index].name.clone(), value.clone());
            }
            (None, _) if !is_wired && value == port.default.as_ref() => {}
            _ => {
                return Err(GroupingError::InputInUse(port.name.clone()));
            }
        }
    }
    for value in inner.leaf_values_mut() {
        if let Value::Param(name) = value
            && let Some(constant) = parameter_values
                .get(name)
                .filter(|parameter_values| !matches!(parameter_values, Value::Param(_)))
        {
            *value = constant.clone();
        }
    }
    let mut referenced = HashSet::new();
    for name in inner.parameter_names_mut() {
        match parameter_values.get(name) {
            Some(Value::Param(outer)) => name.clone_from(outer),
            _ => _ = referenced.insert(name.clone()),
        }
    }
    inner.parameters.retain(|parameter| referenced.contains(&parameter.name));

    let mut outer = effect.clone();
    outer.nodes.remove(node_index);
    let (node_position, corner) = (
        outer.positions.shift_remove(id),
        inner.positions.values().copied().reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]),
    );
    let shift = node_position.zip(corner).map_or([0.0; 2], |(node_position, corner)| {
        [node_position[0] - corner[0], node_position[1] - corner[1]]
    });
    // Wire endpoints on the sub-system get a placeholder id that cannot collide with a pasted node's.
    let placeholder_id = NodeId(format!("{id}\0"));
    outer.rename_node(id, &placeholder_id);
    let (inputs, outputs, node_count) = (inner.inputs.clone(), inner.outputs.clone(), inner.nodes.len());
    let ids = outer.paste(inner, shift);
    outer.nodes[node_index..].rotate_right(node_count);

    let resolve_endpoints = |exposed: &[Exposed], endpoint: &PortRef| -> Vec<PortRef> {
        let inside = exposed.iter().filter(|exposed| exposed.name == endpoint.port);
        let inside =
            inside.filter_map(|exposed| Some(PortRef::new(ids.get(&exposed.port.node)?, &exposed.port.port)));
        if endpoint.node == placeholder_id { inside.collect() } else { vec![endpoint.clone()] }
    };
    for wire in std::mem::take(&mut outer.wires) {
        for from in resolve_endpoints(&outputs, &wire.from) {
            outer.wires.extend(
                resolve_endpoints(&inputs, &wire.to).into_iter().map(|to| Wire { from: from.clone(), to }),
            );
        }
    }
    for (list, inside) in [(&mut outer.inputs, &inputs), (&mut outer.outputs, &outputs)] {
        let resolve_exposed = |Exposed { name, port }| {
            resolve_endpoints(inside, &port).into_iter().map(move |port| Exposed { name: name.clone(), port })
        };
        *list = std::mem::take(list).into_iter().flat_map(resolve_exposed).collect();
    }
    let unframed: Vec<_> = outer.nodes[node_index..node_index + node_count]
        .iter()
        .map(|node| node.id.clone())
        .filter(|id| outer.frames.iter().all(|frame| !frame.nodes.contains(id)))
        .collect();
    outer
        .frames
        .iter_mut()
        .filter(|frame| frame.nodes.contains(&placeholder_id))
        .for_each(|frame| frame.nodes.extend(unframed.clone()));
    outer.retain_frame_nodes(|id| *id != placeholder_id);
    outer.folded.retain(|id| *id != placeholder_id);
    merge_copies(catalog, &mut outer, &ids);
    let ids = ids.into_values().filter(|id| outer.node(id).is_some()).collect();
    Ok((outer, ids))
}

/// Merges the nodes that `collapse` copied. `ids` maps each expanded node's original id to its new id.
fn merge_copies(catalog: &Catalog, effect: &mut Effect, ids: &HashMap<NodeId, NodeId>) {
    let is_duplicate = |effect: &Effect, a: &NodeId, b: &NodeId| {
        let collect_inputs = |id: &NodeId| -> HashSet<_> {
            effect
                .wires
                .iter()
                .filter(|wire| wire.to.node == *id)
                .map(|wire| (&wire.from, &wire.to.port))
                .collect()
        };
        let has_same_values = effect
            .node(a)
            .zip(effect.node(b))
            .is_some_and(|(a, b)| (&a.kind, &a.values, a.muted) == (&b.kind, &b.values, b.muted));
        a != b
            && has_same_values
            && collect_inputs(a) == collect_inputs(b)
            && matches!(
                find_role(catalog, effect, a),
                Some(Role::Spawn | Role::Shape | Role::Value | Role::Uv | Role::Material)
            )
    };
    while let Some((original, copy)) =
        ids.iter().find(|(original, copy)| is_duplicate(effect, original, copy))
    {
        effect
            .wires
            .iter_mut()
            .filter(|wire| wire.from.node == *copy)
            .for_each(|wire| wire.from.node.clone_from(original));
        effect.remove_node(copy);
    }
}
