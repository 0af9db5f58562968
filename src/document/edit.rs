//! Edits that keep several parts of a document consistent.

use std::sync::Arc;

use super::id::{NodeId, PortRef};
use super::model::{Cue, Effect, Exposed, INNER_EFFECT, Node, Parameter, SUBSYSTEM, Value};

/// Returns the first of `name`, `name_2`, `name_3`, … for which `is_taken` is false.
pub(crate) fn find_unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("the sequence of suffixes is unbounded")
}

impl Effect {
    pub fn node(&self, id: &NodeId) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == *id)
    }

    /// Sets the input `port` of node `id`. `None` resets it to its default.
    pub fn set_value(&mut self, id: &NodeId, port: &str, value: Option<Value>) {
        let Some(node) = self.nodes.iter_mut().find(|node| node.id == *id) else { return };
        match value {
            Some(value) => node.values.insert(port.into(), value),
            None => node.values.shift_remove(port),
        };
    }

    /// Returns `value` if it is a constant, or the default of the parameter that it references.
    pub fn constant<'a>(&'a self, value: &'a Value) -> Option<&'a Value> {
        match value {
            Value::Param(name) => {
                Some(&self.parameters.iter().find(|parameter| parameter.name == *name)?.default)
            }
            Value::Random(..) => None,
            _ => Some(value).filter(|value| !value.has_keys()),
        }
    }

    /// Sets `input` to `value`. If `input` references a parameter, sets the parameter's default instead,
    /// provided that `value` has the same component count and is within the parameter's range.
    pub fn set_constant(&mut self, input: &PortRef, value: Value) {
        let Some(Value::Param(name)) =
            self.node(&input.node).and_then(|node| node.values.get(&input.port)).cloned()
        else {
            return self.set_value(&input.node, &input.port, Some(value));
        };
        let is_in_range =
            |(min, max): (f32, f32)| value.numbers().iter().all(|number| (min..=max).contains(number));
        let named = self.parameters.iter_mut().find(|parameter| parameter.name == name);
        if let Some(parameter) = named.filter(|parameter| {
            parameter.range.is_none_or(is_in_range)
                && parameter.default.numbers().len() == value.numbers().len()
        }) {
            parameter.default = value;
        }
    }

    /// Adds a node, and returns its unique id, which is derived from `kind`.
    pub fn add_node(&mut self, kind: &str) -> NodeId {
        let id = NodeId(find_unused_name(kind, |name| self.node(&name.into()).is_some()));
        self.nodes.push(Node::new(id.clone(), kind));
        id
    }

    /// Changes the kind of node `id`, and removes the values and wires of the inputs that `keeps_port`
    /// rejects.
    pub fn change_kind(&mut self, id: &NodeId, kind: &str, keeps_port: impl Fn(&str) -> bool) {
        let Some(node) = self.nodes.iter_mut().find(|node| node.id == *id) else { return };
        node.kind = kind.into();
        node.values.retain(|port, _| keeps_port(port));
        self.wires.retain(|wire| wire.to.node != *id || keeps_port(&wire.to.port));
    }

    /// Removes a node and every reference to it.
    pub fn remove_node(&mut self, id: &NodeId) {
        self.nodes.retain(|node| node.id != *id);
        self.wires.retain(|wire| wire.from.node != *id && wire.to.node != *id);
        self.positions.shift_remove(id);
        self.folded.retain(|other| other != id);
        self.retain_frame_nodes(|other| other != id);
        self.inputs.retain(|exposed| exposed.port.node != *id);
        self.outputs.retain(|exposed| exposed.port.node != *id);
        self.cues_mut().for_each(|cues| cues.retain(|(_, cue)| cue.target() != Some(&id.0)));
    }

    /// Removes the nodes that `keep` rejects from all frames, and then removes empty frames.
    pub fn retain_frame_nodes(&mut self, keep: impl Fn(&NodeId) -> bool) {
        self.frames.iter_mut().for_each(|frame| frame.nodes.retain(&keep));
        self.frames.retain(|frame| !frame.nodes.is_empty());
    }

    /// Renames node `id` and updates every reference to it.
    pub fn rename_node(&mut self, id: &NodeId, new_name: &NodeId) {
        let ends = self.wires.iter_mut().flat_map(|wire| [&mut wire.from, &mut wire.to]);
        let exposed = self.inputs.iter_mut().chain(&mut self.outputs).map(|exposed| &mut exposed.port);
        let names = ends
            .chain(exposed)
            .map(|end| &mut end.node)
            .chain(self.nodes.iter_mut().map(|node| &mut node.id))
            .chain(&mut self.folded)
            .chain(self.frames.iter_mut().flat_map(|frame| &mut frame.nodes));
        names.filter(|name| *name == id).for_each(|name| name.clone_from(new_name));
        if let Some(index) = self.positions.get_index_of(id) {
            _ = self.positions.replace_index(index, new_name.clone());
        }
        for (_, cue) in self.cues_mut().flatten() {
            if let Cue::Start(target) | Cue::Stop(target) = cue
                && *target == id.0
            {
                target.clone_from(&new_name.0);
            }
        }
    }

    /// Adds a sub-system node whose effect is `inner`, a `File` or an `Effect`. Returns its unique id, which
    /// is derived from `name`.
    pub fn add_subsystem(&mut self, name: &str, inner: Value) -> NodeId {
        let id = NodeId(find_unused_name(name, |name| self.node(&name.into()).is_some()));
        self.nodes
            .push(Node { values: [(INNER_EFFECT.into(), inner)].into(), ..Node::new(id.clone(), SUBSYSTEM) });
        id
    }

    /// Exposes `port` as a sub-system input. Returns its unique name, which is derived from `name`.
    pub fn expose_input(&mut self, name: &str, port: PortRef) -> String {
        let is_taken = |name: &str| {
            self.inputs.iter().any(|input| input.name == name)
                || self.parameters.iter().any(|parameter| parameter.name == name)
        };
        let name = find_unused_name(&name.replace('.', "_"), is_taken);
        self.inputs.push(Exposed { name: name.clone(), port });
        name
    }

    /// Exposes `port` as a sub-system output, and returns its name. An exposed output keeps its existing
    /// name.
    pub fn expose_output(&mut self, name: &str, port: PortRef) -> String {
        if let Some(existing) = self.outputs.iter().find(|output| output.port == port) {
            return existing.name.clone();
        }
        let name = find_unused_name(&name.replace('.', "_"), |name| {
            self.outputs.iter().any(|output| output.name == name)
        });
        self.outputs.push(Exposed { name: name.clone(), port });
        name
    }

    pub(crate) fn cues_mut(&mut self) -> impl Iterator<Item = &mut Vec<(f32, Cue)>> {
        self.leaf_values_mut()
            .filter_map(|value| if let Value::Cues(cues) = value { Some(cues) } else { None })
    }

    /// Replaces every file reference with the result of `change`, including those in embedded effects.
    pub fn map_file_references(&mut self, change: &impl Fn(&str) -> Value) {
        for value in self.leaf_values_mut() {
            match value {
                Value::File(name) if !name.is_empty() => *value = change(name),
                Value::Effect(inner) => Arc::make_mut(inner).map_file_references(change),
                _ => {}
            }
        }
    }

    /// Adds a parameter, and returns its unique name, which is derived from `name`.
    pub fn add_parameter(&mut self, name: &str, default: Value) -> String {
        let name =
            find_unused_name(name, |name| self.parameters.iter().any(|parameter| parameter.name == name));
        self.parameters.push(Parameter { name: name.clone(), default, range: None });
        name
    }

    /// Renames the parameter at `index` and updates every reference to it in this effect.
    pub fn rename_parameter(&mut self, index: usize, new_name: &str) {
        let old = std::mem::replace(&mut self.parameters[index].name, new_name.into());
        self.parameter_names_mut()
            .into_iter()
            .filter(|name| **name == old)
            .for_each(|name| *name = new_name.into());
    }

    /// Removes the parameter at `index`, and replaces every reference to it with its default.
    pub fn remove_parameter(&mut self, index: usize) {
        let Parameter { name, default, .. } = self.parameters.remove(index);
        let sets_parameter = |cue: &Cue| matches!(cue, Cue::Set { parameter, .. } if *parameter == name);
        self.cues_mut().for_each(|cues| cues.retain(|(_, cue)| !sets_parameter(cue)));
        let reference = Value::Param(name);
        self.leaf_values_mut()
            .filter(|value| **value == reference)
            .for_each(|value| *value = default.clone());
    }

    /// Returns the values of all nodes. A random range yields its two endpoints.
    pub fn leaf_values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.nodes.iter_mut().flat_map(|node| node.values.values_mut()).flat_map(|value| match value {
            Value::Random(min, max) => vec![&mut **min, &mut **max],
            plain => vec![plain],
        })
    }
}
