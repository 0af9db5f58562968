//! Checks that node files can still use every WGSL declaration of the release, as listed in `wgsl_api.txt`.

use faisca::catalog::Catalog;
use faisca::compiler::Compiler;
use faisca::document::Effect;

use super::{parse_list, read_fixture_text};

/// Structs that the runtime fills. Nodes only read them, so they may gain members.
const UNIFORM_STRUCTS: [&str; 5] = ["View", "PointLights", "Observer", "Game", "GameSolid"];

/// Variables that exist only while a node file is validated on its own.
const VALIDATION_ONLY: [&str; 3] = ["senses_near", "senses_everyone", "meets_bodies"];

/// Functions that exist only in the shader that simulates a layer.
const SIMULATION_ONLY: [&str; 14] = [
    "total_force",
    "first_contact",
    "integrate",
    "search_within",
    "search_everyone",
    "next_neighbour",
    "contact_with_bodies",
    "offer_wall",
    "decay_terms",
    "kicked",
    "kick_and_drift",
    "bounce_off",
    "follow_stride",
    "fly",
];

const FORCE_NODE: &str = "//! Probe
//! @role force

struct Probe {
    /// The search radius.
    /// @default Float(1)
    /// @bounds sensing
    radius: f32,
}

fn probe(node: Probe) -> Force {
    search_within(node.radius);
    search_everyone();
    return push(contact_with_bodies(position, velocity, 0.0, 0.0, ANY_BODY).velocity);
}
";

const MATERIAL_NODE: &str = "//! Probe
//! @role material

struct Probe {
    /// The preceding material nodes.
    material: Materials,
}

fn probe(node: Probe) {
    pixel.opacity *= 0.5;
}
";

/// One line of `wgsl_api.txt`.
struct Declaration<'a> {
    keyword: &'a str,
    name: &'a str,
    /// The text after the name.
    definition: &'a str,
}

/// Parses `a: f32, b: ptr<function, f32>` into pairs of a name and a type.
fn parse_typed_names(list: &str) -> Vec<(&str, &str)> {
    let mut depth = 0;
    let items = list.split(|character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    });
    items.filter_map(|item| item.trim().split_once(": ")).collect()
}

impl<'a> Declaration<'a> {
    fn parse(line: &'a str) -> Self {
        let (keyword, rest) = line.split_once(' ').expect(line);
        let (name, definition) = rest.split_at(rest.find([' ', '(', ':']).expect(line));
        Self { keyword, name, definition }
    }

    /// Returns a WGSL function that compiles only if the declaration exists with its released types.
    fn generate_probe(&self) -> String {
        let Self { keyword, name, definition } = *self;
        match (keyword, name) {
            // The array lengths and the other members of `Values` differ between shaders.
            ("struct", "Values") => "fn probe_struct(own: Values) -> vec4f { return own.keys[0]; }".into(),
            (_, "values") => "fn probe_values() -> vec4f { return values.keys[0]; }".into(),
            (_, "data") => "fn probe_data() -> vec4u { return data[0]; }".into(),
            ("fn", _) => {
                let (parameters, result) = definition[1..].split_once(')').expect(definition);
                let arguments: Vec<_> = parse_typed_names(parameters).iter().map(|pair| pair.0).collect();
                let prefix = if result.is_empty() { "" } else { "return " };
                format!("fn probe_{name}{definition} {{ {prefix}{name}({}); }}", arguments.join(", "))
            }
            ("struct", _) => {
                let members = parse_typed_names(definition.trim_matches([' ', '{', '}']));
                let mut body = String::new();
                for (member, member_type) in &members {
                    body += &format!("let probe_{member}: {member_type} = own.{member}; ");
                }
                if !UNIFORM_STRUCTS.contains(&name) {
                    let arguments: Vec<_> = members.iter().map(|pair| format!("probe_{}", pair.0)).collect();
                    body += &format!("let constructed = {name}({}); ", arguments.join(", "));
                }
                format!("fn probe_{name}(own: {name}) {{ {body}}}")
            }
            ("const", _) => format!("fn probe_{name}() {{ var released{definition}; released = {name}; }}"),
            ("var<private>", _) => format!("fn probe_{name}(own{definition}) {{ {name} = own; }}"),
            ("var" | "var<uniform>", _) => {
                format!(
                    "fn probe_take_{name}(own{definition}) {{}} fn probe_{name}() {{ probe_take_{name}({name}); }}"
                )
            }
            _ => panic!("unknown keyword `{keyword}` in the declaration of `{name}`"),
        }
    }
}

/// Returns `node` followed by a probe for every declaration whose name is not in `excluded`.
fn generate_node_file(node: &str, excluded: &[&str]) -> String {
    let list = read_fixture_text("wgsl_api.txt");
    let declarations = parse_list(&list).map(Declaration::parse);
    let included = declarations.filter(|declaration| !excluded.contains(&declaration.name));
    included.fold(node.to_owned(), |source, declaration| source + &declaration.generate_probe() + "\n")
}

/// Compiles a layer with the node file `source`, whose output is connected by `wire`.
fn assert_compiles(source: &str, wire: &str) {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("probe.wgsl"), source).unwrap();
    let preset = format!(
        r#"Effect(
            version: 1,
            nodes: [
                (id: "burst", kind: "burst"),
                (id: "emitter", kind: "emitter"),
                (id: "simulate", kind: "simulate"),
                (id: "sprite", kind: "sprite"),
                (id: "probe", kind: "probe"),
            ],
            wires: [
                ("burst.spawn", "emitter.spawn"),
                ("emitter.particles", "simulate.particles"),
                ("simulate.particles", "sprite.particles"),
                {wire},
            ],
        )"#
    );
    let result = Compiler::default().compile(&Effect::from_ron(&preset).unwrap().0, directory.path());
    assert!(result.program.is_some(), "{:#?}", result.problems);
}

#[test]
fn catalog_accepts_node_file_that_uses_every_released_declaration() {
    let source = generate_node_file(FORCE_NODE, &[]);
    if let Err(error) = Catalog::built_in().add("probe", &source) {
        panic!("{error}\n{:?}", error.line.and_then(|line| source.lines().nth(line - 1)));
    }
}

#[test]
fn force_node_compiles_with_every_released_declaration() {
    assert_compiles(
        &generate_node_file(FORCE_NODE, &VALIDATION_ONLY),
        r#"("probe.force", "simulate.forces")"#,
    );
}

#[test]
fn material_node_compiles_with_every_released_rendering_declaration() {
    let excluded = [&VALIDATION_ONLY[..], &SIMULATION_ONLY].concat();
    assert_compiles(
        &generate_node_file(MATERIAL_NODE, &excluded),
        r#"("probe.material", "sprite.material")"#,
    );
}
