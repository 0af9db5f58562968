//! Builds the track of a node: its bar, its markers, and the document values that they edit.

use eframe::egui::Color32;

use super::time_binding::{TimeBindings, find_bound_binding, find_port_binding, list_cues, min_component};
use crate::catalog::{Bound, Role, WireType};
use crate::document::{Cue, Node, NodeId, Value};
use crate::editor::model::layer_visibility::is_layer_within;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::ui::theme;

/// The maximum number of markers for a repeating burst.
const MAX_REPEAT_MARKERS: f32 = 200.0;

pub struct Marker {
    pub seconds: f64,
    pub label: String,
    pub bindings: TimeBindings,
}

/// Times are in seconds after the prewarm.
pub struct Bar {
    pub first_spawn: f64,
    pub last_spawn: f64,
    pub last_death: f64,
}

pub struct Track {
    pub id: NodeId,
    pub role: Role,
    pub bar: Option<Bar>,
    /// The values that dragging the bar changes, and those that dragging the end of its spawn range changes.
    pub start_bindings: TimeBindings,
    pub duration_bindings: TimeBindings,
    pub markers: Vec<Marker>,
    pub hint: Option<String>,
}

/// Returns the ids of the nodes that have a track.
pub fn collect_track_ids(workspace: &Workspace) -> Vec<NodeId> {
    let has_track = |node: &&Node| {
        workspace.catalog.get(&node.kind).is_some_and(|kind| {
            matches!(kind.role, Role::Emitter | Role::Prop | Role::Subsystem | Role::Sequence)
        })
    };
    workspace.effect.nodes.iter().filter(has_track).map(|node| node.id.clone()).collect()
}

impl Track {
    pub fn new(workspace: &Workspace, player: &Player, monitor: &Monitor, id: &NodeId) -> Option<Self> {
        let (effect, layer_id) = (&workspace.effect, workspace.layer_id(id));
        let (node, program) = (effect.node(id)?, player.transport.timeline.program());
        let kind = workspace.catalog.get(&node.kind)?;
        let prewarm = f64::from(workspace.root_effect().prewarm);
        let layers = program.iter().flat_map(|program| program.layers.iter().zip(&monitor.timing));
        let track_layers = layers.filter(|(layer, timing)| {
            layer.subsystem_table().is_none()
                && is_layer_within(&layer.id, &layer_id)
                && timing.first_birth.is_finite()
        });
        let bars = track_layers.map(|(_, timing)| {
            [timing.first_birth, timing.last_birth, timing.last_birth + timing.max_lifetime]
                .map(|time| time - prewarm)
        });
        let bar = bars.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1]), a[2].max(b[2])]);
        let diagnostic = workspace.node_diagnostics(id).next().map(|diagnostic| diagnostic.message.clone());
        let mut track = Self {
            id: id.clone(),
            role: kind.role,
            bar: bar.map(|[first_spawn, last_spawn, last_death]| Bar { first_spawn, last_spawn, last_death }),
            start_bindings: Vec::new(),
            duration_bindings: Vec::new(),
            markers: Vec::new(),
            hint: diagnostic
                .or(monitor.layer_hint(&layer_id).map(Into::into))
                .or(node.muted.then(|| "Muted".into())),
        };
        for (sequence, cue, binding) in list_cues(effect) {
            if sequence == id {
                track.markers.push(Marker {
                    seconds: f64::from(min_component(&binding.1)) - prewarm,
                    label: cue.to_string(),
                    bindings: vec![binding],
                });
            } else if cue.target() == Some(&id.0) {
                track.duration_bindings.extend(matches!(cue, Cue::Stop(_)).then(|| binding.clone()));
                track.start_bindings.push(binding);
            }
        }
        if kind.role == Role::Subsystem && track.start_bindings.is_empty() {
            track.start_bindings.extend(find_port_binding(effect, node, "delay", &Value::Float(0.0)));
        } else if kind.role.emits() {
            track.add_spawners(workspace);
        }
        Some(track)
    }

    fn add_spawners(&mut self, workspace: &Workspace) {
        let effect = &workspace.effect;
        let source_nodes = effect
            .wires
            .iter()
            .filter(|wire| wire.to.node == self.id)
            .filter_map(|wire| effect.node(&wire.from.node))
            .chain(effect.node(&self.id));
        let kinds = source_nodes.filter_map(|node| Some((node, workspace.catalog.get(&node.kind)?)));
        let spawners: Vec<_> = kinds
            .filter(|(node, kind)| (kind.role == Role::Spawn || node.id == self.id) && !node.muted)
            .collect();
        let collect_bindings = |bound| {
            spawners.iter().filter_map(move |(node, kind)| find_bound_binding(effect, node, kind, bound))
        };
        // Cues and parent sub-systems delay the whole layer. The bar's start includes that delay.
        let earliest = collect_bindings(Bound::Begins)
            .map(|binding| min_component(&binding.1))
            .reduce(f32::min)
            .unwrap_or(0.0);
        let offset = self.bar.as_ref().map_or(0.0, |bar| bar.first_spawn - f64::from(earliest));
        for (node, kind) in spawners
            .iter()
            .filter(|(_, kind)| kind.inputs.iter().any(|port| port.bounds == Some(Bound::BirthsAtOnce)))
        {
            let Some(start_binding) = find_bound_binding(effect, node, kind, Bound::Begins) else { continue };
            let find_number = |bound| {
                find_bound_binding(effect, node, kind, bound).map_or(1.0, |binding| min_component(&binding.1))
            };
            let repeat_count = Some(find_number(Bound::Times))
                .filter(|&count| count >= 1.0)
                .unwrap_or(MAX_REPEAT_MARKERS)
                .min(MAX_REPEAT_MARKERS);
            self.markers.extend((0..repeat_count as u32).map(|index| Marker {
                seconds: offset
                    + f64::from(
                        min_component(&start_binding.1) + index as f32 * find_number(Bound::Interval),
                    ),
                label: format!("{} {}", node.id, index + 1),
                bindings: vec![start_binding.clone()],
            }));
        }
        if self.start_bindings.is_empty() {
            (self.start_bindings, self.duration_bindings) =
                (collect_bindings(Bound::Begins).collect(), collect_bindings(Bound::Lasts).collect());
        }
    }

    pub fn color(&self) -> Color32 {
        match self.role {
            Role::Subsystem => theme::role_color(Role::Subsystem).lerp_to_gamma(theme::STRONG_TEXT, 0.35),
            Role::Emitter if self.start_bindings.is_empty() => {
                theme::role_color(Role::Event).lerp_to_gamma(theme::STRONG_TEXT, 0.3)
            }
            Role::Emitter => {
                theme::role_color(Role::Emitter).lerp_to_gamma(theme::wire_color(WireType::Newborn), 0.45)
            }
            _ => theme::wire_color(WireType::Spawn),
        }
    }
}
