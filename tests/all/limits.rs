//! Input that exceeds a documented limit, or that is malicious.

use faisca::document::{AssetError, DiagnosticKind, Effect, FileError, Limit, LimitExceeded, Node, Value};

use crate::assets::{AssetDirectory, expect_field_error, expect_mesh_error};
use crate::cli::CliHarness;
use crate::compiler::expect_diagnostic;
use crate::support::*;

#[test]
fn node_and_layer_counts_are_limited() {
    let create_scene = |kind, count| {
        let nodes = (0..count).map(|index| Node::new(format!("n{index}").as_str().into(), kind));
        Scene::default().edit_effect(|effect| effect.nodes.extend(nodes))
    };
    for (kind, limit, maximum) in [
        ("gravity", Limit::Nodes, 20_000),
        ("emitter", Limit::Layers, 256),
        ("sprite", Limit::Renderers, 256),
    ] {
        let expected = LimitExceeded { limit, actual: maximum + 1, maximum };
        assert_eq!(expect_diagnostic(&create_scene(kind, maximum + 1)).kind, expected.into());
    }
}

#[test]
fn oversized_files_are_rejected_by_their_declared_size() {
    let files = AssetDirectory::new();
    let preset = tempfile::NamedTempFile::new().unwrap();
    preset.as_file().set_len(17 << 20).unwrap();
    let expected = DiagnosticKind::File(FileError::TooLarge { bytes: 17 << 20, max_mebibytes: 16 });
    assert_eq!(Effect::open(preset.path()).unwrap_err()[0].kind, expected);

    let fan = format!("f{}\n", " 1".repeat(10_000));
    let create_error =
        |limit, actual, maximum| AssetError::LimitExceeded(LimitExceeded { limit, actual, maximum });
    assert_eq!(
        expect_mesh_error(&files.write_file("many.obj", fan.repeat(51))),
        create_error(Limit::Triangles, 51 * 9998, 500_000)
    );
    assert_eq!(
        expect_mesh_error(&files.write_file("wide.obj", fan.replace('\n', " 1"))),
        create_error(Limit::FaceCorners, 10_001, 10_000)
    );
    let gltf = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "data:;base64,AAAA", "byteLength": 3}], "bufferViews": [{"buffer": 0, "byteLength": 3}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4000000000, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}]}"#;
    assert_eq!(
        expect_mesh_error(&files.write_file("many.gltf", gltf)),
        create_error(Limit::Triangles, 4_000_000_000 / 3, 500_000)
    );
    let field = files.write_file("many.fga", "1024,1024,1024, 0,0,0, 1,1,1");
    assert_eq!(expect_field_error(&field), create_error(Limit::FieldVectors, 1 << 30, 4_194_304));
}

#[test]
#[cfg(unix)]
fn device_file_is_rejected() {
    assert_eq!(expect_mesh_error("File(\"/dev/zero\")"), AssetError::File(FileError::NotRegularFile));
}

#[test]
fn capacity_error_names_the_required_and_the_available_count() {
    let mut runtime = create_runtime();
    let effect = runtime.load(Scene::burst(5_000_000, "").compile());
    // The default storage binding limit is 128 MiB, and a particle has 32 bytes.
    assert_contains_all(&runtime.wait(effect).unwrap_err().to_string(), &["\"dots\"", "5000000", "4194304"]);
}

#[test]
fn export_lists_its_sources_and_writes_only_to_the_output_directory() {
    let (shell, files) = (CliHarness::new(), AssetDirectory::new());
    let subsystem =
        Scene::burst(1, "").add_downstream("move", "sprite", &format!("texture: {}", files.write_stripes()));
    shell.write_file("in/my parts/é.RON", subsystem.0.to_ron());
    let root = Scene::default().node("../../escaped", "subsystem", "").edit_effect(|effect| {
        effect.name = "../escaped".into();
        effect.set_value(&"../../escaped".into(), "effect", Some(Value::File("my parts\\é.RON".into())));
    });
    shell.write_file("in/whole.ron", root.0.to_ron());
    shell.write_file("in/unused.wgsl", "// Not a node.".into());
    let export = shell.run_json("export in/whole.ron --unpacked in/out");
    let sources = export["sources"].as_array().unwrap();
    assert_eq!(sources.len(), 2);
    assert_contains_all(&format!("{sources:?}"), &["é.RON", "two stripes.png"]);
    assert_eq!(
        ["", "in"].map(|directory| shell.directory().join(directory).read_dir().unwrap().count()),
        [2, 4]
    );
}
