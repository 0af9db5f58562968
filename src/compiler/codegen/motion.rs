//! Generates the hooks through which a layer's solver evaluates its forces, its colliders and its neighbour search.

use super::generator::CodeGenerator;
use super::inputs::PortGroup;
use super::line::Line;
use super::module::ModuleBuilder;
use crate::catalog::{Attribute, Bound, OptionalHook, SolverKind, WireType};
use crate::compiler::graph::NodeIndex;
use crate::compiler::plan::LayerIndex;

/// The search radius, in metres, that sizes the grid cells if the actual radius is wired.
const FALLBACK_SEARCH_RADIUS: f32 = 0.5;

impl CodeGenerator<'_> {
    pub(super) fn write_motion(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        self.write_forces(module, layer);
        self.write_contacts(module, layer);
        match self.plan.solver_kind(layer) {
            SolverKind::Fluid => self.write_fluid_hooks(module, layer),
            SolverKind::RigidBody => self.write_rigid_body_hooks(module, layer),
            SolverKind::Free | SolverKind::Kinematic => self.write_integrator_hooks(module, layer),
        }
        if self.plan.collect_spatial_queries(layer).reads_neighbours() {
            self.write_search_radius(module, layer);
        }
    }

    fn write_fluid_hooks(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let solver = self.plan.layers[layer].solver;
        let statement = format!("return {};", module.generate_call(solver, "", ""));
        module.write_function("faisca_describe_fluid() -> Matter", [Line::for_node(solver, statement)]);
        let mut body = Vec::new();
        for collider in self.plan.colliders_with_hook(layer, OptionalHook::Walls) {
            let call = module.generate_call(collider, OptionalHook::Walls.suffix(), "faisca_radius");
            let statement = wrap_in_lod_check(module, collider, call + ";");
            body.push(wrap_in_collider_material(module, collider, statement));
        }
        module.write_function("faisca_collect_walls(faisca_radius: f32)", body);
    }

    fn write_rigid_body_hooks(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let solver = self.plan.layers[layer].solver;
        let statement = format!("return {};", module.generate_call(solver, "", ""));
        module.write_function("faisca_describe_body() -> Body", [Line::for_node(solver, statement)]);
        let (mut body, mut offset) = (Vec::new(), 0);
        for collider in self.plan.colliders_with_hook(layer, OptionalHook::Obstacle) {
            let count = self.graph.nodes[collider].kind.obstacle_count;
            let call = module.generate_call(collider, OptionalHook::Obstacle.suffix(), "faisca_index");
            let statement = format!(
                "for (var faisca_index = 0u; faisca_index < {count}u; faisca_index++) {{ faisca_report_obstacle({offset}u + faisca_index, faisca_row, {call}); }}"
            );
            body.push(wrap_in_collider_material(module, collider, statement));
            offset += count;
        }
        module.write_u32_const("faisca_OBSTACLE_COUNT", offset);
        module.write_function("faisca_report_obstacles(faisca_row: u32)", body);
    }

    fn write_integrator_hooks(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let (index, solver) = (self.plan.layers[layer].solver, self.plan.solver(layer));
        // Only the selected integrator is called, because the shader compiler inlines the forces at every call site.
        let integration = solver
            .get_choice("integrator")
            .map_or("Stride()".into(), |integrator| format!("{}_{integrator}(dt)", solver.kind.name));
        module.write_function(
            "integrate(dt: f32) -> Stride",
            [Line::for_node(index, format!("return {integration};"))],
        );
        let is_kinematic = solver.kind.solver_kind == SolverKind::Kinematic;
        let advance_clock = if is_kinematic { "set_moment(moment + dt * step_rate); " } else { "" };
        let statements = format!("{advance_clock}return {};", module.generate_call(index, "", "dt"));
        module.write_function("faisca_advance_particle(dt: f32) -> f32", [Line::for_node(index, statements)]);
    }

    fn write_forces(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let mut body = vec![Line::new("var total: Force;")];
        for force in self.plan.solver(layer).sources_of_type(WireType::Force) {
            let (node, mut call) = (&self.graph.nodes[force], module.generate_call(force, "", ""));
            let region_port = node.find_port(|port| port.shared && port.wire_type() == Some(WireType::Shape));
            if region_port.is_some_and(|port| !node.sources[port].is_empty()) {
                call = format!("confine({call}, {})", module.generate_ports(force, PortGroup::Shared));
            }
            let statement = wrap_in_lod_check(module, force, format!("total = add_forces(total, {call});"));
            body.push(module.wrap_in_scope(force, statement));
        }
        body.push(Line::new("return total;"));
        module.write_function("total_force() -> Force", body);
    }

    fn write_contacts(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let mut body = vec![Line::new("var first = no_contact();")];
        if self.plan.solver_kind(layer) == SolverKind::Fluid {
            body.push(Line::new(
                "if faisca_is_ballistic { first = contact_with_bodies(start, path, since, 0.0, ANY_BODY); }",
            ));
        }
        for collider in self.plan.solver(layer).sources_of_type(WireType::Collider) {
            let contact = module.generate_call(collider, "", "start, path, since");
            let statement =
                wrap_in_lod_check(module, collider, format!("first = earlier_contact(first, {contact});"));
            body.push(wrap_in_collider_material(module, collider, statement));
        }
        body.push(Line::new("return first;"));
        module.write_function("first_contact(start: vec3f, path: vec3f, since: f32) -> Contact", body);
    }

    /// Writes the hook that returns the cell size of the grid: the largest search radius. A node without a radius port
    /// searches within twice the particle size or spacing.
    fn write_search_radius(&self, module: &mut ModuleBuilder<'_>, layer: LayerIndex) {
        let (nodes, emitter) = (&self.graph.nodes, self.plan.layers[layer].emitter);
        let size_port = nodes[emitter].find_port(|port| port.initializes == Some(Attribute::Size));
        let mut pending: Vec<_> = self.plan.step_nodes(layer).collect();
        let mut body = vec![Line::new("var faisca_radius = 0.0;")];
        while let Some(node) = pending.pop() {
            let depends_on_search = |&source: &NodeIndex| nodes[source].info.access.spatial_queries.near;
            pending.extend(nodes[node].sources_of_type(WireType::Value).filter(depends_on_search));
            let radius_port = nodes[node].find_port(|port| port.bounds == Some(Bound::Sensing));
            let (node, radius) = match (radius_port, size_port) {
                _ if !nodes[node].kind.access.spatial_queries.near => continue,
                (Some(port), _) => (node, module.generate_input_maximum(node, port, FALLBACK_SEARCH_RADIUS)),
                (None, Some(port)) => (
                    emitter,
                    format!("2.0 * {}", module.generate_input_maximum(emitter, port, FALLBACK_SEARCH_RADIUS)),
                ),
                (None, None) => {
                    let radius = 2.0 * nodes[emitter].get_number("spacing");
                    (node, module.add_value("two_spacings", "f32", [radius.to_bits(); 4]))
                }
            };
            body.push(module.wrap_in_scope(node, format!("faisca_radius = max(faisca_radius, {radius});")));
        }
        body.push(Line::new("return faisca_radius;"));
        module.write_function("faisca_get_search_radius() -> f32", body);
    }
}

/// Makes `statement` conditional on the level-of-detail threshold of `node`, if it has one.
fn wrap_in_lod_check(module: &mut ModuleBuilder<'_>, node: NodeIndex, statement: String) -> String {
    match module.generate_lod_threshold(node) {
        Some(threshold) => format!("if instance_detail() >= {threshold} {{ {statement} }}"),
        None => statement,
    }
}

/// Returns a line that selects the surface material of `collider`, and runs `statement` in the collider's scope.
fn wrap_in_collider_material(module: &mut ModuleBuilder<'_>, collider: NodeIndex, statement: String) -> Line {
    let material = module.generate_ports(collider, PortGroup::Shared);
    module.wrap_in_scope(collider, format!("use_material({material}); {statement}"))
}
