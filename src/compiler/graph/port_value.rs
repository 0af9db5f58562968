//! Validates the values of a document against the ports that they are assigned to.

use glam::{Vec2, Vec3, Vec4};

use super::index::{IndexVec, NodeIndex, PortIndex};
use crate::catalog::{Kind, PROPERTIES, Port, PortType, Property, ValueType};
use crate::document::{Cue, Diagnostic, DiagnosticKind, Effect, Limit, Location, UnknownName, Value};
use crate::program::{ENDLESS, Parameter, ParameterValue};

/// The maximum key count of a curve or a gradient.
pub const MAX_KEYS: usize = 64;
const MAX_CUES: usize = 256;

/// A number, vector, colour or boolean: a constant, or the index of a parameter of the scope.
#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    Constant(ParameterValue),
    Parameter(usize),
}

/// A key of a curve or a gradient.
#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub time: f32,
    pub value: Vec4,
    /// The cubic coefficients of the segment that ends at this key. See [`crate::document::CurveKey::hermite_offsets`].
    pub hermite_offsets: [f32; 2],
}

/// The validated value of a port.
#[derive(Clone, PartialEq)]
pub enum PortValue {
    /// The port has no value: it takes only wires, or its value is invalid.
    Unset,
    /// The output of the value node `source`, through the wire at `wire_index` in the document.
    Wired {
        source: NodeIndex,
        wire_index: usize,
    },
    Single(Operand),
    RandomRange(Operand, Operand),
    Choice(usize),
    /// The keys of a `Curve` or `Gradient` port, sorted by time.
    Keys(Vec<Key>),
    /// A curve or a gradient that drives a number or a colour port.
    Animated(Vec<Key>, ValueType),
    Expression(String),
    EventName(String),
    Cues(Vec<(f32, Cue)>),
    /// The effect of a sub-system node, which is stored in the scope tree.
    InnerEffect,
    Attribute(AttributeName),
    SoftDot,
    NoTexture,
    /// The name of a built-in texture or model.
    BuiltInAsset(&'static str),
    File(String),
}

#[derive(Clone, PartialEq)]
pub enum AttributeName {
    BuiltIn(&'static Property),
    Custom(String),
}

impl PortValue {
    /// Returns true if the value is constant over the life of each particle.
    pub fn is_constant(&self) -> bool {
        matches!(
            self,
            Self::Single(Operand::Constant(_))
                | Self::RandomRange(Operand::Constant(_), Operand::Constant(_))
        )
    }

