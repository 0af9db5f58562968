//! Accumulates the code and the uniform values of one WGSL module.
//!
//! Nodes are named by kind and order of first use, never by id. User-defined names therefore never reach a shader,
//! and layers that differ only in numeric values generate the same code and share a pipeline.

use std::collections::{HashMap, HashSet};

use bytemuck::cast;
use glam::Vec4;

use super::line::Line;
use crate::catalog::{Attribute, InheritedAttribute, ValidatedModule};
use crate::compiler::assets::LoadedAssets;
use crate::compiler::graph::{Graph, Key, MAX_KEYS, NodeIndex, PortIndex, ScopeIndex};
use crate::compiler::plan::Plan;
use crate::document::{Diagnostic, DiagnosticKind, Limit, Location};
use crate::linker;
use crate::program::abi::{CurveHeader, CurveSegment, Record};
use crate::program::{Kernel, KernelKind};

/// The number of vectors in the largest uniform buffer that every device supports.
const MAX_VALUES: usize = 4096;
const MAX_CODE_BYTES: usize = 2 << 20;

/// Attributes the code from `offset` up to the next span to `node`.
struct SourceSpan {
    offset: usize,
    node: Option<NodeIndex>,
}

pub struct ModuleBuilder<'a> {
    pub graph: &'a Graph<'a>,
    pub plan: &'a Plan<'a>,
    pub assets: &'a LoadedAssets,
    /// The scope that is active where the code being generated runs.
    pub scope: ScopeIndex,
    /// Whether the inputs of a shape are being generated. Those interpolate parameters within the step.
    pub is_generating_shape: bool,
    /// The port of each bound texture, in slot order.
    pub textures: Vec<(NodeIndex, PortIndex)>,
    /// The shape nodes that the module uses. A shape's WGSL index is its position here plus 1.
    pub shapes: Vec<NodeIndex>,
    code: String,
    spans: Vec<SourceSpan>,
    value_members: Vec<String>,
    values: Vec<[u32; 4]>,
    keys: Vec<Vec4>,
    key_table_offsets: HashMap<String, usize>,
    node_names: HashMap<NodeIndex, String>,
    node_counts_by_kind: HashMap<&'a str, usize>,
    declared_names: HashSet<String>,
}

/// A kernel, with the mapping from its code to the nodes that produced it.
pub struct GeneratedModule {
    pub kernel: Kernel,
    spans: Vec<SourceSpan>,
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(plan: &'a Plan<'a>, assets: &'a LoadedAssets, scope: ScopeIndex) -> Self {
        Self {
            graph: plan.graph,
            plan,
            assets,
            scope,
            is_generating_shape: false,
            textures: Vec::new(),
            shapes: Vec::new(),
            code: String::new(),
            spans: Vec::new(),
            value_members: Vec::new(),
            values: Vec::new(),
            keys: Vec::new(),
            key_table_offsets: HashMap::new(),
            node_names: HashMap::new(),
            node_counts_by_kind: HashMap::new(),
            declared_names: HashSet::new(),
        }
    }

    /// Appends `text`, and attributes it to `node`.
    pub fn write(&mut self, node: Option<NodeIndex>, text: &str) {
        self.spans.push(SourceSpan { offset: self.code.len(), node });
        self.code += text;
    }

    pub fn write_function(&mut self, signature: &str, body: impl IntoIterator<Item = Line>) {
        self.write(None, &format!("fn {signature} {{\n"));
        for Line { node, text } in body {
            self.write(node, &format!("    {text}\n"));
        }
        self.write(None, "}\n\n");
    }

    pub fn write_bool_const(&mut self, name: &str, value: bool) {
        self.write(None, &format!("const {name} = {value};\n\n"));
    }

    pub fn write_u32_const(&mut self, name: &str, value: u32) {
        self.write(None, &format!("const {name} = {value}u;\n\n"));
    }

    /// Returns true on the first call for `name`. The caller must then write the declaration.
    pub fn declare(&mut self, name: &str) -> bool {
        self.declared_names.insert(name.into())
    }

    /// Returns the WGSL identifier of `node`, which is assigned on first use.
    pub fn name_node(&mut self, node: NodeIndex) -> String {
        let kind = &*self.graph.nodes[node].kind.name;
        let name = self.node_names.entry(node).or_insert_with(|| {
            let count = self.node_counts_by_kind.entry(kind).or_default();
            *count += 1;
            format!("{kind}_{count}")
        });
        name.clone()
    }

    /// Adds a member to the `values` uniform, and returns an expression of the WGSL type `ty` that reads it. Each member
    /// is a whole vector, because `@align` is lost in the translation to GLSL.
    pub fn add_value(&mut self, name: &str, ty: &str, bits: [u32; 4]) -> String {
        let (member_type, swizzle) = match ty {
            "u32" => ("vec4u", ".x"),
            "f32" => ("vec4f", ".x"),
            "vec2f" => ("vec4f", ".xy"),
            "vec3f" => ("vec4f", ".xyz"),
            vector_type => (vector_type, ""),
        };
        let member = format!("values.{name}");
        if self.declare(&member) {
            self.value_members.push(format!("    {name}: {member_type},\n"));
            self.values.push(bits);
        }
        member + swizzle
    }

    /// Adds the vectors of `records` as an array to the `values` uniform. It has at least one element, because WGSL has no empty arrays.
    pub fn add_value_array(&mut self, name: &str, records: &[impl Record]) {
        let mut vectors: Vec<_> = records.iter().flat_map(Record::as_vectors).copied().collect();
        vectors.resize(vectors.len().max(1), [0; 4]);
        self.value_members.push(format!("    {name}: array<vec4u, {}>,\n", vectors.len()));
        self.values.extend(vectors);
    }

