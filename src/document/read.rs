//! Parses a preset in two passes. The first parses the structure and leaves each value as a text fragment;
//! the second parses the fragments. Each value thus has a source position, and an error in one does not hide
//! errors in the others.

use std::fmt;
use std::path::Path;

use indexmap::IndexMap;
use ron::error::SpannedError;
use ron::value::RawValue;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::diagnostic::{Diagnostic, DiagnosticKind, Location, Position, SourceMap, UnknownName};
use super::id::NodeId;
use super::model::{
    DEFAULT_STEP_RATE, Effect, Exposed, FORMAT_VERSION, MAX_DURATION, MAX_NESTING_DEPTH, Node, Note, Value,
    Wire,
};

const MAX_STEP_RATE: f32 = 1000.0;

type Fragment<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(rename = "Effect")]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Effect", deny_unknown_fields)]
struct RawEffect<'a> {
    /// Optional in an embedded effect, which inherits the version of its file.
    #[serde(borrow)]
    version: Option<Fragment<'a>>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    description: String,
    step_rate: Option<Fragment<'a>>,
    loop_length: Option<Fragment<'a>>,
    prewarm: Option<Fragment<'a>>,
    #[serde(default)]
    parameters: Vec<Fragment<'a>>,
    nodes: Vec<RawNode<'a>>,
    wires: Vec<(Fragment<'a>, Fragment<'a>)>,
    #[serde(default)]
    inputs: Vec<(String, Fragment<'a>)>,
    #[serde(default)]
    outputs: Vec<(String, Fragment<'a>)>,
    #[serde(default)]
    positions: RawMap<'a>,
    #[serde(default)]
    folded: Vec<NodeId>,
    #[serde(default)]
    frames: Vec<Fragment<'a>>,
    #[serde(default)]
    notes: Vec<Fragment<'a>>,
    camera: Option<Fragment<'a>>,
}

#[derive(Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct RawNode<'a> {
    #[serde(borrow)]
    id: Fragment<'a>,
    kind: Fragment<'a>,
    #[serde(default)]
    values: RawMap<'a>,
    #[serde(default)]
    muted: bool,
}

/// A map that preserves duplicate keys, so that they can be reported.
#[derive(Default)]
struct RawMap<'a>(Vec<(Fragment<'a>, Fragment<'a>)>);

impl<'de: 'a, 'a> Deserialize<'de> for RawMap<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawMap::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for RawMap<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, SpannedError> {
    ron::Options::default()
        .with_recursion_limit(16 * (MAX_NESTING_DEPTH + 4))
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .from_str(text)
}

/// Converts a RON error. `start` is the position in the file of the fragment that failed to parse.
fn convert_syntax_error(error: SpannedError, start: Position) -> Box<Diagnostic> {
    let kind = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            UnknownName::new("field", found, expected.iter().copied()).into()
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            UnknownName::new("value type", found, expected.iter().copied()).into()
        }
        &ron::Error::MissingStructField { field, .. } => DiagnosticKind::MissingField { field },
        ron::Error::ExceededRecursionLimit => DiagnosticKind::RecursionLimit,
        other => DiagnosticKind::Syntax { message: other.to_string() },
    };
    let at = error.span.start;
    let column = if at.line == 1 { start.column + at.col - 1 } else { at.col };
    Diagnostic::error(Location::At(Position { line: start.line + at.line - 1, column }), kind).into()
}

