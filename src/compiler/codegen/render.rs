//! Generates the kernel of a renderer, with its materials.

use super::generator::CodeGenerator;
use super::inputs::PortGroup;
use super::line::Line;
use super::module::{GeneratedModule, ModuleBuilder};
use crate::catalog::{Attribute, PortType, PrimitiveKind, Role, ValueType, WireType};
use crate::compiler::graph::{GraphNode, NodeIndex, Operand, PortValue, TypedIndex};
use crate::compiler::plan::{RendererPlan, find_upstream_over_life_nodes};
use crate::document::{Diagnostic, Limit};
use crate::program::abi::{MAX_MATERIAL_VARYINGS, MAX_TEXTURES};
use crate::program::{self, Blend, Renderer, Sorting, StripKind};

/// Allocates the components of `material_varyings`, which passes per-particle inputs to the fragment stage.
#[derive(Default)]
struct VaryingAllocator {
    /// The number of used components in each vector.
    used_components: Vec<usize>,
}

impl VaryingAllocator {
    fn vector_count(&self) -> usize {
        self.used_components.len()
    }

    /// Allocates `component_count` components. Returns the statements that store the `vec4f` expression `value` in
    /// them, and the expression that reads them.
    fn allocate(&mut self, value: &str, component_count: usize) -> (String, String) {
        let index =
            self.used_components.iter().position(|used| used + component_count <= 4).unwrap_or_else(|| {
                self.used_components.push(0);
                self.used_components.len() - 1
            });
        let swizzle = &"xyzw"[self.used_components[index]..][..component_count];
        self.used_components[index] += component_count;
        // An overflow is reported separately. Clamping keeps the WGSL valid, which avoids a second error.
        let index = index.min(MAX_MATERIAL_VARYINGS as usize - 1);
        let stores: String = swizzle
            .chars()
            .enumerate()
            .map(|(source, component)| {
                format!("faisca_material_varyings[{index}].{component} = value[{source}]; ")
            })
            .collect();
        (
            format!("{{ let value = {value}; {stores}}} "),
            format!("faisca_material_varyings[{index}].{swizzle}"),
        )
    }
}

fn select_blend(node: &GraphNode<'_>, primitive: PrimitiveKind) -> Blend {
    match node.get_choice("blend") {
        Some("additive") => Blend::Additive,
        // A liquid samples the depth buffer, so it cannot be in the pass that writes it.
        Some("opaque" | "cutout") if primitive != PrimitiveKind::Droplet => Blend::Opaque,
        _ => Blend::Over,
    }
}

fn select_sorting(node: &GraphNode<'_>, primitive: PrimitiveKind, blend: Blend) -> Sorting {
    match primitive {
        PrimitiveKind::Lamp => Sorting::ByKey,
        PrimitiveKind::Ribbon => Sorting::ByStrand,
        PrimitiveKind::Droplet => Sorting::EverySlot,
        _ if blend == Blend::Over && node.get_choice("sort") != Some("none") => Sorting::ByKey,
        PrimitiveKind::Billboard | PrimitiveKind::Card => Sorting::EverySlot,
        _ => Sorting::Unsorted,
    }
}

