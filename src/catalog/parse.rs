//! Parses a node file into a [`Kind`], by reflection with naga.

use std::ops::RangeInclusive;

use naga::{Handle, ScalarKind, TypeInner};
use serde::de::DeserializeOwned;

use super::attribute::PROPERTIES;
use super::kind::{
    EventTiming, Kind, OptionalHook, Outline, Output, PrimitiveKind, RendererVariant, SolverKind,
};
use super::port::{Bound, Port, PortType};
use super::role::Role;
use super::wgsl::{AttributeAccess, ValidatedModule, to_value_type};
use crate::document::types::{ValueType, WireType};
use crate::document::{NodeFileError, NodeFileErrorKind, UnknownName, Value};
use crate::linker::{PRIVATE_PREFIX, library};

const PORT_TAGS: [&str; 20] = [
    "section",
    "default",
    "unit",
    "slider",
    "limits",
    "choices",
    "endless",
    "fixed",
    "sets",
    "bounds",
    "switch",
    "any",
    "angles",
    "code",
    "attribute",
    "inherited",
    "picks",
    "data",
    "prepared",
    "salt",
];

const HEADING_TAGS: [&str; 17] = [
    "role",
    "search",
    "reach",
    "flows",
    "happens",
    "follows",
    "bends",
    "default",
    "shows",
    "fresh",
    "bare",
    "part",
    "tumbles",
    "obstacles",
    "outline",
    "births",
    "lod",
];

type Result<T, E = NodeFileErrorKind> = std::result::Result<T, E>;

fn invalid_argument(tag: &str, argument: &str, reason: impl ToString) -> NodeFileErrorKind {
    NodeFileErrorKind::InvalidTagArgument {
        tag: tag.into(),
        argument: argument.into(),
        reason: reason.to_string(),
    }
}

fn require_function(shader: &ValidatedModule, name: &str) -> Result<Handle<naga::Function>> {
    let (handle, _) =
        shader.find_function(name).ok_or_else(|| NodeFileErrorKind::MissingFunction { name: name.into() })?;
    Ok(handle)
}

/// A parsed doc comment: its prose lines, and its `@tag argument` lines.
struct DocComment<'a> {
    prose: Vec<&'a str>,
    tags: Vec<(&'a str, &'a str)>,
}

impl<'a> DocComment<'a> {
    fn new(lines: impl Iterator<Item = &'a str>, valid_tags: &[&str]) -> Result<Self> {
        let mut docs = Self { prose: Vec::new(), tags: Vec::new() };
        for line in
            lines.map(|line| line.trim_start_matches(['/', '!']).trim()).filter(|line| !line.is_empty())
        {
            match line.strip_prefix('@').map(|line| line.split_once(' ').unwrap_or((line, ""))) {
                Some((tag, _)) if !valid_tags.contains(&tag) => {
                    return Err(UnknownName::new("tag", tag, valid_tags.iter().copied()).into());
                }
                Some(tag) => docs.tags.push(tag),
                None => docs.prose.push(line),
            }
        }
        Ok(docs)
    }

    fn get_argument(&self, tag: &str) -> Option<&'a str> {
        self.tags.iter().find(|(name, _)| *name == tag).map(|(_, argument)| argument.trim())
    }

    fn parse_argument<T: DeserializeOwned>(&self, tag: &str) -> Result<Option<T>> {
        let parse = |text| ron::from_str(text).map_err(|error| invalid_argument(tag, text, error.code));
        self.get_argument(tag).map(parse).transpose()
    }

    /// Parses the argument of `tag` as a minimum and an optional maximum.
    fn parse_range(&self, tag: &str) -> Result<Option<RangeInclusive<f32>>> {
        let Some(text) = self.get_argument(tag) else { return Ok(None) };
        match text.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>().as_deref() {
            Ok(&[min]) => Ok(Some(min..=f32::INFINITY)),
            Ok(&[min, max]) => Ok(Some(min..=max)),
            _ => Err(invalid_argument(tag, text, "expected one or two numbers")),
        }
    }
}

