//! Generates the calls of node functions, and the expressions for their inputs.

use std::collections::BTreeSet;

use bytemuck::cast;
use glam::{EulerRot, Quat, Vec4};

use super::line::Line;
use super::module::{GeneratedModule, ModuleBuilder};
use crate::catalog::{OptionalHook, Port, PortType, Property, Role, ValueType, WireType};
use crate::compiler::graph::{
    AttributeName, NodeIndex, Operand, PortIndex, PortValue, TypedIndex, find_or_push,
    format_expression_statement,
};
use crate::program::ParameterValue;

/// One of the two structs that hold the ports of a node.
#[derive(Clone, Copy, PartialEq)]
pub enum PortGroup {
    /// The ports that the node file declares.
    Own,
    /// The ports that all nodes of the role have.
    Shared,
}

/// Clamps `expression`, of type `ty`, to the limits of `port`.
fn clamp_to_limits(expression: String, ty: ValueType, port: &Port) -> String {
    let limits = [("max", port.limits.start()), ("min", port.limits.end())]
        .into_iter()
        .filter(|(_, limit)| limit.is_finite());
    limits.fold(expression, |inner, (function, limit)| {
        format!("{function}({inner}, {}({limit:?}))", ty.wgsl_name())
    })
}

/// Converts `expression` from `ty` to the type of `port`, and clamps it to the port's limits.
fn convert_for_port(expression: String, ty: ValueType, port: &Port) -> String {
    let port_type = port.ty.value_type().unwrap_or(ty);
    let clamped = clamp_to_limits(ty.convert(&expression, port_type).unwrap_or(expression), port_type, port);
    if port.ty == PortType::Int { format!("u32({clamped} + 0.5)") } else { clamped }
}

impl<'a> ModuleBuilder<'a> {
    /// Returns a call of the function `{kind}{suffix}` with the node's ports, followed by `arguments`.
    pub fn generate_call(&mut self, node: NodeIndex, suffix: &str, arguments: &str) -> String {
        let separator = if arguments.is_empty() { "" } else { ", " };
        let ports = self.generate_ports(node, PortGroup::Own);
        format!("{}{suffix}({ports}{separator}{arguments})", self.graph.nodes[node].kind.name)
    }

    /// Returns an expression for the struct with the ports of `node` that belong to `group`.
    pub fn generate_ports(&mut self, node: NodeIndex, group: PortGroup) -> String {
        let name = self.name_node(node) + if group == PortGroup::Shared { "_shared" } else { "" };
        if self.declare(&name) {
            let is_shape = self.graph.nodes[node].kind.role == Role::Shape;
            let was_generating_shape = std::mem::replace(&mut self.is_generating_shape, is_shape);
            let mut body = self.generate_port_struct(node, "node", group);
            body.push(Line::new("return node;"));
            self.is_generating_shape = was_generating_shape;
            self.write_function(&format!("{name}() -> {}", self.get_struct_name(node, group)), body);
        }
        format!("{name}()")
    }

