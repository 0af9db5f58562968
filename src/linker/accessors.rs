//! Generates the WGSL that reads and writes the records of an untyped buffer.
//!
//! For `struct ScopeState in Instances`, with a member `clock`, it generates:
//!
//! | Declaration | Meaning |
//! |---|---|
//! | `SCOPE_STATE_LENGTH` | Its size, in elements of the buffer |
//! | `SCOPE_STATE_CLOCK` | The member's offset, if that is a whole number of elements |
//! | `load_scope_state(offset)`, `load_scope_state_clock(offset)` | Read the record at `offset`, or its member |
//! | `store_scope_state(offset, value)`, `store_scope_state_clock(offset, value)` | Write them, if the binding is writable |
//!
//! An atomic buffer gets only the constants. The functions of a binding named `read_only_…` start with
//! `load_read_only_`. A record in `values` gets `unpack_…(v0, v1, …)`, which takes its vectors.

use crate::program::abi::bindings::{Binding, BindingKind, Resource};
use crate::program::abi::reflection::{Member, StructLayout};
use crate::program::abi::{API_DECLARATIONS, PRIVATE_DECLARATIONS};

const COMPONENTS: &str = "xyzw";

/// Returns the layout of every struct of the ABI.
pub fn list_layouts() -> impl Iterator<Item = &'static StructLayout> {
    PRIVATE_DECLARATIONS.iter().chain([&API_DECLARATIONS]).flat_map(|declarations| declarations.structs)
}

/// Returns the members of `layout` that exist in WGSL.
pub fn list_members(layout: &StructLayout) -> impl Iterator<Item = &'static Member> + use<> {
    layout.members.iter().filter(|member| !member.name.starts_with("_padding"))
}

/// A scalar or a vector within a record.
struct Field {
    /// The expression that selects it from `value`.
    path: String,
    type_name: &'static str,
    /// In words from the start of the record.
    offset: usize,
    word_count: usize,
}

impl Field {
    fn is_float(&self) -> bool {
        self.type_name == "f32" || self.type_name.ends_with('f')
    }

    /// Returns the swizzle that selects it from its vector.
    fn get_swizzle(&self) -> String {
        match self.word_count {
            4 => String::new(),
            count => format!(".{}", &COMPONENTS[self.offset % 4..][..count]),
        }
    }

    /// Returns an expression for its bits.
    fn encode(&self) -> String {
        match (self.is_float(), self.word_count) {
            (false, _) => self.path.clone(),
            (true, 1) => format!("bitcast<u32>({})", self.path),
            (true, count) => format!("bitcast<vec{count}u>({})", self.path),
        }
    }

    /// Returns an expression for its value, from an expression for its `bits`.
    fn decode(&self, bits: String) -> String {
        if self.is_float() { format!("bitcast<{}>({bits})", self.type_name) } else { bits }
    }
}

/// A record, or one of its members.
enum Value {
    Field(Field),
    Struct(&'static str, Vec<Value>),
}

impl Value {
    /// Returns `None` if the type contains an array or a matrix. `offset` is in words.
    fn new(type_name: &'static str, path: String, offset: usize) -> Option<Self> {
        let word_count = match type_name {
            "u32" | "f32" => 1,
            "vec2u" | "vec2f" => 2,
            "vec3u" | "vec3f" => 3,
            "vec4u" | "vec4f" => 4,
            _ => {
                let members =
                    list_members(list_layouts().find(|layout| layout.name == type_name)?).map(|member| {
                        Self::new(
                            member.type_name,
                            format!("{path}.{}", member.name),
                            offset + member.offset / 4,
                        )
                    });
                return Some(Self::Struct(type_name, members.collect::<Option<_>>()?));
            }
        };
        Some(Self::Field(Field { path, type_name, offset, word_count }))
    }

    fn list_fields(&self) -> Vec<&Field> {
        match self {
            Self::Field(field) => vec![field],
            Self::Struct(_, members) => members.iter().flat_map(Self::list_fields).collect(),
        }
    }

    /// Returns the expression that constructs it. `read_bits` gives an expression for the bits of a field.
    fn construct(&self, read_bits: &dyn Fn(&Field) -> String) -> String {
        match self {
            Self::Field(field) => field.decode(read_bits(field)),
            Self::Struct(name, members) => {
                let arguments: Vec<_> = members.iter().map(|member| member.construct(read_bits)).collect();
                format!("{name}({})", arguments.join(", "))
            }
        }
    }

    /// Returns the expression that constructs it from the variables `v0`, `v1` and so on.
    fn construct_from_vectors(&self) -> String {
        self.construct(&|field| format!("v{}{}", field.offset / 4, field.get_swizzle()))
    }
}

/// An `array<u32>` or an `array<vec4u>`.
struct Buffer {
    name: &'static str,
    has_vectors: bool,
}

impl Buffer {
    fn get_element(&self, index: usize) -> String {
        match index {
            0 => format!("{}[offset]", self.name),
            _ => format!("{}[offset + {index}u]", self.name),
        }
    }

    fn generate_load(&self, value: &Value) -> String {
        let mut body = String::new();
        let result = match value {
            _ if !self.has_vectors => value.construct(&|field| {
                let words: Vec<_> =
                    (0..field.word_count).map(|word| self.get_element(field.offset + word)).collect();
                if let [word] = &words[..] {
                    word.clone()
                } else {
                    format!("vec{}u({})", words.len(), words.join(", "))
                }
            }),
            Value::Field(_) => {
                value.construct(&|field| self.get_element(field.offset / 4) + &field.get_swizzle())
            }
            Value::Struct(..) => {
                for fields in value.list_fields().chunk_by(|a, b| a.offset / 4 == b.offset / 4) {
                    let index = fields[0].offset / 4;
                    body += &format!("    let v{index} = {};\n", self.get_element(index));
                }
                value.construct_from_vectors()
            }
        };
        format!("{body}    return {result};\n")
    }

