//! Generates the spawn descriptors of an instance table, and the hooks that evaluate its spawners.

use indexmap::IndexMap;

use super::generator::CodeGenerator;
use super::inputs::PortGroup;
use super::line::{Line, wrap_in_block, wrap_in_case};
use super::module::ModuleBuilder;
use crate::catalog::{Bound, OptionalHook};
use crate::compiler::graph::TypedIndex;
use crate::compiler::plan::{LayerPlan, TableIndex};
use crate::program::abi::{ENDLESS, SpawnDescriptor};

impl CodeGenerator<'_> {
    pub(super) fn write_spawn_hooks(&self, module: &mut ModuleBuilder<'_>, table: TableIndex) {
        let (mut descriptors, mut setup) = (Vec::new(), vec![Line::new("var max_alive = 0u;")]);
        // All spawners of one kind share one call of its function, which limits the inlined code size.
        let (mut cases_by_function, mut spawner_indices) = (IndexMap::<_, Vec<Line>>::new(), 0..);
        for (index, layer) in self.plan.layers.iter_enumerated() {
            module.scope = self.graph.nodes[layer.emitter].scope;
            let scope = &self.plan.instances.scopes[module.scope];
            if scope.table != table {
                continue;
            }
            setup.extend(wrap_in_case(descriptors.len(), self.generate_layer_setup(module, layer)));
            descriptors.push(SpawnDescriptor {
                layer: index.to_u32(),
                scope_offset: scope.offset,
                state_offset: layer.state_offset,
                spawner_count: layer.spawners.len() as u32,
            });
            for (&spawner, spawner_index) in layer.spawners.iter().zip(&mut spawner_indices) {
                let kind = self.graph.nodes[spawner].kind;
                let suffix = if spawner == layer.emitter { OptionalHook::Births.suffix() } else { "" };
                // A spawner in a parent scope reads its inputs there, but runs on the clock of the layer's scope.
                let assignment = format!("ports = {};", module.generate_ports(spawner, PortGroup::Own));
                let lines =
                    vec![module.wrap_in_scope(spawner, assignment), Line::new("faisca_is_selected = true;")];
                let cases = cases_by_function.entry((format!("{}{suffix}", kind.name), &kind.struct_name));
                cases.or_default().extend(wrap_in_case(spawner_index, lines));
            }
        }
        module.write_u32_const("faisca_SPAWN_LAYER_COUNT", descriptors.len() as u32);
        module.add_value_array("spawn_layers", &descriptors);
        setup.push(Line::new("return max_alive;"));
        module.write_function("faisca_prepare_layer(faisca_index: u32) -> u32", setup);

        let blocks = cases_by_function.into_iter().flat_map(|((function, port_struct), cases)| {
            let declarations = vec![
                Line::new(format!("var ports: {port_struct};")),
                Line::new("var faisca_is_selected = false;"),
            ];
            let call = format!("faisca_restore_scope_clock(); return {function}(ports, memory);");
            wrap_in_block(
                [declarations, cases, vec![Line::new(format!("if faisca_is_selected {{ {call} }}"))]]
                    .concat(),
            )
        });
        module.write_function(
            "faisca_run_spawner(faisca_index: u32, memory: ptr<function, vec4u>) -> Births",
            blocks.chain([Line::new("return Births();")]),
        );
    }

    /// Returns the statements that apply the activation, the level of detail and the particle limit of `layer`.
    fn generate_layer_setup(&self, module: &mut ModuleBuilder<'_>, layer: &LayerPlan) -> Vec<Line> {
        let emitter = &self.graph.nodes[layer.emitter];
        let has_particles = layer.instance_table.is_none();
        let mut lines = self.generate_activation(module, layer.emitter, layer.activation_offset);
        // Dropping births would leave permanent gaps among particles that never die or that fill a lattice.
        let can_drop_births = has_particles
            && emitter.get_number("lifetime") < ENDLESS
            && !emitter.kind.optional_hooks.contains(&OptionalHook::Births);
        if can_drop_births && self.graph.level_of_detail().is_some() {
            lines.push(Line::new("faisca_spawn_fraction = instance_detail();"));
        }
        if let Some(threshold) = module.generate_lod_threshold(layer.emitter) {
            lines.push(Line::new(format!(
                "if instance_detail() < {threshold} {{ faisca_event_cutoff = faisca_NEVER; faisca_spawn_fraction = 0.0; }}"
            )));
        }
        let limit_port =
            emitter.find_port(|port| port.bounds == Some(Bound::MaxAlive)).filter(|_| has_particles);
        let limit = limit_port.and_then(|port| module.generate_input(layer.emitter, port));
        lines.extend(limit.map(|limit| Line::for_node(layer.emitter, format!("max_alive = {limit};"))));
        lines
    }
}
