//! Generates the schedule kernel of an instance table. For each instance, it updates the scopes and then requests the
//! births of their layers.

use super::generator::CodeGenerator;
use super::line::{Line, wrap_in_case};
use super::module::{GeneratedModule, ModuleBuilder};
use crate::catalog::{ExposedPort, ValueType};
use crate::compiler::graph::ScopeIndex;
use crate::compiler::plan::{LayerIndex, TableIndex};
use crate::document::Value;
use crate::program::abi::ScopeDescriptor;

impl CodeGenerator<'_> {
    pub fn generate_schedule(&self, table: TableIndex) -> GeneratedModule {
        let mut module = self.begin_module(ScopeIndex::ROOT);
        self.write_scope_hooks(&mut module, table);
        self.write_spawn_hooks(&mut module, table);
        if let Some(layer) = self.plan.find_instance_layer(table) {
            self.write_subsystem_instance_hooks(&mut module, layer);
        }
        if self.plan.listeners(table).next().is_some() {
            self.write_host_event_dispatch(&mut module, table);
            self.write_cue_dispatch(&mut module, table);
        }
        module.finish()
    }

    /// Writes the descriptors of the scopes in `table`, and the hooks that compute their transforms and parameters.
    fn write_scope_hooks(&self, module: &mut ModuleBuilder<'_>, table: TableIndex) {
        let (graph, scopes) = (self.graph, &self.plan.instances.scopes);
        let (mut descriptors, mut input_cases, mut ramp_cases) = (Vec::new(), Vec::new(), Vec::new());
        let mut max_parameter_count = 1;
        for (case, (index, scope)) in
            scopes.iter_enumerated().filter(|(_, scope)| scope.table == table).enumerate()
        {
            let parameter_count = graph.scopes[index].parameters.len() as u32;
            let parent_offset = scope.inline_parent.map_or(0, |parent| scopes[parent].offset);
            let salt = graph.scopes[index].parent_node.map_or(0, |node| graph.compute_salt(node, ""));
            descriptors.push(ScopeDescriptor {
                offset: scope.offset,
                parent_offset,
                parameter_count,
                salt,
                time_scale: scope.time_scale,
                loop_steps: scope.loop_steps,
                ..ScopeDescriptor::default()
            });
            max_parameter_count = max_parameter_count.max(parameter_count);
            input_cases.extend(wrap_in_case(case, self.generate_scope_inputs(module, index)));
            ramp_cases.extend(wrap_in_case(case, self.generate_parameter_ramps(module, index)));
        }
        module.write_u32_const("faisca_SCOPE_COUNT", descriptors.len() as u32);
        module.write_u32_const("faisca_MAX_PARAMETER_COUNT", max_parameter_count);
        module.add_value_array("scopes", &descriptors);
        input_cases.push(Line::new("return Placing();"));
        module
            .write_function("faisca_place_scope(faisca_index: u32, faisca_row: u32) -> Placing", input_cases);
        module.write_function("faisca_ramp_parameters(faisca_index: u32)", ramp_cases);
    }

    /// Returns the statements that compute the activation, the parameters and the transform of a scope. They run in its
    /// parent scope.
    fn generate_scope_inputs(&self, module: &mut ModuleBuilder<'_>, index: ScopeIndex) -> Vec<Line> {
        let (graph, scopes) = (self.graph, &self.plan.instances.scopes);
        let Some(subsystem) = graph.scopes[index].parent_node else {
            let copy_from_host = |index| {
                Line::new(format!("faisca_next_parameters[{index}] = faisca_get_host_parameter({index}u);"))
            };
            return (0..graph.scopes[index].parameters.len()).map(copy_from_host).collect();
        };
        module.scope = graph.nodes[subsystem].scope;
        // The activation state is stored in the child scope, but is addressed relative to the active parent scope.
        let activation_offset = scopes[index]
            .activation_offset
            .map(|offset| scopes[index].offset + offset - scopes[module.scope].offset);
        let mut lines = self.generate_activation(module, subsystem, activation_offset);
        lines.push(Line::new("set_moment(0.5);"));
        for (port_index, port, _) in graph.nodes[subsystem].ports() {
            let Some(ExposedPort::Parameter(parameter)) = port.exposed else { continue };
            let value = module.generate_input(subsystem, port_index).unwrap_or_default();
            let vector = port.ty.value_type().unwrap_or(ValueType::Float).widen_to_vec4(&value);
            let round = if matches!(port.default, Some(Value::Int(_))) { "round" } else { "" };
            lines.push(Line::for_node(
                subsystem,
                format!("faisca_next_parameters[{parameter}] = {round}({vector});"),
            ));
        }
        lines.push(Line::new("set_moment(1.0);"));
        lines.push(Line::for_node(
            subsystem,
            format!("let placing = {};", module.generate_call(subsystem, "", "")),
        ));
        lines.extend(
            scopes[index]
                .inline_parent
                .is_none()
                .then(|| Line::new("faisca_place_at_origin(faisca_row, placing);")),
        );
        lines.push(Line::new("return placing;"));
        lines
    }

    /// Writes the hooks that spawn the sub-system instances of `layer`, and that store and load their inherited attributes.
    fn write_subsystem_instance_hooks(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        self.write_event_inputs(module, layer);
        let (mut stores, mut loads) = (Vec::new(), Vec::new());
        for (offset, &inherited) in self.plan.layers[layer].inherits.iter().enumerate() {
            let variable = module.declare_inherited(inherited);
            stores.push(Line::new(format!("faisca_store_row_attribute(row_offset, {offset}u, {variable});")));
            loads.push(Line::new(format!("{variable} = faisca_load_row_attribute(row_offset, {offset}u);")));
        }
        module.write_function("faisca_store_inherited_attributes(row_offset: u32)", stores);
        module.write_function("faisca_load_inherited_attributes(row_offset: u32)", loads);
    }
}