fn parse_port_type(ty: &naga::Type, docs: &DocComment<'_>) -> Option<PortType> {
    let has_tag = |tag| docs.get_argument(tag).is_some();
    let is_u32 = matches!(ty.inner, TypeInner::Scalar(scalar) if scalar.kind == ScalarKind::Uint);
    Some(match (to_value_type(&ty.inner), ty.name.as_deref()) {
        (Some(ValueType::Color), _) if has_tag("any") => PortType::Any,
        (Some(ValueType::Color), _) if has_tag("angles") => PortType::Vec3,
        (Some(ValueType::Color), _) if has_tag("attribute") => {
            PortType::Attribute { sets: docs.get_argument("attribute") == Some("set") }
        }
        (Some(ty), _) if has_tag("code") => PortType::Code(Some(ty).filter(|&ty| ty != ValueType::Color)),
        (Some(ty), _) => PortType::of(ty),
        _ if is_u32 => docs.get_argument("choices").map_or(PortType::Int, |choices| {
            PortType::Choice(choices.split_whitespace().map(Into::into).collect())
        }),
        (_, Some("Curve")) => PortType::Curve,
        (_, Some("Gradient")) => PortType::Gradient,
        (_, Some("Texture")) => PortType::Texture,
        (_, Some("Picture")) => PortType::Picture,
        (_, Some("Mesh")) => PortType::Mesh,
        (_, Some("Model")) => PortType::Model,
        (_, Some("Materials")) => PortType::Wire(WireType::Material),
        (_, Some("Field")) => PortType::Field,
        (_, Some("InnerEffect")) => PortType::Effect,
        (_, Some("EventName")) => PortType::Name,
        (_, Some("Cues")) => PortType::Cues,
        (_, Some("Spawns")) => PortType::Wire(WireType::Spawn),
        (_, Some("Shape")) => PortType::Wire(WireType::Shape),
        (_, Some("Newborn")) => PortType::Wire(WireType::Newborn),
        (_, Some("Live")) => PortType::Wire(WireType::Live),
        (_, Some("Forces")) => PortType::Wire(WireType::Force),
        (_, Some("Colliders")) => PortType::Wire(WireType::Collider),
        _ => return None,
    })
}

fn parse_port(name: &str, ty: &naga::Type, docs: &DocComment<'_>, shared: bool) -> Result<Port> {
    let ty = parse_port_type(ty, docs).ok_or(NodeFileErrorKind::UnsupportedPortType)?;
    let default = match &ty {
        PortType::Wire(_) => None,
        PortType::Choice(choices) => {
            let first = choices
                .first()
                .ok_or_else(|| invalid_argument("choices", "", "expected at least one word"))?;
            Some(Value::Choice(first.clone()))
        }
        PortType::Texture | PortType::Model => {
            docs.parse_argument("default")?.or(Some(Value::Choice(ty.built_ins()[0].into())))
        }
        PortType::Attribute { .. } => {
            docs.parse_argument("default")?.or(Some(Value::Choice(PROPERTIES[0].name.into())))
        }
        PortType::Name => Some(Value::Text(String::new())),
        PortType::Cues => Some(Value::Cues(Vec::new())),
        PortType::Picture | PortType::Mesh | PortType::Field | PortType::Effect => {
            Some(Value::File(String::new()))
        }
        _ => {
            let is_endless = |value: &Value| {
                docs.get_argument("endless").is_some() && *value == Value::Choice("endless".into())
            };
            let default = docs
                .parse_argument("default")?
                .and_then(|value| ty.coerce(&value).or(Some(value).filter(is_endless)));
            Some(default.ok_or(NodeFileErrorKind::MissingDefault { expected: ty.description() })?)
        }
    };
    let minimum = if ty == PortType::Int { 0.0 } else { f32::NEG_INFINITY };
    Ok(Port {
        description: docs.prose.join(" "),
        default,
        unit: docs.get_argument("unit").unwrap_or_default().into(),
        slider: docs.parse_range("slider")?.filter(|range| range.end().is_finite()),
        limits: docs.parse_range("limits")?.unwrap_or(minimum..=f32::INFINITY),
        endless: docs.get_argument("endless").is_some(),
        shared,
        is_euler_angles: ty == PortType::Vec3 && docs.get_argument("angles").is_some(),
        initializes: docs.parse_argument("sets")?,
        bounds: docs.parse_argument("bounds")?,
        fixed: docs.get_argument("fixed").is_some(),
        activation: docs.parse_argument("switch")?,
        selects_variant: docs.get_argument("picks").is_some(),
        is_data: docs.get_argument("data").is_some(),
        ..Port::new(name.into(), ty)
    })
}

