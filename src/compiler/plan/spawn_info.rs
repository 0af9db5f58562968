//! Derives the inputs of the capacity analysis from the ports that are tagged `@bounds`.

use glam::Vec4;

use super::index::LayerIndex;
use super::model::{LayerPlan, Plan, QueuePlan};
use super::signals::{CueAction, Senders};
use crate::catalog::{
    Attribute, Bound, EmissionPattern, EventTiming, ExposedPort, Port, RangeRule, Role, WireType,
};
use crate::compiler::graph::{
    Graph, GraphNode, IndexVec, NodeIndex, Operand, PortIndex, PortValue, ScopeIndex, TypedIndex,
};
use crate::document::{Diagnostic, DiagnosticKind};
use crate::program::{
    ActivationTriggers, ENDLESS, EventQueue, EventSource, EventTrigger, RangeId, RangeValue, Scope, Signal,
    SpawnInfo, SpawnSource, Spawner, ValueRange,
};

/// A spawn count from this value on is treated as unbounded.
const UNBOUNDED_COUNT: f32 = 1e12;

/// A closed interval.
#[derive(Clone, Copy)]
struct Interval {
    min: f32,
    max: f32,
}

impl Interval {
    const UNBOUNDED: Self = Self { min: -ENDLESS, max: ENDLESS };

    /// Returns the smallest interval that contains `numbers`, limited to `±ENDLESS`.
    fn enclose(numbers: impl IntoIterator<Item = f32>) -> Self {
        let (min, max) = numbers
            .into_iter()
            .fold((ENDLESS, -ENDLESS), |(min, max), number| (min.min(number), max.max(number)));
        Self { min: min.max(-ENDLESS), max: max.min(ENDLESS) }
    }

    fn apply_rule(rule: RangeRule, a: Self, b: Self) -> Self {
        match rule {
            RangeRule::Between => Self::enclose([a.min, a.max, b.min, b.max]),
            RangeRule::Sum => Self::enclose([a.min + b.min, a.max + b.max]),
            RangeRule::Difference => Self::enclose([a.min - b.max, a.max - b.min]),
            RangeRule::Product => Self::enclose([a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max]),
            RangeRule::Deviation => {
                let margin = 6.0 * b.max.max(0.0).sqrt();
                Self::enclose([a.min - margin, a.max + margin])
            }
        }
    }

    fn to_range(self) -> ValueRange {
        vec![RangeValue::Constant(self.min), RangeValue::Constant(self.max)]
    }
}

/// Builds the parts of a program that refer to its table of value ranges, and that table.
pub struct RangeBuilder<'a> {
    ranges: Vec<ValueRange>,
    graph: &'a Graph<'a>,
    plan: &'a Plan<'a>,
    output_intervals: IndexVec<NodeIndex, Interval>,
}

