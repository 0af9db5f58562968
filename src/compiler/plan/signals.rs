//! Resolves the cues of sequences, and routes named events to their listeners.
//!
//! An event from a sequence reaches the sequence's own scope and its inline sub-systems. An event from the
//! host is routed as if the root effect had sent it.

use std::collections::HashMap;

use glam::{Vec3, Vec4};

use super::index::{CueIndex, TableIndex};
use super::instances::InstanceLayout;
use crate::catalog::{ActivationRole, EventTiming, PortType, Role};
use crate::compiler::graph::{
    Graph, IndexVec, NodeIndex, PortValue, ScopeIndex, find_or_push, to_parameter_value,
};
use crate::document::{Cue, Diagnostic, DiagnosticKind, UnknownName};

pub struct CuePlan {
    pub sequence: NodeIndex,
    /// The index of the cue in the list of its sequence.
    pub index_in_sequence: usize,
    pub time: f32,
    pub action: CueAction,
}

pub enum CueAction {
    /// `payload` is the position with the size in `w`, the velocity, the normal, and the colour.
    Send {
        name: String,
        payload: [Vec4; 4],
    },
    Start(NodeIndex),
    Stop(NodeIndex),
    Set {
        parameter: usize,
        target: Vec4,
        duration: f32,
    },
}

/// The sources of one signal that a node listens to.
#[derive(Clone, Default)]
pub struct Senders {
    /// An index into [`Signals::host_event_names`].
    pub host_event: Option<usize>,
    pub cues: Vec<CueIndex>,
}

/// The signals that start and stop an emitter or a sub-system.
pub struct ActivationSenders {
    pub start: Senders,
    pub stop: Senders,
}

#[derive(Default)]
pub struct Signals {
    /// Sorted by time.
    pub cues: IndexVec<CueIndex, CuePlan>,
    /// The names of the events that the host can send.
    pub host_event_names: Vec<String>,
    /// Has an entry for each emitter or sub-system that at least one signal starts or stops.
    pub activations: HashMap<NodeIndex, ActivationSenders>,
    /// The senders of each On Named Event node.
    pub listeners: HashMap<NodeIndex, Senders>,
}

impl Senders {
    pub fn is_empty(&self) -> bool {
        self.host_event.is_none() && self.cues.is_empty()
    }
}

fn can_be_activated(role: Role) -> bool {
    matches!(role, Role::Emitter | Role::Prop | Role::Subsystem)
}

fn resolve_cue_target(graph: &Graph<'_>, scope: ScopeIndex, id: &str) -> Result<NodeIndex, UnknownName> {
    let nodes = graph.scopes[scope].nodes_by_id.values().flatten().copied();
    let candidates = nodes.filter(|&node| can_be_activated(graph.nodes[node].kind.role));
    candidates.clone().find(|&node| graph.nodes[node].id.0 == id).ok_or_else(|| {
        let mut ids: Vec<_> = candidates.map(|node| &*graph.nodes[node].id.0).collect();
        ids.sort();
        UnknownName::new("emitter or sub-system", id, ids)
    })
}

fn resolve_cue(graph: &Graph<'_>, scope: ScopeIndex, cue: &Cue) -> Result<CueAction, DiagnosticKind> {
    Ok(match cue {
        Cue::Send { event, position, velocity, normal, color, size } => CueAction::Send {
            name: event.trim().into(),
            payload: [
                position.map_or(Vec3::ZERO, Vec3::from).extend(size.unwrap_or(1.0)),
                velocity.map_or(Vec3::ZERO, Vec3::from).extend(0.0),
                normal.map_or(Vec3::Y, Vec3::from).extend(0.0),
                color.map_or(Vec4::ONE, Vec4::from),
            ],
        },
        Cue::Start(id) => CueAction::Start(resolve_cue_target(graph, scope, id)?),
        Cue::Stop(id) => CueAction::Stop(resolve_cue_target(graph, scope, id)?),
        Cue::Set { parameter: name, to, over } => {
            let parameters = &graph.scopes[scope].parameters;
            let names = parameters.iter().map(|parameter| &*parameter.name);
            let parameter = names
                .clone()
                .position(|candidate| candidate == name)
                .ok_or_else(|| UnknownName::new("parameter", name, names))?;
            let target = to_parameter_value(to).and_then(|value| parameters[parameter].accept(value).ok());
            let target = target.ok_or_else(|| DiagnosticKind::CueTypeMismatch {
                parameter: name.clone(),
                expected: graph.effect(scope).parameters[parameter].default.tag(),
                actual: to.tag(),
            })?;
            CueAction::Set { parameter, target, duration: over.max(0.0) }
        }
    })
}