/// Appends the members of the struct `ports` to the inputs of `kind`.
fn add_ports(
    kind: &mut Kind,
    shader: &ValidatedModule,
    ports: Handle<naga::Type>,
    shared: bool,
) -> Result<()> {
    let module = &shader.module;
    let TypeInner::Struct { members, .. } = &module.types[ports].inner else {
        return Err(NodeFileErrorKind::MissingPortStruct);
    };
    let comment = |index| module.doc_comments.as_ref()?.struct_members.get(&(ports, index));
    // naga indexes the comments, not the members, so a missing comment would misalign all later ones.
    let comments: Vec<_> = (0..members.len()).map(comment).collect::<Option<_>>().ok_or_else(|| {
        NodeFileErrorKind::MissingPortComment { name: module.types[ports].name.clone().unwrap_or_default() }
    })?;
    let mut section = None;
    for (member, lines) in members.iter().zip(comments) {
        let name = member.name.clone().unwrap_or_default();
        let wrap_error =
            |cause| NodeFileErrorKind::InvalidPort { name: name.clone(), cause: Box::new(cause) };
        let docs = DocComment::new(lines.iter().map(|line| &**line), &PORT_TAGS).map_err(wrap_error)?;
        section = docs.get_argument("section").map(String::from).or(section);
        if kind.input(&name).is_some() {
            return Err(wrap_error(NodeFileErrorKind::SharedPortCollision));
        } else if docs.get_argument("salt").is_some() {
            kind.salt_member = Some(name);
        } else if docs.get_argument("inherited").is_some() {
            kind.inherited_member = Some(name);
        } else if docs.get_argument("prepared").is_some() {
            kind.prepared_member = Some(name);
        } else {
            let port = parse_port(&name, &module.types[member.ty], &docs, shared).map_err(wrap_error)?;
            kind.inputs.push(Port { section: section.clone(), ..port });
        }
    }
    Ok(())
}

fn parse_variants(
    kind: &Kind,
    shader: &ValidatedModule,
    follows: Option<&str>,
) -> Result<Vec<RendererVariant>> {
    let suffixes = kind
        .inputs
        .iter()
        .find(|port| port.selects_variant)
        .map(|port| port.choices().iter().map(|choice| format!("_{choice}")).collect());
    let variant = |suffix: String| {
        let function_name = format!("{}{suffix}", kind.name);
        let handle = require_function(shader, &function_name)?;
        let function = &shader.module.functions[handle];
        let return_type =
            function.result.as_ref().and_then(|result| shader.module.types[result.ty].name.as_deref());
        let primitive = match (kind.role, return_type, follows) {
            (Role::Light, Some("Lamp"), _) => PrimitiveKind::Lamp,
            (Role::Renderer, Some("Billboard"), _) => PrimitiveKind::Billboard,
            (Role::Renderer, Some("Card"), _) => PrimitiveKind::Card,
            (Role::Renderer, Some("Solid"), _) => PrimitiveKind::Solid,
            (Role::Renderer, Some("Droplet"), _) => PrimitiveKind::Droplet,
            (Role::Renderer, Some("Strip"), Some("history")) => PrimitiveKind::Trail,
            (Role::Renderer, Some("Strip"), Some("births")) => PrimitiveKind::Ribbon,
            (Role::Renderer, Some("Strip"), _) => PrimitiveKind::Beam,
            _ => return Err(NodeFileErrorKind::InvalidRendererReturnType { function: function_name }),
        };
        Ok(RendererVariant { suffix, primitive, access: shader.analyze_access(handle) })
    };
    suffixes.unwrap_or(vec![String::new()]).into_iter().map(variant).collect()
}

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with("//!")
}

