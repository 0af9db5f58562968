//! Generates the step kernel of a particle layer.

use super::generator::CodeGenerator;
use super::line::Line;
use super::module::{GeneratedModule, ModuleBuilder};
use crate::catalog::SolverKind;
use crate::compiler::plan::LayerIndex;
use crate::program::abi::FIXED_COLUMN_COUNT;

impl CodeGenerator<'_> {
    pub fn generate_step(&self, layer: LayerIndex) -> GeneratedModule {
        let mut module = self.begin_particle_module(layer);
        self.write_initialization(&mut module, layer);
        self.write_motion(&mut module, layer);
        self.write_updates(&mut module, layer);
        self.write_event_outputs(&mut module, layer);
        self.write_event_inputs(&mut module, layer);
        module.write_function(
            "faisca_store_constant_attributes(slot: u32)",
            self.generate_stores(layer, false),
        );
        module
            .write_function("faisca_store_changing_attributes(slot: u32)", self.generate_stores(layer, true));
        module.finish()
    }

    fn write_initialization(&self, module: &mut ModuleBuilder<'_>, index: LayerIndex) {
        let layer = &self.plan.layers[index];
        let mut body = Vec::new();
        for (port_index, port, _) in self.plan.emitter(index).ports() {
            if let Some(attribute) = port.initializes {
                let value = module.generate_input(layer.emitter, port_index);
                body.extend(value.map(|value| Line::new(format!("{} = {value};", attribute.name()))));
            }
        }
        body.extend(
            [layer.emitter]
                .iter()
                .chain(&layer.birth_nodes)
                .map(|&node| self.generate_modifier(module, node)),
        );
        body.extend(
            (self.plan.solver_kind(index) == SolverKind::Fluid)
                .then(|| Line::new("faisca_initialize_fluid_attributes();")),
        );
        module.write_function("faisca_initialize_particle()", body);
    }

    fn write_updates(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let mut body = Vec::new();
        for &node in &self.plan.layers[layer].update_nodes {
            let modifier = self.generate_modifier(module, node);
            body.extend(self.wrap_in_over_life(
                module,
                node,
                &self.graph.nodes[node].info.access,
                vec![modifier],
            ));
        }
        module.write_function("faisca_apply_update_nodes()", body);
    }

    /// Returns the statements that store the mutable columns, or those that store the constant ones.
    fn generate_stores(&self, layer: LayerIndex, is_mutable: bool) -> impl Iterator<Item = Line> {
        let columns = (FIXED_COLUMN_COUNT..).zip(&self.attribute_layout(layer).columns);
        columns.filter(move |(_, column)| column.is_mutable == is_mutable).map(|(index, column)| {
            let padding = (column.component_count()..4).map(|_| "0.0".to_owned());
            let components: Vec<_> =
                column.attributes.iter().map(|attribute| attribute.name()).chain(padding).collect();
            Line::new(format!("faisca_store_column({index}u, slot, vec4f({}));", components.join(", ")))
        })
    }
}