/// Returns the valid cues of all unmuted sequences, sorted by time.
fn collect_cues(graph: &Graph<'_>, diagnostics: &mut Vec<Diagnostic>) -> IndexVec<CueIndex, CuePlan> {
    let mut plans = Vec::new();
    for (sequence, node) in graph.nodes.iter_enumerated().filter(|(_, node)| !node.muted) {
        let Some((port, _, PortValue::Cues(cues))) =
            node.ports().find(|(_, port, _)| port.ty == PortType::Cues)
        else {
            continue;
        };
        let loop_lengths = [node.get_number("loop_length"), graph.effect(node.scope).loop_length];
        if let Some(loop_length) = loop_lengths.into_iter().filter(|&length| length > 0.0).reduce(f32::min)
            && let Some(&(time, _)) = cues.iter().find(|(time, _)| *time > loop_length)
        {
            diagnostics
                .push(graph.warning_at_node(sequence, DiagnosticKind::UnreachableCue { time, loop_length }));
        }
        for (index_in_sequence, &(time, ref cue)) in cues.iter().enumerate() {
            match resolve_cue(graph, node.scope, cue) {
                Ok(action) => plans.push(CuePlan { sequence, index_in_sequence, time, action }),
                Err(cause) => {
                    let kind = DiagnosticKind::InvalidCue { time, cause: cause.into() };
                    diagnostics.push(graph.error_at_port(sequence, port, kind));
                }
            }
        }
    }
    plans.sort_by(|a, b| a.time.total_cmp(&b.time));
    plans.into_iter().collect()
}

impl Signals {
    pub fn new(graph: &Graph<'_>, instances: &InstanceLayout, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut signals = Self { cues: collect_cues(graph, diagnostics), ..Self::default() };
        for (index, node) in graph.nodes.iter_enumerated().filter(|(_, node)| !node.muted) {
            if node.kind.event_timing == EventTiming::Named {
                let senders = signals.find_senders(graph, instances, index, None, diagnostics);
                signals.listeners.insert(index, senders);
            } else if can_be_activated(node.kind.role) {
                let [start, stop] = [ActivationRole::Starts, ActivationRole::Stops]
                    .map(|role| signals.find_senders(graph, instances, index, Some(role), diagnostics));
                if !start.is_empty() || !stop.is_empty() {
                    signals.activations.insert(index, ActivationSenders { start, stop });
                }
            }
        }
        let activation_senders =
            signals.activations.values().flat_map(|senders| [&senders.start, &senders.stop]);
        let all_senders: Vec<_> = signals.listeners.values().chain(activation_senders).collect();
        for (index, cue) in signals.cues.iter_enumerated() {
            if let CueAction::Send { name, .. } = &cue.action
                && !all_senders.iter().any(|senders| senders.cues.contains(&index))
            {
                let kind = DiagnosticKind::EventWithoutListener { name: name.clone() };
                diagnostics.push(graph.warning_at_node(cue.sequence, kind));
            }
        }
        signals
    }

    /// Returns the signals that start or stop `node` or, if `role` is `None`, that fire it.
    fn find_senders(
        &mut self,
        graph: &Graph<'_>,
        instances: &InstanceLayout,
        node: NodeIndex,
        role: Option<ActivationRole>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Senders {
        let scope = graph.nodes[node].scope;
        let name = graph.nodes[node].get_event_name(role);
        let reaches_node = |cue: &CuePlan| match (&cue.action, role) {
            (CueAction::Send { name: sent_name, .. }, _) => {
                let mut scopes =
                    std::iter::successors(Some(scope), |&scope| instances.scopes[scope].inline_parent);
                name == Some(sent_name) && scopes.any(|scope| scope == graph.nodes[cue.sequence].scope)
            }
            (&CueAction::Start(target), Some(ActivationRole::Starts))
            | (&CueAction::Stop(target), Some(ActivationRole::Stops)) => target == node,
            _ => false,
        };
        let senders = Senders {
            cues: self.cues.indices().filter(|&cue| reaches_node(&self.cues[cue])).collect(),
            host_event: name
                .filter(|_| instances.scopes[scope].table == TableIndex::HOST)
                .map(|name| find_or_push(&mut self.host_event_names, name.into())),
        };
        let warning = match name {
            Some(name) if senders.is_empty() => {
                Some(DiagnosticKind::EventWithoutSender { name: name.into() })
            }
            None if role.is_none() => Some(DiagnosticKind::MissingEventName),
            _ => None,
        };
        diagnostics.extend(warning.map(|kind| graph.warning_at_node(node, kind)));
        senders
    }
}