fn parse_kind(name: &str, source: &str, shader: &ValidatedModule) -> Result<Kind> {
    let docs = DocComment::new(source.lines().filter(|line| is_heading(line)).map(str::trim), &HEADING_TAGS)?;
    let role: Role = docs.parse_argument("role").ok().flatten().ok_or(NodeFileErrorKind::MissingRole)?;
    if !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return Err(NodeFileErrorKind::InvalidName { name: name.into() });
    }
    let (title, description) = docs.prose.split_first().ok_or(NodeFileErrorKind::MissingTitle)?;
    let code = source.lines().filter(|line| !is_heading(line) && !line.trim_start().starts_with("///"));
    let outputs = if role == Role::Prop {
        vec![WireType::Collider, WireType::Live]
    } else {
        Vec::from_iter(role.output())
    };
    let mut kind = Kind {
        name: name.into(),
        title: title.to_string(),
        description: description.join(" "),
        visible_ports: docs
            .get_argument("shows")
            .map(|ports| ports.split_whitespace().map(Into::into).collect()),
        initial_values: Vec::new(),
        overridden_defaults: Vec::new(),
        search_words: docs.get_argument("search").unwrap_or_default().into(),
        role,
        outline: docs
            .get_argument("outline")
            .map(|text| {
                Outline::parse(text).ok_or_else(|| {
                    invalid_argument("outline", text, "expected a shape such as sphere or box")
                })
            })
            .transpose()?,
        emission: docs.parse_argument("births")?,
        controls_lod: docs.get_argument("lod").is_some(),
        inputs: Vec::new(),
        struct_name: String::new(),
        source: code.collect::<Vec<_>>().join("\n").trim().into(),
        outputs: outputs.into_iter().map(|ty| Output { name: ty.output_name().into(), ty }).collect(),
        salt_member: None,
        inherited_member: None,
        prepared_member: None,
        refracts: docs.get_argument("bends").is_some(),
        variants: Vec::new(),
        has_state: false,
        event_timing: docs.parse_argument("happens")?.unwrap_or_default(),
        return_type: None,
        range_rule: None,
        has_flow: docs.get_argument("flows").is_some(),
        access: AttributeAccess::default(),
        solver_kind: if docs.get_argument("tumbles").is_some() {
            SolverKind::Kinematic
        } else {
            SolverKind::Free
        },
        optional_hooks: OptionalHook::ALL
            .into_iter()
            .filter(|hook| shader.find_function(&format!("{name}{}", hook.suffix())).is_some())
            .collect(),
        obstacle_count: docs.parse_argument("obstacles")?.unwrap_or(1),
        is_internal: docs.get_argument("part").is_some(),
    };

    let mut ports = None;
    let is_renderer = matches!(role, Role::Renderer | Role::Light);
    if is_renderer {
        // The function names depend on the `@picks` port, so find the port struct through any of the
        // functions.
        let is_kind_function = |function_name: &str| {
            function_name.strip_prefix(name).is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('_') && source.contains(&format!("fn {function_name}("))
            })
        };
        let kind_functions = shader
            .module
            .functions
            .iter()
            .filter(|(_, function)| function.name.as_deref().is_some_and(is_kind_function));
        let mut first_arguments =
            kind_functions.filter_map(|(_, function)| Some(function.arguments.first()?.ty));
        ports = first_arguments.find(|&ty| matches!(shader.module.types[ty].inner, TypeInner::Struct { .. }));
    }
    for function_name in
        role.function_suffixes().iter().filter(|_| !is_renderer).map(|suffix| format!("{name}{suffix}"))
    {
        let handle = require_function(shader, &function_name)?;
        let function = &shader.module.functions[handle];
        ports = function.arguments.first().map(|argument| argument.ty);
        kind.has_state = role == Role::Event && function.arguments.len() == 2;
        kind.return_type =
            function.result.as_ref().and_then(|result| to_value_type(&shader.module.types[result.ty].inner));
        kind.access.merge(&shader.analyze_access(handle));
        kind.solver_kind = match function
            .result
            .as_ref()
            .and_then(|result| shader.module.types[result.ty].name.as_deref())
        {
            Some("Matter") => SolverKind::Fluid,
            Some("Body") => SolverKind::RigidBody,
            _ => kind.solver_kind,
        };
    }
    let ports = ports.ok_or(NodeFileErrorKind::MissingPortStruct)?;
    kind.struct_name = shader.module.types[ports].name.clone().unwrap_or_default();
    add_ports(&mut kind, shader, ports, false)?;
    for (shared, _) in shader.module.types.iter().filter(|(_, ty)| {
        ty.name.is_some()
            && ty.name.as_deref() == role.shared_port_struct()
            && docs.get_argument("bare").is_none()
    }) {
        add_ports(&mut kind, shader, shared, true)?;
    }

    for &(tag, text) in docs.tags.iter().filter(|tag| ["default", "fresh"].contains(&tag.0)) {
        let (port, value) = text.split_once(' ').unwrap_or_default();
        let assignment =
            kind.inputs.iter_mut().find(|input| input.name == port).zip(ron::from_str(value).ok());
        let (input, value) =
            assignment.ok_or_else(|| invalid_argument(tag, text, "expected a port and a value"))?;
        if tag == "fresh" {
            kind.initial_values.push((port.into(), value));
        } else {
            input.default = Some(value);
            kind.overridden_defaults.push(port.into());
        }
    }
    if is_renderer {
        kind.variants = parse_variants(&kind, shader, docs.get_argument("follows"))?;
    }
    if kind.prepared_member.is_some() {
        let function_name = format!("{name}_particle");
        let handle = require_function(shader, &function_name)?;
        kind.access.merge(&shader.analyze_access(handle));
    }
    if let Some(text) = docs.get_argument("reach") {
        let index = |name| Some(kind.input(name)?.0);
        let reach = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [reach, a, b] => ron::from_str(reach).ok().zip(index(a).zip(index(b))),
            _ => None,
        };
        kind.range_rule = Some(reach.ok_or_else(|| {
            invalid_argument(
                "reach",
                text,
                "expected between, sum, difference, product or deviation, and two ports",
            )
        })?);
    }
    let chain_type = match role {
        Role::Birth | Role::Update | Role::OverLife | Role::Uv | Role::Material => role.output(),
        Role::Renderer | Role::Light => Some(WireType::Live),
        Role::Event if kind.event_timing != EventTiming::Named => Some(WireType::Live),
        _ => None,
    };
    if let Some(expected) = chain_type
        && !kind.inputs.iter().any(|port| port.wire_type() == chain_type)
    {
        return Err(NodeFileErrorKind::MissingChainInput { expected });
    }
    let bounds_births =
        |port: &Port| matches!(port.bounds, Some(Bound::BirthsPerSecond | Bound::BirthsAtOnce));
    if role == Role::Spawn && !kind.inputs.iter().any(bounds_births) {
        return Err(NodeFileErrorKind::MissingSpawnBounds);
    }
    if role.function_suffixes() == [""] && naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&name) {
        return Err(NodeFileErrorKind::WgslBuiltInName { name: name.into() });
    }
    if role == Role::Value && (kind.return_type.is_none() || !kind.access.writes.is_empty()) {
        return Err(NodeFileErrorKind::InvalidValueFunction);
    }
    Ok(kind)
}

/// Parses the `(kind name, source)` pairs in `files`. They are validated together as one module.
pub fn parse_kinds(files: &[(&str, &str)]) -> Result<Vec<Kind>, NodeFileError> {
    let lines =
        files.iter().flat_map(|file| file.1.lines()).map(|line| if is_heading(line) { "" } else { line });
    let code = lines.collect::<Vec<_>>().join("\n");
    let get_line = |offset: usize| code[..offset].matches('\n').count() + 1;
    if let Some((name, offset)) = library::find_reserved_declaration(&code) {
        let kind = NodeFileErrorKind::ReservedPrefix { name: name.into(), prefix: PRIVATE_PREFIX };
        return Err(NodeFileError { line: Some(get_line(offset)), kind });
    }
    let shader = ValidatedModule::new(&library::standalone(&code)).map_err(|error| {
        let offset = error.offsets.into_iter().find(|&offset| offset <= code.len());
        NodeFileError {
            line: offset.map(get_line),
            kind: NodeFileErrorKind::InvalidWgsl { message: error.message },
        }
    })?;
    Ok(files.iter().map(|(name, source)| parse_kind(name, source, &shader)).collect::<Result<_, _>>()?)
}