struct Reader<'a> {
    text: &'a str,
    /// The byte offset and the position of the last located fragment. Fragments are mostly visited in order.
    cursor: (usize, Position),
    source_map: SourceMap,
    diagnostics: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn locate(&mut self, fragment: &str) -> Position {
        let offset = fragment.as_ptr().addr() - self.text.as_ptr().addr();
        let (from, mut position) = if offset < self.cursor.0 { (0, Position::START) } else { self.cursor };
        for character in self.text[from..offset].chars() {
            position = match character {
                '\n' => Position { line: position.line + 1, column: 1 },
                _ => Position { column: position.column + 1, ..position },
            };
        }
        self.cursor = (offset, position);
        position
    }

    fn parse<T: DeserializeOwned + PartialEq>(
        &mut self,
        fragment: Fragment<'_>,
        location: Option<Location>,
    ) -> Result<T, Box<Diagnostic>> {
        let text = fragment.trim().get_ron();
        let position = self.locate(text);
        self.source_map.positions.extend(location.map(|location| (location, position)));
        let value: T = parse(text).map_err(|error| convert_syntax_error(error, position))?;
        // NaN would make the document unequal to itself, so that change detection would never settle.
        #[expect(clippy::eq_op)]
        (value == value).then_some(value).ok_or_else(|| self.error_at_cursor(DiagnosticKind::NotANumber))
    }

    fn report<T>(&mut self, result: Result<T, Box<Diagnostic>>) -> Option<T> {
        result.map_err(|diagnostic| self.diagnostics.push(*diagnostic)).ok()
    }

    fn parse_or_report<T: DeserializeOwned + PartialEq>(
        &mut self,
        fragment: Fragment<'_>,
        location: Option<Location>,
    ) -> Option<T> {
        let result = self.parse(fragment, location);
        self.report(result)
    }

    fn error_at_cursor(&self, kind: DiagnosticKind) -> Box<Diagnostic> {
        Diagnostic::error(Location::At(self.cursor.1), kind).into()
    }

    fn report_at_cursor(&mut self, kind: DiagnosticKind) {
        self.diagnostics.push(*self.error_at_cursor(kind));
    }

    fn read_node(&mut self, index: usize, raw: &RawNode<'_>) -> Option<Node> {
        let id: NodeId = self.parse_or_report(raw.id, Some(Location::Node(index)))?;
        let kind = self
            .parse(raw.kind, Some(Location::Kind(index)))
            .map_err(|diagnostic| diagnostic.with_node(&id).into());
        let mut values = IndexMap::new();
        for &(port, value) in &raw.values.0 {
            let Some(port): Option<String> = self.parse_or_report(port, None) else { continue };
            self.source_map.positions.insert(Location::Port(index, port.as_str().into()), self.cursor.1);
            let value = match values.contains_key(&port) {
                true => Err(self
                    .error_at_cursor(DiagnosticKind::DuplicateName { category: "port", name: port.clone() })),
                false if value.trim().get_ron().starts_with("Effect") => {
                    self.read_embedded(value, index, &port)
                }
                false => self.read_value(value, Location::Value(index, port.as_str().into())),
            };
            let value = self.report(value.map_err(|diagnostic| diagnostic.with_port(&id, &port).into()));
            values.extend(value.map(|value| (port, value)));
        }
        Some(Node { id, kind: self.report(kind)?, values, muted: raw.muted })
    }

    fn read_value(&mut self, fragment: Fragment<'_>, location: Location) -> Result<Value, Box<Diagnostic>> {
        self.parse(fragment, Some(location)).map_err(|diagnostic| match fragment.trim().get_ron() {
            number if number.parse::<f32>().is_ok() => {
                self.error_at_cursor(DiagnosticKind::UntypedNumber { literal: number.into() })
            }
            _ => diagnostic,
        })
    }

    fn read_embedded(
        &mut self,
        fragment: Fragment<'_>,
        node: usize,
        port: &str,
    ) -> Result<Value, Box<Diagnostic>> {
        let text = fragment.trim().get_ron();
        let start = self.locate(text);
        self.source_map.positions.insert(Location::Value(node, port.into()), start);
        let raw = parse(text).map_err(|error| convert_syntax_error(error, start))?;
        let outer = std::mem::take(&mut self.source_map);
        self.source_map.positions.insert(Location::Whole, start);
        let effect = self.read_effect(raw);
        let inner = std::mem::replace(&mut self.source_map, outer);
        self.source_map.embedded.insert(node, inner);
        Ok(Value::Effect(effect.into()))
    }

    fn read_exposed(
        &mut self,
        entries: Vec<(String, Fragment<'_>)>,
        location: fn(usize) -> Location,
    ) -> Vec<Exposed> {
        let read = |(index, (name, port))| {
            Some(Exposed { name, port: self.parse_or_report(port, Some(location(index)))? })
        };
        entries.into_iter().enumerate().filter_map(read).collect()
    }

    fn read_step_rate(&mut self, fragment: Fragment<'_>) -> Option<u32> {
        let rate: f32 = self.parse_or_report(fragment, None)?;
        if rate.fract() != 0.0 || !(1.0..=MAX_STEP_RATE).contains(&rate) {
            self.report_at_cursor(DiagnosticKind::InvalidStepRate { actual: rate, maximum: MAX_STEP_RATE });
        }
        Some(rate as u32)
    }

    fn read_duration(&mut self, field: &'static str, fragment: Option<Fragment<'_>>) -> f32 {
        let seconds = fragment.and_then(|fragment| self.parse_or_report(fragment, None)).unwrap_or(0.0);
        if !(0.0..=MAX_DURATION).contains(&seconds) {
            self.report_at_cursor(DiagnosticKind::InvalidDuration {
                field,
                actual: seconds,
                maximum: MAX_DURATION,
            });
        }
        seconds
    }

    fn read_effect(&mut self, raw: RawEffect<'_>) -> Effect {
        if let Some(actual) = raw.version.and_then(|fragment| self.parse_or_report::<u32>(fragment, None))
            && actual != FORMAT_VERSION
        {
            self.report_at_cursor(DiagnosticKind::UnsupportedVersion { actual, supported: FORMAT_VERSION });
        }
        let mut effect = Effect { name: raw.name, description: raw.description, ..Effect::default() };
        effect.step_rate =
            raw.step_rate.and_then(|fragment| self.read_step_rate(fragment)).unwrap_or(DEFAULT_STEP_RATE);
        effect.loop_length = self.read_duration("loop_length", raw.loop_length);
        effect.prewarm = self.read_duration("prewarm", raw.prewarm);
        for (index, fragment) in raw.parameters.into_iter().enumerate() {
            effect.parameters.extend(self.parse_or_report(fragment, Some(Location::Parameter(index))));
        }
        for (index, node) in raw.nodes.iter().enumerate() {
            effect.nodes.extend(self.read_node(index, node));
        }
        for (index, (from, to)) in raw.wires.into_iter().enumerate() {
            let from = self.parse_or_report(from, Some(Location::WireFrom(index)));
            let to = self.parse_or_report(to, Some(Location::WireTo(index)));
            effect.wires.extend(from.zip(to).map(|(from, to)| Wire { from, to }));
        }
        effect.inputs = self.read_exposed(raw.inputs, Location::Input);
        effect.outputs = self.read_exposed(raw.outputs, Location::Output);
        for (id, position) in raw.positions.0 {
            let entry = self.parse_or_report(id, None).zip(self.parse_or_report(position, None));
            effect
                .positions
                .extend(entry.filter(|(_, at): &(NodeId, [f32; 2])| at.iter().all(|x| x.is_finite())));
        }
        effect.frames =
            raw.frames.into_iter().filter_map(|fragment| self.parse_or_report(fragment, None)).collect();
        effect.folded = raw.folded;
        for fragment in raw.notes {
            let mut note: Option<Note> = self.parse_or_report(fragment, None);
            note.iter_mut()
                .flat_map(|note| &mut note.position)
                .filter(|x| !x.is_finite())
                .for_each(|x| *x = 0.0);
            effect.notes.extend(note);
        }
        effect.camera =
            raw.camera.and_then(|fragment| self.parse_or_report(fragment, Some(Location::Camera)));
        effect
    }
}