impl CodeGenerator<'_> {
    /// Returns the description of a renderer, and the module of its kernel.
    pub fn generate_renderer(
        &self,
        plan: &RendererPlan,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Renderer, GeneratedModule) {
        let (graph, index) = (self.graph, plan.node);
        let node = &graph.nodes[index];
        let mut materials: Vec<_> = graph.walk_upstream(index, WireType::Material).skip(1).collect();
        materials.reverse();
        let (suffix, primitive) = node
            .variant()
            .map_or(("", PrimitiveKind::Billboard), |variant| (&*variant.suffix, variant.primitive));
        let blend = select_blend(node, primitive);
        let sorting = select_sorting(node, primitive, blend);

        let mut module = self.begin_render_module(plan.layer, &find_upstream_over_life_nodes(graph, index));
        let mut statements = format!("result = {}; ", module.generate_call(index, suffix, ""));
        let mut varyings = VaryingAllocator::default();
        if !matches!(primitive, PrimitiveKind::Lamp | PrimitiveKind::Droplet) {
            statements += &self.write_shading_hooks(&mut module, index, &materials, &mut varyings);
        }
        let body = [
            Line::new(format!("var result: {};", primitive.type_name())),
            module.wrap_in_scope(index, statements),
            Line::new("return result;"),
        ];
        module.write_function(&format!("faisca_get_primitive() -> {}", primitive.type_name()), body);
        let material_varyings =
            (!materials.is_empty()).then_some((varyings.vector_count() as u32).min(MAX_MATERIAL_VARYINGS));
        module.write_bool_const("faisca_HAS_DRAW_LIST", sorting != Sorting::EverySlot);
        module.write_bool_const("faisca_HAS_MATERIALS", !materials.is_empty());

        let textures: Vec<_> = module
            .textures
            .iter()
            .filter_map(|port| Some(self.assets.textures.get(port)?.texture.clone()))
            .collect();
        let limits = Limit::RendererTextures
            .check(textures.len(), MAX_TEXTURES as usize)
            .and(Limit::MaterialVaryings.check(varyings.vector_count(), MAX_MATERIAL_VARYINGS as usize));
        diagnostics.extend(limits.err().map(|error| graph.error_at_node(index, error)));

        let module = module.finish();
        let renderer = Renderer {
            id: graph.format_path(index),
            reads_size: node.variant().is_some_and(|variant| variant.access.reads.contains(&Attribute::Size)),
            layer: plan.layer.to_usize(),
            blend,
            order: node.get_number("order"),
            sorting,
            refracts: blend != Blend::Opaque
                && materials.iter().any(|&material| graph.nodes[material].kind.refracts),
            primitive: self.describe_primitive(index, primitive, material_varyings),
            textures,
            kernel: module.kernel.clone(),
        };
        (renderer, module)
    }

    fn describe_primitive(
        &self,
        index: NodeIndex,
        primitive: PrimitiveKind,
        material_varyings: Option<u32>,
    ) -> program::PrimitiveKind {
        let node = &self.graph.nodes[index];
        let to_count = |count: f32| count.round().max(1.0) as u32;
        let describe_strips = |kind, span_count: u32| program::PrimitiveKind::Strips {
            kind,
            segment_count: to_count(span_count as f32 * node.get_number("detail")),
        };
        match primitive {
            PrimitiveKind::Billboard => program::PrimitiveKind::Billboards { material_varyings },
            PrimitiveKind::Card => program::PrimitiveKind::Cards,
            PrimitiveKind::Droplet => program::PrimitiveKind::Droplets,
            PrimitiveKind::Solid => program::PrimitiveKind::Models {
                indices: self
                    .assets
                    .render_meshes
                    .get(&index)
                    .map_or([0; 3].into(), |mesh| mesh.indices.clone()),
            },
            PrimitiveKind::Trail => {
                let history_steps = node.history_length().saturating_sub(2);
                describe_strips(StripKind::Trail { history_steps }, history_steps)
            }
            PrimitiveKind::Ribbon => describe_strips(StripKind::Ribbon, 1),
            PrimitiveKind::Beam => describe_strips(StripKind::Beam, 1),
            PrimitiveKind::Lamp => {
                program::PrimitiveKind::Lights { max_count: to_count(node.get_number("most")) }
            }
        }
    }

    /// Writes the hooks of the fragment stage. Returns the statements that compute their per-particle inputs.
    fn write_shading_hooks(
        &self,
        module: &mut ModuleBuilder<'_>,
        renderer: NodeIndex,
        materials: &[NodeIndex],
        varyings: &mut VaryingAllocator,
    ) -> String {
        let shared_ports = module.generate_ports(renderer, PortGroup::Shared);
        module.write_function(
            "faisca_get_renderer_ports() -> RendererPorts",
            [Line::new(format!("return {shared_ports};"))],
        );
        let mut statements = format!("faisca_renderer_ports = {shared_ports}; ");
        for &material in materials {
            statements += &self.write_material_ports(module, material, varyings);
        }
        for (signature, role) in
            [("faisca_apply_uv_nodes()", Role::Uv), ("faisca_apply_material_nodes()", Role::Material)]
        {
            let mut body = Vec::new();
            for &material in
                materials.iter().filter(|&&material| self.graph.nodes[material].kind.role == role)
            {
                let (function, name) = (&self.graph.nodes[material].kind.name, module.name_node(material));
                body.push(Line::for_node(material, format!("{function}({name}_at_pixel());")));
            }
            module.write_function(signature, body);
        }
        statements
    }

    /// Writes a function that returns the ports of a material in the fragment stage. Returns the statements that evaluate
    /// the non-uniform ports once per particle, and store them in varyings.
    fn write_material_ports(
        &self,
        module: &mut ModuleBuilder<'_>,
        index: NodeIndex,
        varyings: &mut VaryingAllocator,
    ) -> String {
        let (node, name) = (&self.graph.nodes[index], module.name_node(index));
        let mut statements = format!("{{ let ports = {}; ", module.generate_ports(index, PortGroup::Own));
        let mut body = vec![Line::new(format!("var node: {};", node.kind.struct_name))];
        for (port_index, port, value) in node.ports() {
            let is_uniform = port.wire_type() != Some(WireType::Value)
                || matches!(value, PortValue::Single(Operand::Constant(_)));
            let expression = if is_uniform {
                module.generate_member(index, port_index)
            } else {
                let ty = port.ty.value_type().filter(|_| !port.is_euler_angles).unwrap_or(ValueType::Color);
                let member = if port.ty == PortType::Int {
                    format!("f32(ports.{})", port.name)
                } else {
                    format!("ports.{}", port.name)
                };
                let (store, load) = varyings.allocate(&ty.widen_to_vec4(&member), ty.component_count());
                statements += &store;
                Some(match port.ty {
                    PortType::Int => format!("u32({load} + 0.5)"),
                    PortType::Bool => format!("{load} > 0.5"),
                    _ => load,
                })
            };
            body.extend(
                expression.map(|expression| Line::new(format!("node.{} = {expression};", port.name))),
            );
        }
        if let Some(member) = &node.kind.prepared_member {
            let (store, load) = varyings.allocate(&format!("{}_particle(ports)", node.kind.name), 4);
            statements += &store;
            body.push(Line::new(format!("node.{member} = {load};")));
        }
        body.push(Line::new("return node;"));
        module.write_function(&format!("{name}_at_pixel() -> {}", node.kind.struct_name), body);
        statements + "} "
    }
}