    /// With `clears_padding`, it writes whole vectors, with 0 where `value` has no field.
    fn generate_store(&self, value: &Value, clears_padding: bool) -> String {
        let mut body = String::new();
        for fields in value.list_fields().chunk_by(|a, b| a.offset / 4 == b.offset / 4) {
            let word_count: usize = fields.iter().map(|field| field.word_count).sum();
            if self.has_vectors && (clears_padding || word_count == 4) {
                let mut arguments = vec![Some("0u".to_owned()); 4];
                for field in fields {
                    arguments[field.offset % 4..][..field.word_count].fill(None);
                    arguments[field.offset % 4] = Some(field.encode());
                }
                let arguments: Vec<_> = arguments.into_iter().flatten().collect();
                body += &format!(
                    "    {} = vec4u({});\n",
                    self.get_element(fields[0].offset / 4),
                    arguments.join(", ")
                );
                continue;
            }
            for field in fields {
                for (component, word) in (field.offset..).take(field.word_count).enumerate() {
                    let destination = match self.has_vectors {
                        true => format!("{}.{}", self.get_element(word / 4), &COMPONENTS[word % 4..][..1]),
                        false => self.get_element(word),
                    };
                    let selector =
                        if field.word_count == 1 { String::new() } else { format!("[{component}]") };
                    body += &format!("    {destination} = {}{selector};\n", field.encode());
                }
            }
        }
        body
    }
}

fn to_snake_case(name: &str) -> String {
    let mut converted = String::new();
    for character in name.chars() {
        converted.extend((character.is_ascii_uppercase() && !converted.is_empty()).then_some('_'));
        converted.push(character.to_ascii_lowercase());
    }
    converted
}

/// `element_size` is in bytes.
fn generate_constants(layout: &StructLayout, element_size: usize) -> String {
    let offsets = list_members(layout).map(|member| (member.name, member.offset));
    [("length", layout.size)]
        .into_iter()
        .chain(offsets.filter(|(_, offset)| offset % element_size == 0))
        .map(|(suffix, bytes)| {
            let name = format!("{}_{suffix}", to_snake_case(layout.name)).to_ascii_uppercase();
            format!("const {name} = {}u;\n", bytes / element_size)
        })
        .collect()
}

fn generate_unpack(layout: &StructLayout) -> Option<String> {
    let parameters: Vec<_> = (0..layout.size / 16).map(|index| format!("v{index}: vec4u")).collect();
    let result = Value::new(layout.name, String::new(), 0)?.construct_from_vectors();
    let (name, parameters) = (to_snake_case(layout.name), parameters.join(", "));
    Some(format!("fn unpack_{name}({parameters}) -> {} {{\n    return {result};\n}}\n", layout.name))
}

fn generate_functions(layout: &StructLayout, buffer: &Buffer, is_writable: bool) -> String {
    let qualifier = if buffer.name.starts_with("read_only_") { "read_only_" } else { "" };
    let record = format!("{qualifier}{}", to_snake_case(layout.name));
    let members = list_members(layout)
        .map(|member| (format!("{record}_{}", member.name), member.type_name, member.offset));
    let mut text = String::new();
    for (name, type_name, offset) in members.chain([(record.clone(), layout.name, 0)]) {
        let Some(value) = Value::new(type_name, "value".into(), offset / 4) else { continue };
        text +=
            &format!("fn load_{name}(offset: u32) -> {type_name} {{\n{}}}\n", buffer.generate_load(&value));
        if is_writable {
            let body = buffer.generate_store(&value, name == record);
            text += &format!("fn store_{name}(offset: u32, value: {type_name}) {{\n{body}}}\n");
        }
    }
    text
}

/// Generates the constants and the functions of those `layouts` that are stored in `binding`.
pub fn generate_accessors(binding: Binding, layouts: impl Iterator<Item = &'static StructLayout>) -> String {
    let mut text = String::new();
    for layout in layouts.filter(|layout| layout.buffer == Some(binding.resource)) {
        match binding.kind {
            BindingKind::ReadOnly(element) | BindingKind::ReadWrite(element) => {
                let buffer = Buffer { name: binding.name, has_vectors: element == "vec4u" };
                text += &generate_constants(layout, if buffer.has_vectors { 16 } else { 4 });
                if !element.starts_with("atomic") {
                    text +=
                        &generate_functions(layout, &buffer, binding.kind == BindingKind::ReadWrite(element));
                }
            }
            _ if binding.resource == Resource::Values => {
                text += &generate_constants(layout, 16);
                text.extend(generate_unpack(layout));
            }
            _ => {}
        }
    }
    text
}

/// Generates the constants and the `load_…` function of those `layouts` that are stored in `values.keys`.
pub fn generate_key_accessors(layouts: &[StructLayout]) -> String {
    let mut text = String::new();
    for layout in layouts.iter().filter(|layout| layout.buffer == Some(Resource::Values)) {
        let name = to_snake_case(layout.name);
        let vectors =
            (0..layout.size / 16).map(|index| format!("bitcast<vec4u>(values.keys[offset + {index}u])"));
        text += &generate_constants(layout, 16);
        text.extend(generate_unpack(layout));
        text += &format!(
            "fn load_{name}(offset: u32) -> {} {{\n    return unpack_{name}({});\n}}\n",
            layout.name,
            vectors.collect::<Vec<_>>().join(", ")
        );
    }
    text
}