    /// Adds a `u32` uniform value that is named after `node` and `label`, and returns an expression that reads it.
    pub fn add_node_u32(&mut self, node: NodeIndex, label: &str, value: u32) -> String {
        let name = format!("{}_{label}", self.name_node(node));
        self.add_value(&name, "u32", [value, 0, 0, 0])
    }

    /// Adds the random salt of `node` as a uniform value, and returns an expression that reads it.
    pub fn add_node_salt(&mut self, node: NodeIndex) -> String {
        self.add_node_u32(node, "salt", self.graph.compute_salt(node, ""))
    }

    /// Adds the keys of a curve or a gradient, and returns their offset in `values.keys`. The table is padded to the
    /// maximum key count, so that adding a key does not change the code.
    pub fn add_key_table(&mut self, name: String, keys: &[Key]) -> usize {
        *self.key_table_offsets.entry(name).or_insert_with(|| {
            let offset = self.keys.len();
            let header = CurveHeader {
                segment_count: keys.len() as f32 - 1.0,
                first_value: keys[0].value,
                ..CurveHeader::default()
            };
            self.keys.extend(bytemuck::cast_slice::<_, Vec4>(&[header]));
            for pair in keys.windows(2) {
                let (start, Key { time: end, value: end_value, hermite_offsets }) = (pair[0].time, pair[1]);
                let inverse_length = 1.0 / (end - start).max(1e-20);
                let segment =
                    CurveSegment { start, inverse_length, coefficients: hermite_offsets.into(), end_value };
                self.keys.extend(bytemuck::cast_slice::<_, Vec4>(&[segment]));
            }
            self.keys.resize(
                offset
                    + CurveHeader::VECTOR_COUNT as usize
                    + (MAX_KEYS - 1) * CurveSegment::VECTOR_COUNT as usize,
                Vec4::ZERO,
            );
            offset
        })
    }

    /// Declares the variable for an inherited attribute, and returns its name. Its initial value, which applies if there
    /// is no parent, is 1 for multiplicative attributes and 0 for additive ones.
    pub fn declare_inherited(&mut self, inherited: InheritedAttribute) -> String {
        let variable = inherited.variable_name();
        if self.declare(&variable) {
            let is_multiplicative = matches!(
                inherited.attribute,
                Attribute::Color | Attribute::Size | Attribute::Scale | Attribute::Mass
            );
            self.write(
                None,
                &format!("var<private> {variable} = vec4f({}.0);\n\n", u8::from(is_multiplicative)),
            );
        }
        variable
    }

    /// Returns a line that runs `statements` with the clock, the transform and the parameters of the scope of `node`.
    pub fn wrap_in_scope(&mut self, node: NodeIndex, statements: String) -> Line {
        let (instances, node_scope) = (&self.plan.instances, self.graph.nodes[node].scope);
        if node_scope == self.scope {
            return Line::for_node(node, statements);
        }
        let distance = instances.table_distance(self.scope, node_scope).unwrap_or(0);
        let offset = self.add_node_u32(node, "scope", instances.scopes[node_scope].offset);
        Line::for_node(
            node,
            format!(
                "{{ let faisca_saved_scope = faisca_push_scope({distance}u, {offset}); {statements} faisca_pop_scope(faisca_saved_scope); }}"
            ),
        )
    }

    /// Returns true if the module will fail validation because of its size, so that further code can be skipped.
    pub fn exceeds_size_limit(&self) -> bool {
        self.code.len() > MAX_CODE_BYTES
    }

    /// Ends the effect code with the custom attributes and `struct Values`.
    pub fn into_module(mut self) -> GeneratedModule {
        for attribute in &self.graph.custom_attributes {
            self.write(
                None,
                &format!("var<private> {}: {};\n", attribute.name(), attribute.value_type().wgsl_name()),
            );
        }
        self.keys.resize(self.keys.len().max(1), Vec4::ZERO);
        let declaration = format!(
            "struct Values {{\n{}    keys: array<vec4f, {}>,\n}}\n",
            self.value_members.concat(),
            self.keys.len()
        );
        self.write(None, &declaration);
        self.values.extend(self.keys.into_iter().map(cast::<Vec4, [u32; 4]>));
        GeneratedModule { kernel: Kernel { code: self.code.into(), values: self.values }, spans: self.spans }
    }
}

impl GeneratedModule {
    /// Checks the size limits and, unless `is_known_valid`, validates the linked module. An error is located at the node
    /// that produced the offending code.
    pub fn validate(
        &self,
        graph: &Graph<'_>,
        kind: KernelKind,
        is_known_valid: bool,
    ) -> Result<(), Box<Diagnostic>> {
        let create_error = |node: Option<NodeIndex>, error: DiagnosticKind| match node {
            Some(node) => graph.error_at_node(node, error),
            None => Diagnostic::error(Location::Whole, error),
        };
        Limit::ShaderValues
            .check(self.kernel.values.len(), MAX_VALUES)
            .and(Limit::ShaderBytes.check(self.kernel.code.len(), MAX_CODE_BYTES))
            .map_err(|error| {
                create_error(self.spans.iter().rev().find_map(|span| span.node), error.into())
            })?;
        if !is_known_valid {
            ValidatedModule::new(&linker::link(kind, &self.kernel.code)).map_err(|error| {
                let find_node = |&offset: &usize| {
                    self.spans[self.spans.partition_point(|span| span.offset <= offset) - 1].node
                };
                create_error(
                    error.offsets.iter().find_map(find_node),
                    DiagnosticKind::InvalidShader { message: error.message },
                )
            })?;
        }
        Ok(())
    }
}
