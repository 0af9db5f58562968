//! Serializes a preset with one item per line, in document order, to keep diffs small.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::file::replace_file;
use super::model::{DEFAULT_STEP_RATE, Effect, Exposed, FORMAT_VERSION, Node, Value};

fn serialize_inline(value: &impl Serialize) -> String {
    let config = ron::ser::PrettyConfig::new().compact_arrays(true).compact_structs(true);
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, config).expect("a document holds only plain data")
}

fn format_block(open: &str, lines: impl Iterator<Item = String>, close: &str) -> String {
    let body: String = lines.map(|line| format!("    {},\n", line.replace('\n', "\n    "))).collect();
    if body.is_empty() { format!("{open}{close}") } else { format!("{open}\n{body}{close}") }
}

fn format_node(node: &Node) -> String {
    let muted = if node.muted { ", muted: true" } else { "" };
    let head = format!("(id: {}, kind: {}{muted}", serialize_inline(&node.id), serialize_inline(&node.kind));
    let values =
        node.values.iter().map(|(port, value)| format!("{}: {}", serialize_inline(port), value.to_ron()));
    match node.values.len() {
        0 => head + ")",
        1 => format!("{head}, values: {{{}}})", values.collect::<String>()),
        _ => format_block(&format!("{head}, values: {{"), values, "})"),
    }
}

impl Value {
    /// Serializes the value in preset syntax.
    pub fn to_ron(&self) -> String {
        match self {
            Self::Effect(effect) => format_block("Effect(", effect.format_fields(), ")"),
            Self::Cues(cues) => format_block("Cues([", cues.iter().map(serialize_inline), "])"),
            other => serialize_inline(other),
        }
    }
}

impl Effect {
    /// Serializes the effect as a preset.
    pub fn to_ron(&self) -> String {
        format_block(
            "Effect(",
            [format!("version: {FORMAT_VERSION}")].into_iter().chain(self.format_fields()),
            ")\n",
        )
    }

    fn format_fields(&self) -> impl Iterator<Item = String> {
        let format_exposed = |open, ports: &[Exposed]| {
            (!ports.is_empty()).then(|| {
                format_block(
                    open,
                    ports.iter().map(|exposed| serialize_inline(&(&exposed.name, &exposed.port))),
                    "]",
                )
            })
        };
        let wires = self.wires.iter().map(|wire| serialize_inline(&(&wire.from, &wire.to)));
        let positions = self
            .positions
            .iter()
            .map(|(id, at)| format!("{}: {}", serialize_inline(id), serialize_inline(at)));
        let fields = [
            (!self.name.is_empty()).then(|| format!("name: {}", serialize_inline(&self.name))),
            (!self.description.is_empty())
                .then(|| format!("description: {}", serialize_inline(&self.description))),
            (self.step_rate != DEFAULT_STEP_RATE).then(|| format!("step_rate: {}", self.step_rate)),
            (self.loop_length != 0.0)
                .then(|| format!("loop_length: {}", serialize_inline(&self.loop_length))),
            (self.prewarm != 0.0).then(|| format!("prewarm: {}", serialize_inline(&self.prewarm))),
            (!self.parameters.is_empty())
                .then(|| format_block("parameters: [", self.parameters.iter().map(serialize_inline), "]")),
            Some(format_block("nodes: [", self.nodes.iter().map(format_node), "]")),
            Some(format_block("wires: [", wires, "]")),
            format_exposed("inputs: [", &self.inputs),
            format_exposed("outputs: [", &self.outputs),
            (!self.positions.is_empty()).then(|| format_block("positions: {", positions, "}")),
            (!self.folded.is_empty())
                .then(|| format_block("folded: [", self.folded.iter().map(serialize_inline), "]")),
            (!self.frames.is_empty())
                .then(|| format_block("frames: [", self.frames.iter().map(serialize_inline), "]")),
            (!self.notes.is_empty())
                .then(|| format_block("notes: [", self.notes.iter().map(serialize_inline), "]")),
            self.camera.map(|camera| format!("camera: {}", serialize_inline(&camera))),
        ];
        fields.into_iter().flatten()
    }

    /// Saves the preset atomically: `path` has either its previous contents or the complete new ones.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        replace_file(path, |file| file.write_all(self.to_ron().as_bytes()))
    }
}
