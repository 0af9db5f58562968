//! The code generator, and the code that all kernels of a particle layer share.

use std::collections::BTreeSet;

use super::line::{Line, wrap_in_block};
use super::module::{GeneratedModule, ModuleBuilder};
use crate::catalog::{AttributeAccess, SolverKind};
use crate::compiler::assets::LoadedAssets;
use crate::compiler::graph::{Graph, IndexVec, NodeIndex, ScopeIndex};
use crate::compiler::plan::{AttributeLayout, LayerIndex, Plan, find_upstream_over_life_nodes};
use crate::program::abi::FIXED_COLUMN_COUNT;

/// Generates the kernels of one plan.
pub struct CodeGenerator<'a> {
    pub(super) graph: &'a Graph<'a>,
    pub(super) plan: &'a Plan<'a>,
    pub(super) assets: &'a LoadedAssets,
    layouts: IndexVec<LayerIndex, AttributeLayout>,
}

impl<'a> CodeGenerator<'a> {
    pub fn new(plan: &'a Plan<'a>, assets: &'a LoadedAssets) -> Self {
        let layouts = plan.layers.indices().map(|layer| AttributeLayout::new(plan, layer)).collect();
        Self { graph: plan.graph, plan, assets, layouts }
    }

    pub fn attribute_layout(&self, layer: LayerIndex) -> &AttributeLayout {
        &self.layouts[layer]
    }

    /// Generates the kernel that reads the particles of `layer` back to the host.
    pub fn generate_inspect(&self, layer: LayerIndex) -> GeneratedModule {
        self.begin_render_module(layer, &self.plan.layers[layer].inspected_nodes).finish()
    }

    pub(super) fn begin_module(&self, scope: ScopeIndex) -> ModuleBuilder<'a> {
        ModuleBuilder::new(self.plan, self.assets, scope)
    }

    /// Starts a module that can load the particles of `layer`.
    pub(super) fn begin_particle_module(&self, layer: LayerIndex) -> ModuleBuilder<'a> {
        let (plan, layout) = (self.plan, &self.layouts[layer]);
        let mut module = self.begin_module(plan.emitter(layer).scope);
        let mut body = Vec::new();
        for (index, column) in (FIXED_COLUMN_COUNT..).zip(&layout.columns) {
            body.push(Line::new(format!("let column_{index} = faisca_load_column({index}u, slot);")));
            let mut free_components = "xyzw";
            for attribute in &column.attributes {
                let swizzle;
                (swizzle, free_components) =
                    free_components.split_at(attribute.value_type().component_count());
                body.push(Line::new(format!("{} = column_{index}.{swizzle};", attribute.name())));
            }
        }
        for &(attribute, port) in &layout.derived {
            let value = module.generate_input(plan.layers[layer].emitter, port);
            body.extend(value.map(|value| Line::new(format!("{} = {value};", attribute.name()))));
        }
        module.write_function("faisca_load_attributes(slot: u32)", body);

        module.write_bool_const("LOCAL_SPACE", plan.is_local(layer));
        module.write_bool_const("STORES_DRIFT", layout.stores_drift);
        module.write_bool_const("faisca_INTEGRATES_ROTATION", layout.integrates_rotation);
        module.write_bool_const(
            "faisca_SOLVER_ROTATES",
            matches!(plan.solver_kind(layer), SolverKind::Kinematic | SolverKind::RigidBody),
        );
        module.write_bool_const("faisca_HAS_HISTORY", plan.layers[layer].history_length > 0);
        module.write_u32_const("faisca_HISTORY_COLUMN", layout.column_count());
        module
    }

    /// Starts a module that can load the particles of `layer` and apply `over_life_nodes` to them.
    pub(super) fn begin_render_module(
        &self,
        layer: LayerIndex,
        over_life_nodes: &[NodeIndex],
    ) -> ModuleBuilder<'a> {
        let mut module = self.begin_particle_module(layer);
        let body: Vec<_> =
            over_life_nodes.iter().map(|&node| self.generate_modifier(&mut module, node)).collect();
        module.write_function("faisca_apply_over_life()", body);
        module
    }

    /// Returns the statement that applies a node to the particle. A returned value is assigned to the named attribute.
    pub(super) fn generate_modifier(&self, module: &mut ModuleBuilder<'_>, index: NodeIndex) -> Line {
        let (node, call) = (&self.graph.nodes[index], module.generate_call(index, "", ""));
        let statement = match node.info.named_attribute.filter(|_| node.kind.return_type.is_some()) {
            Some(attribute) => {
                format!("{} = {};", attribute.name(), attribute.value_type().narrow_from_vec4(&call))
            }
            None => call + ";",
        };
        module.wrap_in_scope(index, statement)
    }

    /// Wraps the `lines` of `node` so that they read attributes as modified by the upstream over-life nodes. Those
    /// modifications are never stored, so they are reverted afterwards. Over-life nodes that write an attribute in
    /// `access.writes` are skipped.
    pub(super) fn wrap_in_over_life(
        &self,
        module: &mut ModuleBuilder<'_>,
        node: NodeIndex,
        access: &AttributeAccess,
        lines: Vec<Line>,
    ) -> Vec<Line> {
        let get_writes = |node: NodeIndex| &self.graph.nodes[node].info.access.writes;
        let mut upstream = find_upstream_over_life_nodes(self.graph, node);
        upstream.retain(|&other| get_writes(other).is_disjoint(&access.writes));
        let modified: BTreeSet<_> = upstream.iter().flat_map(|&other| get_writes(other)).copied().collect();
        if modified.is_disjoint(&access.reads) {
            return lines;
        }
        let mut block: Vec<_> = modified
            .iter()
            .map(|attribute| Line::new(format!("let faisca_saved_{0} = {0};", attribute.name())))
            .collect();
        block.extend(upstream.into_iter().map(|other| self.generate_modifier(module, other)).chain(lines));
        block.extend(
            modified.iter().map(|attribute| Line::new(format!("{0} = faisca_saved_{0};", attribute.name()))),
        );
        wrap_in_block(block)
    }
}
