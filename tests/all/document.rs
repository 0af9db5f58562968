//! Parsing, serialization and editing of presets.

use faisca::catalog::WireType;
use faisca::compiler::Compiler;
use faisca::document::{
    Camera, Diagnostic, DiagnosticKind, Effect, FileError, History, SourceMap, Suggestion, UnknownName, Value,
};
use faisca::source::Source;

use crate::compiler::get_node_and_port;
use crate::support::*;

/// Parses and compiles a preset file that contains `bytes`. Returns each diagnostic with its `line:column`.
fn diagnose_preset(bytes: impl AsRef<[u8]>) -> Vec<(String, Diagnostic)> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("e.ron");
    std::fs::write(&path, bytes).unwrap();
    let (diagnostics, source_map) = match Effect::open(&path) {
        Ok((effect, source_map)) => {
            (Compiler::default().compile(&effect, directory.path()).problems, source_map)
        }
        Err(diagnostics) => (diagnostics, SourceMap::default()),
    };
    diagnostics
        .into_iter()
        .map(|diagnostic| (source_map.find(&diagnostic.location).to_string(), diagnostic))
        .collect()
}

fn create_misspelling(category: &'static str, name: &str, suggestion: &str) -> DiagnosticKind {
    UnknownName { category, name: name.into(), suggestion: Suggestion::Misspelling(suggestion.into()) }.into()
}

#[test]
fn encodings_line_endings_and_comments_do_not_change_a_preset() {
    let expected = Scene::from_ron(FOUNTAIN_PRESET).0;
    let commented = FOUNTAIN_PRESET
        .replace("(id:", "/* ünï */ (id: // why\n")
        .replace("Float(0.4)", "Float(0.4) // bouncy\n")
        + "// end";
    let utf16 =
        [0xfeff].into_iter().chain(FOUNTAIN_PRESET.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants = [
        FOUNTAIN_PRESET.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{FOUNTAIN_PRESET}").into(),
        FOUNTAIN_PRESET.replace("    ", "\t").into(),
        commented.into(),
        FOUNTAIN_PRESET.replace("500.0", "500").replace("(0.0,", "(0,").replace("(1.0,", "(1,").into(),
        utf16,
    ];
    let directory = tempfile::tempdir().unwrap();
    for variant in variants {
        let path = directory.path().join("é f.RON");
        std::fs::write(&path, variant).unwrap();
        assert_eq!(Effect::open(&path).unwrap().0, expected);
    }
}

#[test]
fn diagnostics_have_a_kind_a_position_a_node_and_a_port() {
    use DiagnosticKind::*;
    let (water_size, no_node) = ((Some("water"), Some("size")), (None, None));
    let cases = [
        (
            "\"sphere\"",
            "\"spere\"",
            "9:30",
            (Some("nozzle"), None),
            create_misspelling("kind", "spere", "sphere"),
        ),
        (
            "\"lifetime\"",
            "\"lifetme\"",
            "11:13",
            (Some("water"), Some("lifetme")),
            create_misspelling("port", "lifetme", "lifetime"),
        ),
        (
            "\"additive\"",
            "\"addtive\"",
            "22:56",
            (Some("draw"), Some("blend")),
            create_misspelling("choice", "addtive", "additive"),
        ),
        (
            "Param(\"flow\")",
            "Param(\"flo\")",
            "8:59",
            (Some("flow"), Some("per_second")),
            create_misspelling("parameter", "flo", "flow"),
        ),
        (
            "Float(0.05)",
            "Flaot(0.05)",
            "13:21",
            water_size,
            create_misspelling("value type", "Flaot", "Float"),
        ),
        ("Float(0.05)", "0.05", "13:21", water_size, UntypedNumber { literal: "0.05".into() }),
        (
            "Float(0.05)",
            "Float(1e39)",
            "13:21",
            water_size,
            NumberTooLarge { actual: f32::INFINITY, maximum: faisca::program::ENDLESS },
        ),
        ("Float(0.05)", "Float(NaN)", "13:21", water_size, NotANumber),
        ("Float(0.05)", "Float(-1)", "13:21", water_size, BelowMinimum { actual: -1.0, minimum: 0.0 }),
        (
            "Float(0.05)",
            "Bool(true)",
            "13:21",
            water_size,
            ValueTypeMismatch { expected: "a Float", actual: "Bool" },
        ),
        (
            "\"size\"",
            "\"lifetime\"",
            "13:13",
            (Some("water"), Some("lifetime")),
            DuplicateName { category: "port", name: "lifetime".into() },
        ),
        (
            "name: \"Fountain\"",
            "nme: \"Fountain\"",
            "3:5",
            no_node,
            create_misspelling("field", "nme", "name"),
        ),
        (
            "move.forces",
            "move.force",
            "28:27",
            (Some("move"), Some("force")),
            create_misspelling("input", "force", "forces"),
        ),
        (
            "\"floor.shape",
            "\"flor.shape",
            "29:10",
            (Some("bounce"), Some("shape")),
            create_misspelling("node", "flor", "floor"),
        ),
        (
            "move.forces",
            "move.colliders",
            "28:27",
            (Some("move"), Some("colliders")),
            WireTypeMismatch {
                expected: WireType::Collider,
                actual: WireType::Force,
                source_title: "Gravity".into(),
            },
        ),
        (
            "id: \"floor\"",
            "id: \"gravity\"",
            "16:14",
            (Some("gravity"), None),
            DuplicateName { category: "node id", name: "gravity".into() },
        ),
        (
            "version: 1,",
            "version: 2, novelty: 1,",
            "1:1",
            no_node,
            UnsupportedVersion { actual: 2, supported: 1 },
        ),
    ];
    for (pattern, replacement, expected_position, expected_target, expected_kind) in cases {
        let (position, diagnostic) = diagnose_preset(FOUNTAIN_PRESET.replace(pattern, replacement)).remove(0);
        assert_eq!(
            (&*position, get_node_and_port(&diagnostic), &diagnostic.kind),
            (expected_position, expected_target, &expected_kind)
        );
        assert!(diagnostic.is_error(), "{diagnostic:?}");
    }
    assert_eq!(diagnose_preset(b"Effect(name: \"caf\xe9\")")[0].1.kind, File(FileError::InvalidEncoding));
    assert_eq!(
        diagnose_preset(FOUNTAIN_PRESET.replace("Float(0.05)", &"Random(".repeat(9999)))[0].1.kind,
        RecursionLimit
    );
}

#[test]
fn report_has_one_line_per_diagnostic() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("e.ron");
    std::fs::write(
        &path,
        FOUNTAIN_PRESET.replace("\"sphere\"", "\"spere\"").replace("Float(0.05)", "Float(-1)"),
    )
    .unwrap();
    let report = Source::open(&path).unwrap().compile(&mut Compiler::default()).unwrap_err().to_string();
    let expected = [
        r#"9:30: error: node "nozzle": unknown kind "spere"; did you mean "sphere"?"#,
        r#"13:21: error: node "water", port "size": the value is -1; the minimum is 0"#,
    ];
    assert_eq!(report, expected.map(|line| format!("{}:{line}", path.display())).join("\n"));
}

