//! Resolves the effect of a sub-system node, and derives the node's ports from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kind::{Kind, Output};
use super::port::{ExposedPort, Port, PortType};
use super::registry::{Catalog, PresetFile};
use super::role::Role;
use crate::document::types::{ValueType, WireType};
use crate::document::{
    DiagnosticKind, Effect, INNER_EFFECT, MAX_NESTING_DEPTH, Node, Parameter, PortRef, Value, resolve_path,
};

/// The effect that a sub-system node references or embeds.
#[derive(Clone)]
pub struct SubsystemContent {
    pub effect: Arc<Effect>,
    /// The base directory of the effect's file references.
    pub directory: PathBuf,
    /// `None` for an embedded effect.
    pub file: Option<Arc<PresetFile>>,
}

/// Returns the name of the input for `parameter` on a sub-system node of kind `base`. A name that collides
/// with a built-in input gets the prefix `inner_`.
pub fn parameter_port_name(base: &Kind, parameter: &str) -> String {
    let name = parameter.replace('.', "_");
    if base.input(&name).is_some_and(|(_, port)| port.exposed.is_none()) {
        format!("inner_{name}")
    } else {
        name
    }
}

fn create_exposed_port(name: String, ty: PortType, lent: ExposedPort, description: &str) -> Port {
    Port { exposed: Some(lent), description: description.into(), ..Port::new(name, ty) }
}

/// Creates the input for `parameter`, with the unit and the slider range of `target_port`.
fn create_parameter_port(
    base: &Kind,
    index: usize,
    parameter: &Parameter,
    target_port: Option<&Port>,
) -> Option<Port> {
    let ty = match (&parameter.default, ValueType::of(&parameter.default)?) {
        (default, _) if default.has_keys() => return None,
        (_, ty) => PortType::of(ty),
    };
    let range = parameter.range.filter(|(min, max)| min <= max).map(|(min, max)| min..=max);
    let name = parameter_port_name(base, &parameter.name);
    Some(Port {
        default: Some(parameter.default.clone()),
        unit: target_port.map(|port| port.unit.clone()).unwrap_or_default(),
        slider: range.clone().or_else(|| target_port?.slider.clone()),
        limits: range.unwrap_or(f32::NEG_INFINITY..=f32::INFINITY),
        ..create_exposed_port(name, ty, ExposedPort::Parameter(index), "A parameter of the effect inside.")
    })
}

#[derive(Clone, Copy)]
enum PortDirection {
    Input,
    Output,
}

impl Catalog {
    /// Returns the effect of a sub-system node, or `None` for other nodes.
    pub fn subsystem_content(
        &self,
        node: &Node,
        directory: &Path,
    ) -> Option<Result<SubsystemContent, DiagnosticKind>> {
        self.get(&node.kind).filter(|kind| kind.role == Role::Subsystem)?;
        Some(match node.values.get(INNER_EFFECT) {
            Some(Value::Effect(effect)) => {
                Ok(SubsystemContent { effect: effect.clone(), directory: directory.into(), file: None })
            }
            Some(Value::File(name)) if !name.is_empty() => {
                match self.presets.get(&resolve_path(directory, name)) {
                    Some(Ok(file)) => Ok(SubsystemContent {
                        effect: file.effect.clone(),
                        directory: file.path.parent().unwrap_or(directory).into(),
                        file: Some(file.clone()),
                    }),
                    Some(Err(cause)) => {
                        Err(DiagnosticKind::InvalidSubsystemFile { name: name.clone(), cause: cause.clone() })
                    }
                    None => Err(DiagnosticKind::SubsystemFileNotLoaded { name: name.clone() }),
                }
            }
            _ => Err(DiagnosticKind::NoFileSelected),
        })
    }

    /// Returns the kind of `node`, whose file references are relative to `directory`. The kind of a
    /// sub-system node includes the ports that its effect exposes.
    pub fn resolve_kind(&self, node: &Node, directory: &Path) -> Option<Arc<Kind>> {
        let base = &self.get_shared(&node.kind)?;
        let Some(Ok(content)) = self.subsystem_content(node, directory) else { return Some(base.clone()) };
        let mut kind = Kind::clone(base);
        let parameters = content.effect.parameters.iter().enumerate();
        kind.inputs.extend(parameters.filter_map(|(index, parameter)| {
            create_parameter_port(
                base,
                index,
                parameter,
                self.find_port_using_parameter(&content.effect, &parameter.name),
            )
        }));
        for input in &content.effect.inputs {
            let ty = self.resolve_exposed_type(&content, &input.port, PortDirection::Input, 0);
            if let (Some(ty), None) = (ty, kind.input(&input.name)) {
                let description = "A wire that the effect inside exposes.";
                kind.inputs.push(create_exposed_port(
                    input.name.clone(),
                    PortType::Wire(ty),
                    ExposedPort::Wire,
                    description,
                ));
            }
        }
        for output in &content.effect.outputs {
            let ty = self.resolve_exposed_type(&content, &output.port, PortDirection::Output, 0);
            kind.outputs.extend(ty.map(|ty| Output { name: output.name.clone(), ty }));
        }
        Some(kind.into())
    }

    /// Returns the first port that references `parameter`, searching embedded sub-systems too.
    pub fn find_port_using_parameter(&self, effect: &Effect, parameter: &str) -> Option<&Port> {
        effect.nodes.iter().find_map(|node| {
            let (port, _) = node
                .values
                .iter()
                .find(|(_, value)| matches!(value, Value::Param(name) if name == parameter))?;
            match (self.get(&node.kind)?.input(port), node.values.get(INNER_EFFECT)) {
                (None, Some(Value::Effect(content))) => self.find_port_using_parameter(content, port),
                (input, _) => Some(input?.1),
            }
        })
    }

    /// Returns the wire type of an exposed port. It descends only into the sub-systems that expose that port.
    fn resolve_exposed_type(
        &self,
        content: &SubsystemContent,
        port: &PortRef,
        direction: PortDirection,
        depth: usize,
    ) -> Option<WireType> {
        let node = content.effect.node(&port.node).filter(|_| depth < MAX_NESTING_DEPTH)?;
        let kind = self.get(&node.kind)?;
        let direct_type = match direction {
            PortDirection::Input => kind.input(&port.port).and_then(|(_, port)| port.wire_type()),
            PortDirection::Output => kind.find_output(&port.port).map(|(_, output)| output.ty),
        };
        direct_type
            .or_else(|| {
                let content = self.subsystem_content(node, &content.directory)?.ok()?;
                let exposed = if let PortDirection::Input = direction {
                    &content.effect.inputs
                } else {
                    &content.effect.outputs
                };
                self.resolve_exposed_type(
                    &content,
                    &exposed.iter().find(|exposed| exposed.name == port.port)?.port,
                    direction,
                    depth + 1,
                )
            })
            .filter(|ty| ty.can_be_exposed())
    }
}
