//! Validates WGSL with naga, and analyzes the attribute access of its functions.

use std::collections::BTreeSet;

use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, GlobalVariable, Handle, Module, ScalarKind, Statement, TypeInner};

use super::attribute::{Attribute, InheritedAttribute};
use crate::document::types::ValueType;
use crate::program::SpatialQueries;

/// A module that is valid without optional capabilities.
pub struct ValidatedModule {
    pub module: Module,
    pub info: ModuleInfo,
}

/// A WGSL parse or validation error. `offsets` are the byte offsets of its spans, most specific first.
pub struct ShaderError {
    pub offsets: Vec<usize>,
    pub message: String,
}

/// The particle data that a function reads and writes.
#[derive(Clone, Debug, Default)]
pub struct AttributeAccess {
    pub reads: BTreeSet<Attribute>,
    pub writes: BTreeSet<Attribute>,
    /// The parent attributes that it reads.
    pub inherits: BTreeSet<InheritedAttribute>,
    /// Whether it reads `origin`, which is valid only at birth.
    pub reads_origin: bool,
    pub spatial_queries: SpatialQueries,
}

impl AttributeAccess {
    pub fn merge(&mut self, other: &AttributeAccess) {
        self.merge_reads(other);
        self.writes.extend(&other.writes);
    }

    pub fn merge_reads(&mut self, other: &AttributeAccess) {
        self.reads.extend(&other.reads);
        self.inherits.extend(&other.inherits);
        self.reads_origin |= other.reads_origin;
        self.spatial_queries.include(other.spatial_queries);
    }
}

pub fn to_value_type(ty: &TypeInner) -> Option<ValueType> {
    match *ty {
        TypeInner::Scalar(scalar) if scalar.kind == ScalarKind::Bool => Some(ValueType::Bool),
        TypeInner::Scalar(scalar) if scalar.kind == ScalarKind::Float => Some(ValueType::Float),
        TypeInner::Vector { size, scalar } if scalar.kind == ScalarKind::Float => {
            Some([ValueType::Vec2, ValueType::Vec3, ValueType::Color][size as usize - 2])
        }
        _ => None,
    }
}

impl ValidatedModule {
    pub fn new(source: &str) -> Result<Self, ShaderError> {
        use naga::front::wgsl::{Frontend, Options};
        let span_start = |span: naga::Span| Some(span.to_range()?.start);
        let module = Frontend::new_with_options(Options { parse_doc_comments: true, ..Options::new() })
            .parse(source)
            .map_err(|error| ShaderError {
                offsets: error.labels().filter_map(|label| span_start(label.0)).collect(),
                message: error.message().into(),
            })?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::default())
            .validate(&module)
            .map_err(|error| {
                let causes =
                    std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |error| {
                        error.source()
                    });
                let mut offsets: Vec<_> = error.spans().filter_map(|label| span_start(label.0)).collect();
                offsets.reverse();
                ShaderError {
                    offsets,
                    message: causes.map(ToString::to_string).collect::<Vec<_>>().join(": "),
                }
            })?;
        Ok(Self { module, info })
    }

    pub fn find_function(&self, name: &str) -> Option<(Handle<Function>, &Function)> {
        self.module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name))
    }

    /// Returns the attribute access of `function`, including that of its callees.
    pub fn analyze_access(&self, function: Handle<Function>) -> AttributeAccess {
        let mut pointer_arguments = Vec::new();
        self.collect_pointer_arguments(
            function,
            &self.module.functions[function].body,
            &mut BTreeSet::new(),
            &mut pointer_arguments,
        );
        let mut access = AttributeAccess::default();
        for (variable, global) in self.module.global_variables.iter() {
            let usage = self.info[function][variable];
            match global.name.as_deref().filter(|_| !usage.is_empty()) {
                Some("origin") => access.reads_origin = true,
                Some("senses_near") => access.spatial_queries.near = true,
                Some("senses_everyone") => access.spatial_queries.all_pairs = true,
                Some("meets_bodies") => access.spatial_queries.bodies = true,
                _ => {}
            }
            if let (false, Ok(attribute)) =
                (usage.is_empty(), ron::from_str::<Attribute>(global.name.as_deref().unwrap_or_default()))
            {
                access.reads.extend(usage.contains(GlobalUse::READ).then_some(attribute));
                access.writes.extend(
                    (usage.contains(GlobalUse::WRITE) || pointer_arguments.contains(&variable))
                        .then_some(attribute),
                );
            }
        }
        access
    }

    /// Collects the global variables that are passed to a function by pointer. naga reports those as
    /// read-only.
    fn collect_pointer_arguments(
        &self,
        function: Handle<Function>,
        block: &naga::Block,
        visited: &mut BTreeSet<Handle<Function>>,
        pointer_arguments: &mut Vec<Handle<GlobalVariable>>,
    ) {
        for statement in block {
            let nested_blocks = match statement {
                Statement::Call { function: callee, arguments, .. } => {
                    pointer_arguments.extend(arguments.iter().filter_map(|&argument| {
                        match self.module.functions[function].expressions[argument] {
                            Expression::GlobalVariable(variable) => Some(variable),
                            _ => None,
                        }
                    }));
                    if visited.insert(*callee) {
                        self.collect_pointer_arguments(
                            *callee,
                            &self.module.functions[*callee].body,
                            visited,
                            pointer_arguments,
                        );
                    }
                    continue;
                }
                Statement::Block(block) => vec![block],
                Statement::If { accept: a, reject: b, .. }
                | Statement::Loop { body: a, continuing: b, .. } => vec![a, b],
                Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
                _ => continue,
            };
            nested_blocks.into_iter().for_each(|block| {
                self.collect_pointer_arguments(function, block, visited, pointer_arguments)
            });
        }
    }
}
