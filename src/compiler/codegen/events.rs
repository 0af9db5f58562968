//! Generates both ends of an event queue: emitting events, and spawning from them.

use super::generator::CodeGenerator;
use super::inputs::PortGroup;
use super::line::Line;
use super::module::ModuleBuilder;
use crate::catalog::Role;
use crate::compiler::graph::TypedIndex;
use crate::compiler::plan::{LayerIndex, QueueIndex};

impl CodeGenerator<'_> {
    fn generate_payload_stores(&self, queue: QueueIndex) -> impl Iterator<Item = Line> {
        self.plan.queues[queue].payload.iter().enumerate().map(|(offset, inherited)| {
            Line::new(format!(
                "    faisca_store_event_attribute(record, {offset}u, {});",
                inherited.parent_expression()
            ))
        })
    }

    /// Returns statements that evaluate the event node of `queue`, and emit its events.
    pub(super) fn generate_event_emission(
        &self,
        module: &mut ModuleBuilder<'_>,
        queue: QueueIndex,
    ) -> Vec<Line> {
        let node = self.plan.queues[queue].event_node;
        let salt = module.add_node_salt(node);
        // The label has the prefix so that it cannot equal the name of one of the node's ports.
        let queue_index = module.add_node_u32(node, "faisca_queue", queue.to_u32());
        if self.graph.nodes[node].kind.role == Role::Subsystem {
            let mut lines = vec![Line::new(format!(
                "{{ let record = faisca_write_attachment_record({queue_index}, slot);"
            ))];
            lines.extend(self.generate_payload_stores(queue));
            lines.push(Line::new("}"));
            lines.push(Line::new("place_event(0.0);"));
            lines.push(Line::new(format!(
                "_ = faisca_emit_event({queue_index}, {salt}, u32(is_newborn), EventPorts(1u, 1.0), slot);"
            )));
            return lines;
        }
        let state = self.graph.nodes[node].info.state_attribute.map(|attribute| attribute.name());
        let call = module.generate_call(node, "", if state.is_some() { "&memory" } else { "" });
        let evaluation = format!(
            "faisca_count = {call}; if faisca_count != 0u {{ ports = {}; }}",
            module.generate_ports(node, PortGroup::Shared)
        );
        let mut lines = vec![Line::new("{ var faisca_count: u32; var ports: EventPorts;")];
        lines.extend(state.as_ref().map(|state| Line::new(format!("var memory = {state};"))));
        lines.push(module.wrap_in_scope(node, evaluation));
        lines.extend(state.map(|state| Line::new(format!("{state} = memory;"))));
        lines.push(Line::new(format!(
            "let record = faisca_emit_event({queue_index}, {salt}, faisca_count, ports, slot);"
        )));
        lines.push(Line::new("if record != faisca_NO_RECORD {"));
        lines.extend(self.generate_payload_stores(queue));
        lines.push(Line::new("} }"));
        lines
    }

    pub(super) fn write_event_outputs(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let mut body = Vec::new();
        for (index, queue) in self.plan.output_queues(layer) {
            let lines =
                [vec![Line::new("faisca_begin_event();")], self.generate_event_emission(module, index)]
                    .concat();
            body.extend(self.wrap_in_over_life(
                module,
                queue.event_node,
                &queue.compute_access(self.graph),
                lines,
            ));
        }
        module.write_function("faisca_emit_events(slot: u32)", body);
    }

    /// Writes the hooks that map each event input of `layer` to its queue, and load the inherited attributes.
    pub(super) fn write_event_inputs(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let layer = &self.plan.layers[layer];
        let (mut queue_cases, mut payload_loads) = (Vec::new(), Vec::new());
        for (input, &queue) in layer.input_queues.iter().enumerate() {
            let queue_index = module.add_value(&format!("input_{input}"), "u32", [queue.to_u32(); 4]);
            queue_cases.push(Line::new(format!("if input == {input}u {{ return {queue_index}; }}")));
            let payload = self.plan.queues[queue].payload.iter().enumerate();
            for (offset, &inherited) in payload.filter(|(_, inherited)| layer.inherits.contains(inherited)) {
                let variable = module.declare_inherited(inherited);
                payload_loads.push(Line::new(format!(
                    "if input == {input}u {{ {variable} = faisca_load_event_attribute(record, {offset}u); }}"
                )));
            }
        }
        queue_cases.push(Line::new("return 0u;"));
        module.write_function("faisca_get_input_queue(input: u32) -> u32", queue_cases);
        module.write_function("faisca_inherit_attributes(input: u32, record: u32)", payload_loads);
        module.write_u32_const("faisca_EVENT_INPUT_COUNT", layer.input_queues.len() as u32);
    }
}