    /// Returns the type of a constant, a parameter or an animated value. Returns `None` for a wire.
    pub fn value_type(&self, parameters: &[Parameter]) -> Option<ValueType> {
        let operand_type = |operand| {
            let value = match operand {
                Operand::Constant(value) => value,
                Operand::Parameter(index) => parameters.get(index)?.default,
            };
            Some(match value {
                ParameterValue::Bool(_) => ValueType::Bool,
                ParameterValue::Float(_) | ParameterValue::Int(_) => ValueType::Float,
                ParameterValue::Vec2(_) => ValueType::Vec2,
                ParameterValue::Vec3(_) => ValueType::Vec3,
                ParameterValue::Color(_) => ValueType::Color,
            })
        };
        match *self {
            Self::Single(operand) => operand_type(operand),
            Self::RandomRange(min, max) => operand_type(min).max(operand_type(max)),
            Self::Animated(_, ty) => Some(ty),
            _ => None,
        }
    }
}

/// Converts a constant. Returns `None` for any other value.
pub fn to_parameter_value(value: &Value) -> Option<ParameterValue> {
    Some(match *value {
        Value::Float(x) => x.into(),
        Value::Int(x) => x.into(),
        Value::Bool(x) => x.into(),
        Value::Vec2(x, y) => Vec2::new(x, y).into(),
        Value::Vec3(x, y, z) => Vec3::new(x, y, z).into(),
        Value::Color(r, g, b, a) => Vec4::new(r, g, b, a).into(),
        _ => return None,
    })
}

fn check_finite(value: &Value) -> Result<(), DiagnosticKind> {
    match value.numbers().into_iter().find(|number| number.is_nan() || number.abs() >= ENDLESS) {
        Some(number) if number.is_nan() => Err(DiagnosticKind::NotANumber),
        Some(actual) => Err(DiagnosticKind::NumberTooLarge { actual, maximum: ENDLESS }),
        None => Ok(()),
    }
}

fn resolve_parameter(parameter: &crate::document::Parameter) -> Result<Parameter, DiagnosticKind> {
    check_finite(&parameter.default)?;
    let default = to_parameter_value(&parameter.default)
        .ok_or(DiagnosticKind::InvalidParameterDefault { actual: parameter.default.tag() })?;
    if let Some((min, max)) = parameter.range {
        let contains_default = parameter.default.numbers().iter().all(|number| (min..=max).contains(number));
        if !(max - min).is_finite() || !contains_default {
            return Err(DiagnosticKind::InvalidParameterRange { min, max });
        }
    }
    Ok(Parameter { name: parameter.name.clone(), default, range: parameter.range })
}

/// Returns the valid parameters of `effect`, and reports the others.
pub fn resolve_parameters(effect: &Effect, diagnostics: &mut Vec<Diagnostic>) -> Vec<Parameter> {
    let mut names = std::collections::HashSet::new();
    let mut parameters = Vec::new();
    for (index, parameter) in effect.parameters.iter().enumerate() {
        let name = &parameter.name;
        let result = if names.insert(name) {
            resolve_parameter(parameter)
                .map_err(|cause| DiagnosticKind::InvalidParameter { name: name.clone(), cause: cause.into() })
        } else {
            Err(DiagnosticKind::DuplicateName { category: "parameter", name: name.clone() })
        };
        match result {
            Ok(parameter) => parameters.push(parameter),
            Err(error) => diagnostics.push(Diagnostic::error(Location::Parameter(index), error)),
        }
    }
    parameters
}

/// Returns the value of each input of `effect.nodes[index]`. A muted node gets its defaults.
pub fn resolve_port_values(
    effect: &Effect,
    index: usize,
    kind: &Kind,
    ports_are_known: bool,
    muted: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> IndexVec<PortIndex, PortValue> {
    let node = &effect.nodes[index];
    for name in node.values.keys().filter(|name| ports_are_known && !muted && kind.input(name).is_none()) {
        let error = match &**name {
            "muted" => DiagnosticKind::MutedAsPort,
            _ => UnknownName::new("port", name, kind.inputs.iter().map(|port| &*port.name)).into(),
        };
        diagnostics.push(
            Diagnostic::error(Location::Port(index, name.as_str().into()), error).with_port(&node.id, name),
        );
    }
    let resolve_port = |port: &Port| {
        let Some(value) = node.values.get(&port.name).filter(|_| !muted).or(port.default.as_ref()) else {
            return PortValue::Unset;
        };
        resolve_value(effect, port, value).unwrap_or_else(|error| {
            diagnostics.push(
                Diagnostic::error(Location::Value(index, port.name.as_str().into()), error)
                    .with_port(&node.id, &port.name),
            );
            PortValue::Unset
        })
    };
    kind.inputs.iter().map(resolve_port).collect()
}

/// Returns the default value of `port`.
pub fn resolve_default(effect: &Effect, port: &Port) -> PortValue {
    port.default
        .as_ref()
        .and_then(|value| resolve_value(effect, port, value).ok())
        .unwrap_or(PortValue::Unset)
}

fn find_choice(port: &Port, choice: &str) -> Result<usize, DiagnosticKind> {
    port.choices()
        .iter()
        .position(|&candidate| candidate == choice)
        .ok_or_else(|| UnknownName::new("choice", choice, port.choices()).into())
}

fn resolve_keys(value: &Value) -> Result<Vec<Key>, DiagnosticKind> {
    let curve = value.curve_keys().unwrap_or_default();
    let all_hermite_offsets =
        [[0.0; 2]].into_iter().chain(curve.windows(2).map(|pair| pair[0].hermite_offsets(&pair[1])));
    let mut keys: Vec<_> = curve
        .iter()
        .zip(all_hermite_offsets)
        .map(|(key, hermite_offsets)| Key { time: key.time, value: Vec4::splat(key.value), hermite_offsets })
        .collect();
    if let Value::Gradient(gradient) = value {
        keys.extend(gradient.iter().map(|&(time, color)| Key {
            time,
            value: color.into(),
            hermite_offsets: [0.0; 2],
        }));
    }
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    if !(1..=MAX_KEYS).contains(&keys.len()) {
        return Err(DiagnosticKind::InvalidKeyCount { actual: keys.len(), maximum: MAX_KEYS });
    }
    Ok(keys)
}

fn resolve_value(effect: &Effect, port: &Port, value: &Value) -> Result<PortValue, DiagnosticKind> {
    check_finite(value)?;
    let find_property = |name: &str| PROPERTIES.iter().find(|property| property.name == name);
    Ok(match (&port.ty, value) {
        (PortType::Wire(ty), _) => return Err(DiagnosticKind::WireRequired { expected: *ty }),
        (_, Value::Random(..) | Value::Curve(_) | Value::Spline(_) | Value::Param(_)) if port.fixed => {
            return Err(DiagnosticKind::ConstantRequired);
        }
        (PortType::Effect, Value::File(_) | Value::Effect(_)) => PortValue::InnerEffect,
        (PortType::Name, Value::Text(name)) => PortValue::EventName(name.trim().into()),
        (PortType::Cues, Value::Cues(cues)) => {
            Limit::Cues.check(cues.len(), MAX_CUES)?;
            if let Some(&(time, _)) = cues.iter().find(|(time, _)| *time < 0.0) {
                return Err(DiagnosticKind::NegativeCueTime { time });
            }
            PortValue::Cues(cues.clone())
        }
        (PortType::Choice(_), Value::Choice(choice)) => PortValue::Choice(find_choice(port, choice)?),
        (PortType::Curve, Value::Curve(_) | Value::Spline(_)) | (PortType::Gradient, Value::Gradient(_)) => {
            PortValue::Keys(resolve_keys(value)?)
        }
        (PortType::Color | PortType::Any, Value::Gradient(_)) => {
            PortValue::Animated(resolve_keys(value)?, ValueType::Color)
        }
        (ty, Value::Curve(_) | Value::Spline(_)) if ty.is_numeric() => {
            PortValue::Animated(resolve_keys(value)?, ValueType::Float)
        }
        (ty, Value::File(path)) if !ty.file_extensions().is_empty() => PortValue::File(path.clone()),
        (ty, Value::Choice(name) | Value::Text(name))
            if !ty.file_extensions().is_empty() && name.contains('.') =>
        {
            return Err(DiagnosticKind::FileTagRequired { name: name.clone() });
        }
        (PortType::Texture | PortType::Model, Value::Choice(choice)) => {
            match port.ty.built_ins()[find_choice(port, choice)?] {
                "soft_dot" => PortValue::SoftDot,
                "none" => PortValue::NoTexture,
                name => PortValue::BuiltInAsset(name),
            }
        }
        (PortType::Code(_), Value::Text(text)) => PortValue::Expression(text.clone()),
        (PortType::Attribute { .. }, Value::Text(name)) if find_property(name).is_none() => {
            PortValue::Attribute(AttributeName::Custom(name.clone()))
        }
        (PortType::Attribute { .. }, Value::Choice(name) | Value::Text(name)) => {
            find_choice(port, name)?;
            find_property(name)
                .map_or(PortValue::Unset, |property| PortValue::Attribute(AttributeName::BuiltIn(property)))
        }
        (_, Value::Choice(choice)) if port.endless => {
            find_choice(port, choice).map(|_| PortValue::Single(Operand::Constant(ENDLESS.into())))?
        }
        (ty, Value::Random(min, max)) if ty.is_numeric() => {
            PortValue::RandomRange(resolve_operand(effect, port, min)?, resolve_operand(effect, port, max)?)
        }
        _ => PortValue::Single(resolve_operand(effect, port, value)?),
    })
}

fn resolve_operand(effect: &Effect, port: &Port, value: &Value) -> Result<Operand, DiagnosticKind> {
    if let Value::Param(name) = value {
        let names = effect.parameters.iter().map(|parameter| &*parameter.name);
        let index = names
            .clone()
            .position(|candidate| candidate == name)
            .ok_or_else(|| UnknownName::new("parameter", name, names))?;
        let default = &effect.parameters[index].default;
        return match port.ty.takes_parameter(default) {
            true => Ok(Operand::Parameter(index)),
            false => Err(DiagnosticKind::ParameterTypeMismatch {
                parameter: name.clone(),
                expected: port.ty.description(),
                actual: default.tag(),
            }),
        };
    }
    let constant =
        port.ty.coerce(value).as_ref().and_then(to_parameter_value).ok_or(
            DiagnosticKind::ValueTypeMismatch { expected: port.ty.description(), actual: value.tag() },
        )?;
    match value.numbers().into_iter().find(|number| !port.limits.contains(number)) {
        Some(actual) if actual < *port.limits.start() => {
            Err(DiagnosticKind::BelowMinimum { actual, minimum: *port.limits.start() })
        }
        Some(actual) => Err(DiagnosticKind::AboveMaximum { actual, maximum: *port.limits.end() }),
        None => Ok(Operand::Constant(constant)),
    }
}
