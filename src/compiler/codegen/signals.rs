//! Generates the handling of cues and host events: parameter ramps, activation, and named-event listeners.

use bytemuck::cast;
use glam::Vec4;

use super::generator::CodeGenerator;
use super::line::{Line, wrap_in_case};
use super::module::ModuleBuilder;
use crate::catalog::ActivationRole;
use crate::compiler::graph::{NodeIndex, ScopeIndex};
use crate::compiler::plan::{CueAction, CuePlan, TableIndex};

/// Adds a vector of `cue` to the uniform values, and returns an expression that reads it.
fn add_cue_value(module: &mut ModuleBuilder<'_>, cue: &CuePlan, label: &str, value: Vec4) -> String {
    let name = format!("{}_cue_{}_{label}", module.name_node(cue.sequence), cue.index_in_sequence);
    module.add_value(&name, "vec4f", cast(value))
}

/// Adds the vector with the time of `cue`, its duration, and the loop length of its sequence.
fn add_cue_timing(module: &mut ModuleBuilder<'_>, cue: &CuePlan) -> String {
    let duration = if let CueAction::Set { duration, .. } = cue.action { duration } else { 0.0 };
    let loop_length = module.graph.nodes[cue.sequence].get_number("loop_length");
    add_cue_value(module, cue, "times", Vec4::new(cue.time, duration, loop_length, 0.0))
}

/// Returns an expression for the fraction of the current step at which `cue` fires.
fn generate_cue_time(module: &mut ModuleBuilder<'_>, cue: &CuePlan) -> String {
    format!("faisca_get_cue_moment({0}.x, {0}.z)", add_cue_timing(module, cue))
}

impl CodeGenerator<'_> {
    /// Returns the statements that apply the `Set` cues of `scope`.
    pub(super) fn generate_parameter_ramps(
        &self,
        module: &mut ModuleBuilder<'_>,
        scope: ScopeIndex,
    ) -> Vec<Line> {
        let mut lines = Vec::new();
        for cue in self.plan.signals.cues.iter().filter(|cue| self.graph.nodes[cue.sequence].scope == scope) {
            if let CueAction::Set { parameter, target, .. } = cue.action {
                let (target, timing) =
                    (add_cue_value(module, cue, "to", target), add_cue_timing(module, cue));
                let fraction = format!("faisca_get_ramp_fraction({timing}.x, {timing}.y, {timing}.z)");
                let value = format!("faisca_next_parameters[{parameter}]");
                lines.push(Line::new(format!("{value} = mix({value}, {target}, {fraction});")));
            }
        }
        lines
    }

    /// Returns the statements that start and stop `node`. Its activation state is at `offset` in the active scope.
    pub(super) fn generate_activation(
        &self,
        module: &mut ModuleBuilder<'_>,
        node: NodeIndex,
        offset: Option<u32>,
    ) -> Vec<Line> {
        let Some((offset, senders)) = offset.zip(self.plan.signals.activations.get(&node)) else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        if senders.start.host_event.or(senders.stop.host_event).is_some() {
            let [start, stop] =
                [("start_name", &senders.start), ("stop_name", &senders.stop)].map(|(label, senders)| {
                    module.add_node_u32(node, label, senders.host_event.map_or(u32::MAX, |name| name as u32))
                });
            lines.push(Line::new(format!(
                "faisca_receive_host_triggers({offset}u, EventName({start}), EventName({stop}));"
            )));
        }
        for (variable, senders) in
            [("faisca_start_moment", &senders.start), ("faisca_stop_moment", &senders.stop)]
        {
            for cue in senders.cues.iter().map(|&cue| &self.plan.signals.cues[cue]) {
                let statement = format!("{variable} = max({variable}, {});", generate_cue_time(module, cue));
                lines.push(module.wrap_in_scope(cue.sequence, statement));
            }
        }
        let wait_port =
            self.graph.nodes[node].find_port(|port| port.activation == Some(ActivationRole::Waits));
        let waits = wait_port
            .filter(|_| !senders.start.is_empty())
            .and_then(|port| module.generate_input(node, port));
        lines.push(Line::for_node(
            node,
            format!("faisca_apply_activation({offset}u, {});", waits.unwrap_or("false".into())),
        ));
        lines
    }

    /// Writes one handler per listener in `table`, and the hook that dispatches host events to the handlers.
    pub(super) fn write_host_event_dispatch(&self, module: &mut ModuleBuilder<'_>, table: TableIndex) {
        let plan = self.plan;
        let mut dispatch = Vec::new();
        for (queue, node) in plan.listeners(table) {
            module.scope = self.graph.nodes[node].scope;
            let name = module.name_node(node);
            let mut body = vec![
                Line::new(format!("faisca_enter_scope({}u);", plan.instances.scopes[module.scope].offset)),
                Line::new("if faisca_instance_state != faisca_PLAYING { return; }"),
            ];
            body.extend(self.generate_event_emission(module, queue));
            module.write_function(&format!("{name}_handler(slot: u32)"), body);
            if let Some(host_event) = plan.signals.listeners[&node].host_event {
                let event_index = module.add_node_u32(node, "host_event", host_event as u32);
                dispatch.push(Line::new(format!("if name == {event_index} {{ {name}_handler(slot); }}")));
            }
        }
        module.write_function("faisca_handle_host_event(name: u32, slot: u32)", dispatch);
    }

    /// Writes the hook that dispatches `Send` cues to the handlers of the listeners in `table`.
    pub(super) fn write_cue_dispatch(&self, module: &mut ModuleBuilder<'_>, table: TableIndex) {
        let plan = self.plan;
        let (cues, mut body) = (plan.collect_listened_cues(table), Vec::new());
        for (case, &index) in cues.iter().enumerate() {
            let cue = &plan.signals.cues[index];
            let CueAction::Send { payload, .. } = cue.action else { continue };
            let payload: Vec<_> = (0..)
                .zip(payload)
                .map(|(vector, value)| add_cue_value(module, cue, &format!("payload_{vector}"), value))
                .collect();
            let salt = module.add_node_salt(cue.sequence);
            let scope_offset = plan.instances.scopes[self.graph.nodes[cue.sequence].scope].offset;
            let mut lines = vec![
                Line::new(format!("faisca_enter_scope({scope_offset}u);")),
                Line::new(format!("let cue_moment = {};", generate_cue_time(module, cue))),
                Line::new("if cue_moment == faisca_NEVER { return; }"),
                Line::new(format!("key = hash(faisca_instance_seed ^ {salt}) + {}u;", cue.index_in_sequence)),
                Line::new(format!("faisca_set_cue_payload({}, cue_moment);", payload.join(", "))),
            ];
            let listeners =
                plan.listeners(table).filter(|(_, node)| plan.signals.listeners[node].cues.contains(&index));
            lines.extend(
                listeners.map(|(_, node)| Line::new(format!("{}_handler(slot);", module.name_node(node)))),
            );
            body.extend(wrap_in_case(case, lines));
        }
        module.write_function("faisca_handle_cue(faisca_index: u32, slot: u32)", body);
        module.write_u32_const("faisca_CUE_COUNT", cues.len() as u32);
    }
}