#[test]
fn corrupt_preset_does_not_panic() {
    let (mut rng, mut compiler) = (fastrand::Rng::with_seed(5), Compiler::default());
    let mut rejected_count = 0;
    for _ in 0..400 {
        let mut text: Vec<_> = FOUNTAIN_PRESET.chars().collect();
        let index = rng.usize(..text.len());
        match rng.u8(..3) {
            0 => text.truncate(index),
            1 => _ = text.remove(index),
            _ => text[index] = rng.choice("()[]{},:\"é-9. /*".chars().collect::<Vec<_>>()).unwrap(),
        }
        let parsed = Effect::from_ron(&String::from_iter(text));
        rejected_count += usize::from(
            !parsed.is_ok_and(|(effect, _)| compiler.compile(&effect, ".".as_ref()).program.is_some()),
        );
    }
    assert!(rejected_count > 200);
}

fn apply_random_edit(effect: &mut Effect, rng: &mut fastrand::Rng) {
    let mut number = || f32::from_bits(rng.u32(..0x7f00_0000)) * if rng.bool() { 1.0 } else { -1.0 };
    let (a, b, c) = (number(), number(), number());
    let text: String =
        (0..6).map(|_| rng.choice(['"', '\\', '\n', 'é', '.', ' ', 'a', '\'', '/']).unwrap()).collect();
    let id = rng.choice(&effect.nodes).map(|node| node.id.clone());
    let values = [
        Value::Vec3(a, b, c),
        Value::random(Value::Float(a), Value::Param(text.clone())),
        Value::Gradient(vec![(a, [b, c, a, b])]),
        Value::Curve(vec![(a, b), (c, a)]),
        Value::File(text.clone()),
    ];
    match (rng.u8(..8), id) {
        (0, Some(id)) => effect.remove_node(&id),
        (1, Some(id)) => _ = effect.positions.insert(id, [a, b]),
        (2 | 3, Some(id)) => effect.set_value(&id, &text, rng.choice(values)),
        (4, _) => _ = effect.add_parameter(&text, Value::Int(rng.i32(..))),
        (5, _) => {
            (effect.name, effect.camera) = (text, Some(Camera { eye: [a, b, c], target: [c, a, b], fov: a }))
        }
        _ => _ = effect.add_node(&text),
    }
}

#[test]
fn random_edits_round_trip_through_serialization_undo_and_redo() {
    let (mut effect, mut rng) = (Scene::from_ron(FOUNTAIN_PRESET).0, fastrand::Rng::with_seed(11));
    let (mut history, first) = (History::new(effect.clone()), effect.to_ron());
    for edit in 0..500 {
        apply_random_edit(&mut effect, &mut rng);
        history.commit(&effect);
        if edit % 50 == 0 {
            let parsed = Effect::from_ron(&effect.to_ron()).unwrap().0;
            assert_eq!((&parsed, parsed.to_ron()), (&effect, effect.to_ron()));
        }
    }
    let last = effect.to_ron();
    (0..500).for_each(|_| history.undo(&mut effect));
    assert_eq!(effect.to_ron(), first);
    (0..500).for_each(|_| history.redo(&mut effect));
    assert_eq!(effect.to_ron(), last);
}

#[test]
fn failed_save_preserves_the_file_and_leaves_no_temporary_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("e.ron");
    std::fs::write(&path, "old").unwrap();
    let result = faisca::document::replace_file(&path, |file| {
        std::io::Write::write_all(file, b"ne")?;
        Err(std::io::Error::other("the disk is full"))
    });
    assert!(result.is_err());
    assert_eq!(
        (std::fs::read_to_string(&path).unwrap(), directory.path().read_dir().unwrap().count()),
        ("old".into(), 1)
    );
}