    fn get_struct_name(&self, node: NodeIndex, group: PortGroup) -> &'a str {
        let kind = self.graph.nodes[node].kind;
        kind.role.shared_port_struct().filter(|_| group == PortGroup::Shared).unwrap_or(&kind.struct_name)
    }

    /// Returns statements that declare `variable` and assign the ports of `node` to it. Writes the node file on first use.
    fn generate_port_struct(&mut self, index: NodeIndex, variable: &str, group: PortGroup) -> Vec<Line> {
        let node = &self.graph.nodes[index];
        let (kind, is_shared) = (node.kind, group == PortGroup::Shared);
        if self.declare(&format!("{}.wgsl", kind.name)) {
            self.write(Some(index), &format!("{}\n\n", kind.source));
        }
        let mut statements = vec![format!("var {variable}: {};", self.get_struct_name(index, group))];
        for (port_index, port, _) in
            node.ports().filter(|(_, port, _)| port.shared == is_shared && port.exposed.is_none())
        {
            let value = self.generate_member(index, port_index);
            statements.extend(value.map(|value| format!("{variable}.{} = {value};", port.name)));
        }
        if let (Some(member), false) = (&kind.salt_member, is_shared) {
            statements.push(format!("{variable}.{member} = {};", self.add_node_salt(index)));
        }
        if let (Some(member), Some(inherited)) = (&kind.inherited_member, node.info.inherited) {
            statements.push(format!("{variable}.{member} = {};", self.declare_inherited(inherited)));
        }
        statements.into_iter().map(|statement| Line::for_node(index, statement)).collect()
    }

    /// Returns an expression for the struct member of a port, or `None` if the port passes no data.
    pub fn generate_member(&mut self, index: NodeIndex, port_index: PortIndex) -> Option<String> {
        let node = &self.graph.nodes[index];
        let port = node.port(port_index);
        if let (true, &PortValue::Single(Operand::Constant(degrees))) =
            (port.is_euler_angles, &node.values[port_index])
        {
            let [x, y, z, _] = degrees.to_vec4().to_array().map(f32::to_radians);
            let name = format!("{}_{}", self.name_node(index), port.name);
            return Some(self.add_value(
                &name,
                "vec4f",
                cast(Quat::from_euler(EulerRot::ZYX, z, y, x).to_array()),
            ));
        }
        let value = self.generate_input(index, port_index)?;
        Some(match (&port.ty, node.info.input_types[port_index]) {
            _ if port.is_euler_angles => format!("quaternion({value})"),
            (PortType::Any, Some(ty)) => {
                match node.info.named_attribute.map(|attribute| attribute.value_type()) {
                    Some(attribute_type) => {
                        attribute_type.widen_to_vec4(&ty.convert(&value, attribute_type)?)
                    }
                    None => ty.widen_to_vec4(&value),
                }
            }
            _ => value,
        })
    }

    /// Returns an expression for the value of a port. For an `@any` port, it has the inferred type of the value.
    pub fn generate_input(&mut self, index: NodeIndex, port_index: PortIndex) -> Option<String> {
        let graph = self.graph;
        let node = &graph.nodes[index];
        let port = node.port(port_index);
        // The name of an exposed port is user-defined, so it must not reach the code.
        let label = if port.exposed.is_some() {
            format!("input_{}", port_index.to_usize())
        } else {
            port.name.clone()
        };
        let name = format!("{}_{label}", self.name_node(index));
        let input_type = node.info.input_types[port_index];
        let ty = port.ty.value_type().or(input_type).unwrap_or(ValueType::Float);
        Some(match &node.values[port_index] {
            PortValue::Unset => self.generate_wire_handle(port.wire_type()?, &node.sources[port_index])?,
            &PortValue::Wired { source, .. } if node.kind.role == Role::Value => {
                convert_for_port(self.name_node(source), input_type?, port)
            }
            &PortValue::Wired { source, .. } => {
                convert_for_port(self.generate_value_function(&name, source)?, input_type?, port)
            }
            &PortValue::Single(operand) => self.generate_operand(&name, port, ty, operand),
            &PortValue::RandomRange(min, max) => {
                let min = self.generate_operand(&format!("{name}_low"), port, ty, min);
                let max = self.generate_operand(&format!("{name}_high"), port, ty, max);
                let salt =
                    self.add_node_u32(index, &format!("{label}_salt"), graph.compute_salt(index, &port.name));
                match ty {
                    _ if port.ty == PortType::Int => format!("random_whole({min}, {max}, {salt})"),
                    ValueType::Vec2 | ValueType::Vec3 => {
                        format!("mix({min}, {max}, random{}({salt}))", ty.component_count())
                    }
                    _ => format!("mix({min}, {max}, random({salt}))"),
                }
            }
            PortValue::Animated(keys, sample_type) => {
                let time = if node.curves_follow_time() { "loop_time()" } else { "life_fraction()" };
                let sample =
                    format!("sample_gradient(Gradient({}u), {time})", self.add_key_table(name, keys));
                convert_for_port(sample_type.narrow_from_vec4(&sample), *sample_type, port)
            }
            PortValue::EventName(_) | PortValue::Cues(_) | PortValue::InnerEffect => return None,
            PortValue::Choice(choice) => format!("{choice}u"),
            PortValue::Keys(keys) => {
                let type_name = if port.ty == PortType::Curve { "Curve" } else { "Gradient" };
                format!("{type_name}({}u)", self.add_key_table(name, keys))
            }
            PortValue::Expression(text) => {
                self.generate_expression_function(index, &name, text, input_type?, &port.ty)?
            }
            PortValue::Attribute(AttributeName::BuiltIn(Property { formula: Some(formula), .. })) => {
                ValueType::Float.widen_to_vec4(formula)
            }
            PortValue::Attribute(_) => {
                node.info.output_type?.widen_to_vec4(&node.info.named_attribute?.name())
            }
            PortValue::SoftDot => "Texture(SOFT_DOT, vec2f(1.0))".into(),
            PortValue::NoTexture => "Texture(NO_TEXTURE, vec2f(1.0))".into(),
            PortValue::BuiltInAsset(_) | PortValue::File(_) if port.ty == PortType::Texture => {
                let slot = find_or_push(&mut self.textures, (index, port_index));
                let [columns, rows] =
                    self.assets.textures.get(&(index, port_index)).map_or([1; 2], |loaded| loaded.grid);
                let grid = self.add_value(&name, "vec2f", cast([columns as f32, rows as f32, 0.0, 0.0]));
                format!("Texture({slot}u, {grid})")
            }
            PortValue::BuiltInAsset(_) | PortValue::File(_) => {
                let offset = self.assets.data_offsets.get(&(index, port_index)).copied().unwrap_or(0);
                format!("{:?}({})", port.ty, self.add_node_u32(index, &port.name, offset))
            }
        })
    }

    /// Returns the WGSL value that represents the wires of an input, for the wire types that have one.
    fn generate_wire_handle(&mut self, ty: WireType, sources: &[NodeIndex]) -> Option<String> {
        match ty {
            WireType::Shape => {
                let &shape = sources.first()?;
                let mut ports = self.graph.nodes[shape].ports();
                let is_animated = ports.any(|(_, port, value)| {
                    !port.shared && port.wire_type().is_some() && !value.is_constant()
                });
                Some(format!("Shape({}u, {is_animated})", find_or_push(&mut self.shapes, shape) + 1))
            }
            WireType::Force => Some(format!("Forces({}u)", sources.len())),
            WireType::Collider => Some(format!("Colliders({}u)", sources.len())),
            WireType::Spawn | WireType::Newborn | WireType::Live | WireType::Material | WireType::Value => {
                None
            }
        }
    }

    /// Returns an expression for the level of detail below which the node is disabled, if it has such a threshold.
    pub fn generate_lod_threshold(&mut self, index: NodeIndex) -> Option<String> {
        let node = &self.graph.nodes[index];
        let port = node.find_named_port("least_detail").filter(|_| node.get_number("least_detail") > 0.0)?;
        self.generate_input(index, port)
    }

    /// Returns an expression for the maximum of a port over all particles of an instance. A wired port has no known
    /// maximum, and uses `fallback`.
    pub fn generate_input_maximum(
        &mut self,
        index: NodeIndex,
        port_index: PortIndex,
        fallback: f32,
    ) -> String {
        let node = &self.graph.nodes[index];
        let port = node.port(port_index);
        let name = format!("{}_{}_max", self.name_node(index), port.name);
        let operands = match &node.values[port_index] {
            &PortValue::Single(operand) => [operand; 2],
            &PortValue::RandomRange(min, max) => [min, max],
            PortValue::Animated(keys, _) => {
                [Operand::Constant(keys.iter().map(|key| key.value.x).fold(0.0, f32::max).into()); 2]
            }
            _ => [Operand::Constant(fallback.into()); 2],
        };
        let [first, second] = [0, 1].map(|end| {
            self.generate_operand(&format!("{name}_{end}"), port, ValueType::Float, operands[end])
        });
        format!("max({first}, {second})")
    }

    fn generate_operand(&mut self, name: &str, port: &Port, ty: ValueType, operand: Operand) -> String {
        match operand {
            Operand::Constant(ParameterValue::Int(value)) => self.add_value(name, "u32", [value as u32; 4]),
            Operand::Constant(ParameterValue::Bool(value)) => {
                format!("({} != 0u)", self.add_value(name, "u32", [value.into(); 4]))
            }
            Operand::Constant(value) => {
                self.add_value(name, ty.wgsl_name(), cast::<Vec4, _>(value.to_vec4()))
            }
            Operand::Parameter(index) => {
                let function = if self.is_generating_shape {
                    "faisca_get_interpolated_parameter"
                } else {
                    "faisca_get_parameter"
                };
                convert_for_port(ty.narrow_from_vec4(&format!("{function}({index}u)")), ty, port)
            }
        }
    }

    /// Writes a function that evaluates the value node `root` and each of its dependencies once. Returns a call of it.
    fn generate_value_function(&mut self, input_name: &str, root: NodeIndex) -> Option<String> {
        let nodes = &self.graph.nodes;
        let name = format!("{input_name}_wired");
        if !self.exceeds_size_limit() && self.declare(&name) {
            let (mut dependencies, mut pending) = (BTreeSet::new(), vec![root]);
            while let Some(node) = pending.pop() {
                if dependencies.insert((nodes[node].rank, node)) {
                    pending.extend(nodes[node].sources_of_type(WireType::Value));
                }
            }
            let mut body = Vec::new();
            for (_, node) in dependencies {
                let (kind, variable) = (nodes[node].kind, self.name_node(node));
                body.extend(self.generate_port_struct(node, &format!("{variable}_ports"), PortGroup::Own));
                let call = format!("{}_value({variable}_ports)", kind.name);
                let value = if kind.return_type == Some(ValueType::Color) {
                    nodes[node].info.output_type?.narrow_from_vec4(&call)
                } else {
                    call
                };
                body.push(Line::for_node(node, format!("let {variable} = {value};")));
            }
            body.push(Line::new(format!("return {};", self.name_node(root))));
            self.write_function(&format!("{name}() -> {}", nodes[root].info.output_type?.wgsl_name()), body);
        }
        Some(format!("{name}()"))
    }

    /// Writes the user's expression `text` as a function of the node's `@any` ports. Returns a call of it.
    fn generate_expression_function(
        &mut self,
        index: NodeIndex,
        name: &str,
        text: &str,
        expression_type: ValueType,
        port_type: &PortType,
    ) -> Option<String> {
        let node = &self.graph.nodes[index];
        let (return_type, result) = match *port_type {
            PortType::Code(Some(expected)) => (expected, expression_type.convert("result", expected)?),
            _ => (ValueType::Color, expression_type.widen_to_vec4("result")),
        };
        if self.declare(name) {
            let parameters = node.format_generic_parameters(&node.info.input_types);
            let body = [format_expression_statement(text), format!("return {result};")];
            self.write_function(
                &format!("{name}({parameters}) -> {}", return_type.wgsl_name()),
                body.map(|text| Line::for_node(index, text)),
            );
        }
        let generic_ports = node.ports().filter(|(_, port, _)| port.ty == PortType::Any);
        let arguments: Option<Vec<_>> =
            generic_ports.map(|(port, ..)| self.generate_input(index, port)).collect();
        Some(format!("{name}({})", arguments?.join(", ")))
    }

    /// Writes a function that dispatches on the index of a shape. `generate_case` returns its result for a shape node.
    fn write_shape_dispatch(
        &mut self,
        signature: &str,
        default: &str,
        generate_case: impl Fn(&mut Self, NodeIndex) -> Option<String>,
    ) {
        let mut body = Vec::new();
        for (index, shape) in (1..).zip(self.shapes.clone()) {
            if let Some(result) = generate_case(self, shape) {
                body.push(Line::for_node(
                    shape,
                    format!("if shape.index == {index}u {{ return {result}; }}"),
                ));
            }
        }
        body.push(Line::new(format!("return {default};")));
        self.write_function(signature, body);
    }

    /// Writes the dispatch functions for the shapes that the module uses, and completes the module.
    pub fn finish(mut self) -> GeneratedModule {
        self.write_shape_dispatch(
            "wired_sample(shape: Shape, faisca_sample: vec3f, on_surface: bool) -> ShapePoint",
            "ShapePoint(vec3f(), UP, vec2f(), vec4f(1.0))",
            |module, shape| Some(module.generate_call(shape, "_sample", "faisca_sample, on_surface")),
        );
        self.write_shape_dispatch(
            "wired_surface(shape: Shape, point: vec3f) -> Surface",
            "Surface(ENDLESS, UP, ENDLESS)",
            |module, shape| Some(module.generate_call(shape, "_surface", "point")),
        );
        self.write_shape_dispatch("wired_form(shape: Shape) -> Form", "Form()", |module, shape| {
            let has_form = module.graph.nodes[shape].kind.optional_hooks.contains(&OptionalHook::Form);
            has_form.then(|| module.generate_call(shape, OptionalHook::Form.suffix(), ""))
        });
        self.write_shape_dispatch(
            "wired_placement(shape: Shape) -> ShapePorts",
            "ShapePorts(vec3f(), IDENTITY.rotation)",
            |module, shape| Some(module.generate_ports(shape, PortGroup::Shared)),
        );
        self.into_module()
    }
}