impl<'a> RangeBuilder<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let graph = plan.graph;
        let output_intervals = IndexVec::repeat(Interval::UNBOUNDED, graph.nodes.len());
        let mut builder = Self { ranges: Vec::new(), graph, plan, output_intervals };
        for &index in &graph.topological_order {
            let node = &graph.nodes[index];
            let Some((rule, (a, b))) = node.kind.range_rule else { continue };
            let [a, b] = [a, b].map(|port| builder.compute_interval(node, PortIndex::from_usize(port)));
            builder.output_intervals[index] = Interval::apply_rule(rule, a, b);
        }
        builder
    }

    pub fn into_ranges(self) -> Vec<ValueRange> {
        self.ranges
    }

    /// Returns values whose minimum and maximum bound `value`, which is in `scope`.
    fn compute_range(&self, scope: ScopeIndex, value: &PortValue) -> ValueRange {
        let operand_range = |operand| match operand {
            Operand::Constant(value) => vec![RangeValue::Constant(value.to_vec4().x)],
            Operand::Parameter(index) => self.compute_parameter_range(scope, index),
        };
        match *value {
            PortValue::Single(operand) => operand_range(operand),
            PortValue::RandomRange(min, max) => [operand_range(min), operand_range(max)].concat(),
            PortValue::Keys(ref keys) | PortValue::Animated(ref keys, _) => {
                // A cubic segment lies within the convex hull of its Bézier control points.
                let control_points = keys.windows(2).flat_map(|pair| {
                    let (start, end, [a, b]) = (pair[0].value.x, pair[1].value.x, pair[1].hermite_offsets);
                    [(2.0 * start + end + a) / 3.0, (start + 2.0 * end + b) / 3.0]
                });
                Interval::enclose(keys.iter().map(|key| key.value.x).chain(control_points)).to_range()
            }
            PortValue::Wired { source, .. } => self.output_intervals[source].to_range(),
            _ => Interval::UNBOUNDED.to_range(),
        }
    }

    /// The parameter of a sub-system takes the range of the input that exposes it. Cue targets extend the
    /// range.
    fn compute_parameter_range(&self, scope: ScopeIndex, parameter_index: usize) -> ValueRange {
        let graph_scope = &self.graph.scopes[scope];
        let input_range = graph_scope.parent_node.map(|node| &self.graph.nodes[node]).and_then(|subsystem| {
            let value =
                subsystem.find_value(|port| port.exposed == Some(ExposedPort::Parameter(parameter_index)))?;
            Some(self.compute_range(subsystem.scope, value))
        });
        let mut range =
            input_range.unwrap_or(vec![RangeValue::Parameter(parameter_index, -ENDLESS, ENDLESS)]);
        let (min, max) = graph_scope.parameters[parameter_index].range.unwrap_or((-ENDLESS, ENDLESS));
        for value in &mut range {
            *value = match *value {
                RangeValue::Constant(value) => RangeValue::Constant(value.clamp(min, max)),
                RangeValue::Parameter(root_index, lower, upper) => {
                    RangeValue::Parameter(root_index, lower.clamp(min, max), upper.clamp(min, max))
                }
            };
        }
        for cue in self.plan.signals.cues.iter().filter(|cue| self.graph.nodes[cue.sequence].scope == scope) {
            if let CueAction::Set { parameter, target, .. } = cue.action
                && parameter == parameter_index
            {
                range.push(RangeValue::Constant(target.x));
            }
        }
        range
    }

    fn compute_interval(&self, node: &GraphNode<'_>, port: PortIndex) -> Interval {
        let range = self.compute_range(node.scope, &node.values[port]);
        Interval::enclose(range.into_iter().flat_map(|value| match value {
            RangeValue::Constant(value) => [value; 2],
            RangeValue::Parameter(_, min, max) => [min, max],
        }))
    }

    fn add_range(&mut self, range: ValueRange) -> RangeId {
        self.ranges.push(range);
        RangeId(self.ranges.len() - 1)
    }

    fn add_constant(&mut self, value: f32) -> RangeId {
        self.add_range(vec![RangeValue::Constant(value)])
    }

    /// Adds the range of the first input that satisfies `predicate`, or `default` if there is none.
    fn add_port_range(
        &mut self,
        node: &GraphNode<'_>,
        predicate: impl Fn(&Port) -> bool,
        default: f32,
    ) -> RangeId {
        match node.find_value(predicate) {
            Some(value) => self.add_range(self.compute_range(node.scope, value)),
            None => self.add_constant(default),
        }
    }

    fn add_bound(&mut self, node: &GraphNode<'_>, bound: Bound) -> RangeId {
        let default = if matches!(bound, Bound::Times | Bound::BirthsPerEvent) { 1.0 } else { 0.0 };
        self.add_port_range(node, |port| port.bounds == Some(bound), default)
    }

    /// Returns the maximum rate and burst size of an emitter that schedules its own births.
    fn compute_emission_bounds(&self, node: &GraphNode<'_>, pattern: EmissionPattern) -> (f32, f32) {
        let (size, spacing) = (node.get_vector("size"), node.get_number("spacing"));
        let lattice_counts = (size / spacing + 0.501).floor().max(Vec4::ONE);
        let get_max = |name| {
            node.find_named_port(name)
                .map_or(0.0, |port| self.compute_interval(node, port).max.clamp(0.0, 1e9))
        };
        match pattern {
            EmissionPattern::Single => (0.0, 1.0),
            EmissionPattern::Lattice => (0.0, lattice_counts.truncate().element_product()),
            EmissionPattern::Stream if node.get_choice("drive") == Some("flow") => {
                (1.001 * get_max("flow") / (1000.0 * spacing.powi(3)), 0.0)
            }
            EmissionPattern::Stream => {
                let particles_per_slice = (lattice_counts.x + 1.0) * (lattice_counts.y + 1.0);
                (particles_per_slice * (2.0 * get_max("pressure")).sqrt() / spacing, 0.0)
            }
        }
    }

    fn build_spawner(&mut self, node: &GraphNode<'_>) -> Spawner {
        let (rate, burst_size) =
            match node.kind.emission.map(|pattern| self.compute_emission_bounds(node, pattern)) {
                Some((rate, burst_size)) => (self.add_constant(rate), self.add_constant(burst_size)),
                None => {
                    (self.add_bound(node, Bound::BirthsPerSecond), self.add_bound(node, Bound::BirthsAtOnce))
                }
            };
        Spawner {
            rate,
            burst_size,
            start_time: self.add_bound(node, Bound::Begins),
            duration: self.add_bound(node, Bound::Lasts),
            burst_count: self.add_bound(node, Bound::Times),
            burst_interval: self.add_bound(node, Bound::Interval),
        }
    }

    pub fn build_spawn_info(&mut self, index: LayerIndex, diagnostics: &mut Vec<Diagnostic>) -> SpawnInfo {
        let (nodes, layer) = (&self.graph.nodes, &self.plan.layers[index]);
        let mut sources = Vec::new();
        for &spawner in &layer.spawners {
            sources.push(SpawnSource::Scheduled(self.build_spawner(&nodes[spawner])));
        }
        for &queue in &layer.input_queues {
            let births_per_event =
                self.add_bound(&nodes[self.plan.queues[queue].event_node], Bound::BirthsPerEvent);
            sources.push(SpawnSource::Events { queue: queue.to_usize(), births_per_event });
        }

        let (mut kills, mut kills_on_impact) = (Vec::new(), Vec::new());
        for collider in nodes[layer.solver].sources_of_type(WireType::Collider).map(|node| &nodes[node]) {
            kills_on_impact.push(self.add_bound(collider, Bound::KillsOnImpact));
            for (_, _, value) in collider.ports().filter(|(_, port, _)| port.bounds == Some(Bound::Kills)) {
                kills.push(self.add_range(self.compute_range(collider.scope, value)));
            }
        }
        let emitter = &nodes[layer.emitter];
        let writes = |node: NodeIndex, attribute| nodes[node].info.access.writes.contains(&attribute);
        let mut lifetime =
            self.add_port_range(emitter, |port| port.initializes == Some(Attribute::Lifetime), 0.0);
        for &node in layer.birth_nodes.iter().chain(&layer.update_nodes) {
            if writes(node, Attribute::Lifetime) {
                lifetime = self.add_range(Interval { min: 0.0, max: ENDLESS }.to_range());
            }
        }
        if layer.birth_nodes.iter().any(|&node| writes(node, Attribute::Alive))
            || !layer.update_nodes.is_empty()
        {
            kills.push(self.add_constant(1.0));
        }

        let max_alive = self.add_bound(emitter, Bound::MaxAlive);
        if self.ranges[max_alive.0] == [RangeValue::Constant(0.0)] {
            self.report_unbounded_counts(layer, diagnostics);
        }
        let activation = self.build_activation(Some(layer.emitter));
        SpawnInfo { sources, lifetime, kills, kills_on_impact, max_alive, activation }
    }

    fn build_signals(&mut self, senders: &Senders) -> Vec<Signal> {
        let mut signals = Vec::from_iter(senders.host_event.map(Signal::Host));
        for cue in senders.cues.iter().map(|&cue| &self.plan.signals.cues[cue]) {
            let sequence = &self.graph.nodes[cue.sequence];
            let (time, period) =
                (self.add_constant(cue.time), self.add_constant(sequence.get_number("loop_length")));
            signals.push(Signal::Cue { scope: sequence.scope.to_usize(), time, period });
        }
        signals
    }

    fn build_activation(&mut self, node: Option<NodeIndex>) -> ActivationTriggers {
        let Some(senders) = node.and_then(|node| self.plan.signals.activations.get(&node)) else {
            return ActivationTriggers::default();
        };
        ActivationTriggers {
            starts: self.build_signals(&senders.start),
            stops: self.build_signals(&senders.stop),
        }
    }

    pub fn build_scope(&mut self, index: ScopeIndex) -> Scope {
        let (layout, parent_node) =
            (&self.plan.instances.scopes[index], self.graph.scopes[index].parent_node);
        let subsystem = parent_node.map(|node| &self.graph.nodes[node]);
        Scope {
            table: layout.table.to_usize(),
            offset: layout.offset,
            parent: subsystem.map(|subsystem| subsystem.scope.to_usize()),
            delay: match subsystem {
                Some(subsystem) => self.add_bound(subsystem, Bound::Begins),
                None => self.add_constant(0.0),
            },
            time_scale: layout.time_scale,
            loop_steps: layout.loop_steps,
            activation: self.build_activation(layout.inline_parent.and(parent_node)),
        }
    }

    pub fn build_event_queue(&mut self, queue: &QueuePlan) -> EventQueue {
        let node = &self.graph.nodes[queue.event_node];
        let trigger = match node.kind.event_timing {
            _ if node.kind.role == Role::Subsystem => EventTrigger::Attachment,
            EventTiming::AtBirth => EventTrigger::Birth,
            EventTiming::AtAge => EventTrigger::AtAge(self.add_bound(node, Bound::Begins)),
            EventTiming::AtDeath => EventTrigger::Death,
            EventTiming::OnCollision => EventTrigger::Impact,
            EventTiming::Periodic => EventTrigger::Periodic {
                interval: self.add_bound(node, Bound::Interval),
                rate: self.add_bound(node, Bound::BirthsPerSecond),
            },
            EventTiming::Named | EventTiming::Arbitrary => EventTrigger::Unknown,
        };
        EventQueue {
            scope: self.plan.queue_scope(queue).to_usize(),
            source: match queue.layer {
                Some(layer) => EventSource::Particles { layer: layer.to_usize(), trigger },
                None => {
                    EventSource::Signals(self.build_signals(&self.plan.signals.listeners[&queue.event_node]))
                }
            },
            attribute_count: queue.payload.len() as u32,
            report_names: queue.report_names.iter().map(|name| name.as_str().into()).collect(),
        }
    }

    fn report_unbounded_counts(&self, layer: &LayerPlan, diagnostics: &mut Vec<Diagnostic>) {
        let is_count = |port: &Port| {
            matches!(port.bounds, Some(Bound::BirthsPerSecond | Bound::BirthsAtOnce | Bound::BirthsPerEvent))
        };
        let event_nodes = layer.input_queues.iter().map(|&queue| self.plan.queues[queue].event_node);
        for index in layer.spawners.iter().copied().chain(event_nodes) {
            let node = &self.graph.nodes[index];
            let count_ports = node.ports().filter(|(_, port, _)| is_count(port));
            let mut values = count_ports.flat_map(|(_, _, value)| self.compute_range(node.scope, value));
            if values.any(|value| matches!(value, RangeValue::Constant(UNBOUNDED_COUNT..))) {
                diagnostics.push(self.graph.warning_at_node(index, DiagnosticKind::UnboundedSpawnCount));
            }
        }
    }
}