impl Effect {
    /// Parses a preset, and returns it with its source map.
    pub fn from_ron(text: &str) -> Result<(Effect, SourceMap), Vec<Diagnostic>> {
        if text.trim().is_empty() {
            return Err(vec![Diagnostic::error(Location::Whole, DiagnosticKind::EmptyFile)]);
        }
        if let Ok(Version { version }) = parse(text)
            && version > FORMAT_VERSION
        {
            let kind = DiagnosticKind::UnsupportedVersion { actual: version, supported: FORMAT_VERSION };
            return Err(vec![Diagnostic::error(Location::Whole, kind)]);
        }
        let raw: RawEffect<'_> =
            parse(text).map_err(|error| vec![*convert_syntax_error(error, Position::START)])?;
        if raw.version.is_none() {
            return Err(vec![Diagnostic::error(
                Location::Whole,
                DiagnosticKind::MissingField { field: "version" },
            )]);
        }
        let mut reader = Reader {
            text,
            cursor: (0, Position::START),
            source_map: SourceMap::default(),
            diagnostics: Vec::new(),
        };
        let effect = reader.read_effect(raw);
        if reader.diagnostics.is_empty() { Ok((effect, reader.source_map)) } else { Err(reader.diagnostics) }
    }

    /// Reads and parses a preset file.
    pub fn open(path: &Path) -> Result<(Effect, SourceMap), Vec<Diagnostic>> {
        Self::from_ron(
            &crate::text::read(path).map_err(|error| vec![Diagnostic::error(Location::Whole, error)])?,
        )
    }
}
