//! Writing, reading and validating bundles, and the source that they embed.

use std::path::Path;

use faisca::bundle::{self, Corruption, Error, File, SourceError};
use faisca::compiler::Compiler;
use faisca::document::{Effect, Value};
use faisca::preview::{Look, Preview};
use faisca::program::{Expected, Program, ValidationError};
use faisca::runtime::{Cost, Spawn, Status};
use faisca::source::{ExportError, ExtractError, Source, build_bundle, extract_bundle_source};
use serde_json::Value as Json;

use crate::assets::AssetDirectory;
use crate::cli::CliHarness;
use crate::support::*;

const VERSION_1_FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

fn compile_preset(name: &str) -> Program {
    Scene(faisca::presets::effect(name).unwrap()).compile()
}

fn compile_source(source: &Source) -> Program {
    source.compile(&mut Compiler::default()).unwrap().0
}

fn write_bundle(program: &Program) -> Vec<u8> {
    bundle::write(&bundle::files(program)).unwrap()
}

/// Reads the bundle of `files` after applying `edit` to the entry `name`.
fn read_edited(files: &[File], name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Result<Program, Error> {
    let mut files = files.to_vec();
    edit(&mut files.iter_mut().find(|file| file.name == name).unwrap().bytes);
    bundle::read(&bundle::write(&files).unwrap())
}

/// Reads the bundle of `files` with `value` at the JSON `pointer` of its manifest.
fn read_with_manifest_value(files: &[File], pointer: &str, value: Json) -> Result<Program, Error> {
    read_edited(files, "manifest.json", |bytes| {
        let mut manifest: Json = serde_json::from_slice(bytes).unwrap();
        *manifest.pointer_mut(pointer).unwrap() = value;
        *bytes = manifest.to_string().into();
    })
}

#[track_caller]
fn expect_validation_error(result: Result<Program, Error>) -> ValidationError {
    match result {
        Err(Error::Damaged(Corruption::InvalidProgram(error))) => error,
        other => panic!("expected a validation error, got {:?}", other.err()),
    }
}

/// Exports `effect`, and checks that its source has no absolute path and compiles to the same program.
/// Returns the recovered effect and the names of the source files.
#[track_caller]
fn verify_source_round_trip(effect: &Effect, directory: &Path) -> (Effect, Vec<String>) {
    let (bytes, output) = (build_bundle(effect, directory).unwrap().bytes, tempfile::tempdir().unwrap());
    let bundle_path = output.path().join("effect.fxb");
    std::fs::write(&bundle_path, &bytes).unwrap();
    let recovered = extract_bundle_source(&bundle_path, &output.path().join("source")).unwrap();
    let expected = Compiler::default().compile(effect, directory).program.unwrap();
    assert!(compile_source(&recovered) == expected, "{}", effect.name);
    assert!(bundle::read(&bytes).unwrap() == expected, "{}", effect.name);

    let (files, temporary_root) = (bundle::read_source(&bytes).unwrap(), std::env::temp_dir());
    for file in &files {
        let text = String::from_utf8_lossy(&file.bytes);
        assert!(!text.contains(&*temporary_root.to_string_lossy()), "{} has a path", file.name);
    }
    (recovered.effect, files.into_iter().map(|file| file.name).collect())
}

#[test]
fn every_preset_round_trips_through_its_bundle_and_its_source() {
    for name in faisca::presets::names() {
        let (_, names) = verify_source_round_trip(&faisca::presets::effect(name).unwrap(), ".".as_ref());
        assert_eq!(names, ["effect.ron"], "{name}");
    }
}

#[test]
fn campfire_with_its_source_is_under_one_megabyte() {
    let bundle = build_bundle(&faisca::presets::effect("campfire").unwrap(), ".".as_ref()).unwrap();
    assert!(bundle.bytes.len() < 1_000_000, "{} bytes", bundle.bytes.len());
}

#[test]
fn version_1_fixtures_round_trip_through_version_2() {
    for name in ["custom_nodes", "host_events", "instances", "physics", "renderers", "subsystems"] {
        let directory = Path::new(VERSION_1_FIXTURES).join(name);
        let migrated = bundle::read(&std::fs::read(directory.join("effect.fxb")).unwrap()).unwrap();
        assert!(bundle::read(&write_bundle(&migrated)).unwrap() == migrated, "{name}");
        verify_source_round_trip(&Source::open(&directory.join("effect.ron")).unwrap().effect, &directory);
    }
}

#[test]
fn export_is_deterministic_and_independent_of_its_input_files() {
    let (shell, files) = (CliHarness::new(), AssetDirectory::new());
    let guide = include_str!("../../docs/custom-nodes.md");
    let node_file = guide.split("```wgsl\n").nth(1).unwrap().split_once("```").unwrap().0;
    shell.write_file("src/parts/buoyancy.wgsl", node_file.into());
    // The copy in the user's node directory has a lower priority.
    shell.write_file("mine/buoyancy.wgsl", node_file.replace("struct ", "const OVERRIDDEN = 1;\nstruct "));
    let texture = format!("texture: {}", files.write_stripes());
    shell.write_file(
        "src/parts/part.ron",
        Scene::from_ron(FOUNTAIN_PRESET).with_force("buoyancy", "").set("draw", &texture).0.to_ron(),
    );
    let whole = Scene::default().node("part", "subsystem", "effect: File(\"parts/part.ron\")").node(
        "block",
        "prop",
        &format!("mesh: {}", files.write_cube()),
    );
    shell.write_file("src/whole.ron", whole.0.to_ron());

    let read_file = |name: &str| std::fs::read(shell.directory().join(name)).unwrap();
    let play = |effect: &str| {
        shell
            .run_ok(&format!("render {effect} -o out.png --time 1 --size 96x64 --eye 0,3,12 --target 0,3,0"));
        (shell.run_ok(&format!("simulate {effect} --time 1 --particles --json")), read_file("out.png"))
    };
    let expected = play("src/whole.ron");
    assert_contains_all(
        &shell.run_ok("export src/whole.ron -o a.fxb --unpacked open"),
        &["manifest.json", "textures/0.planes", "source/nodes/buoyancy.wgsl", "source/assets/1.obj"],
    );
    shell.run_ok("export src/whole.ron -o b.FXB");
    for directory in ["src", "mine"] {
        std::fs::remove_dir_all(shell.directory().join(directory)).unwrap();
    }
    drop(files);
    assert!(play("a.fxb") == expected);
    assert!(read_file("a.fxb") == read_file("b.FXB"));
    for effect in ["a.fxb", "open/source/effect.ron"] {
        shell.run_ok(&format!("export {effect} -o c.fxb"));
        assert!(read_file("a.fxb") == read_file("c.fxb"), "{effect}");
    }
    let bytes = read_file("a.fxb");
    for file in
        bundle::files_with_source(&bundle::read(&bytes).unwrap(), bundle::read_source(&bytes).unwrap())
    {
        assert!(read_file(&format!("open/{}", file.name)) == file.bytes, "{}", file.name);
    }
    assert_contains_all(&shell.run_failing(2, "export fountain.ron -o fountain.ron"), &[".fxb"]);
}

#[test]
fn export_applies_set_to_the_source_and_can_strip_it() {
    let shell = CliHarness::new();
    let extract = |name: &str| {
        extract_bundle_source(
            &shell.directory().join(name),
            &shell.directory().join(format!("{name}.source")),
        )
    };
    let read_program =
        |name: &str| bundle::read(&std::fs::read(shell.directory().join(name)).unwrap()).unwrap();
    for (effect, output, flow) in [("fountain.ron", "a.fxb", 70.0), ("a.fxb", "b.fxb", 80.0)] {
        shell.run_ok(&format!("export {effect} -o {output} --set flow={flow}"));
        let source = extract(output).unwrap();
        assert_eq!(source.effect.parameters[0].default, Value::Float(flow));
        assert!(compile_source(&source) == read_program(output));
    }

    for arguments in ["b.fxb --strip-source", "fountain.ron --strip-source --set flow=80", "stripped.fxb"] {
        shell.run_ok(&format!("export {arguments} -o stripped.fxb"));
        assert!(matches!(extract("stripped.fxb"), Err(ExtractError::Source(SourceError::Stripped))));
        assert!(read_program("stripped.fxb") == read_program("b.fxb"));
    }
    std::fs::copy(Path::new(VERSION_1_FIXTURES).join("effect.fxb"), shell.directory().join("old.fxb"))
        .unwrap();
    assert!(matches!(extract("old.fxb"), Err(ExtractError::Source(SourceError::Version1))));
    shell.run_ok("export old.fxb -o migrated.fxb");
    assert!(read_program("migrated.fxb") == read_program("old.fxb"));
}

#[test]
fn source_omits_the_assets_and_node_files_of_muted_and_dead_nodes() {
    let (files, directory) = (AssetDirectory::new(), Path::new(VERSION_1_FIXTURES).join("custom_nodes"));
    let muted_layer = Scene::layer("pulse", "", "").add_downstream("move", "sprite", "");
    let scene = Scene::burst(5, "")
        .with_force("metadata", "")
        .with_force("atomics", "")
        .node("ledge", "ledge", "")
        .node("unwired", "mesh_shape", &format!("mesh: {}", files.write_cube()))
        .node("swell", "swell", "")
        .node("sprite", "sprite", "")
        .wire_ports("move.particles", "swell.particles")
        .wire_ports("swell.particles", "sprite.particles")
        .add_downstream("move", "trail", &format!("texture: {}", files.write_stripes()))
        .node("absent", "subsystem", "effect: File(\"../absent.ron\")");
    let mute = |effect: &mut Effect, ids: &[&str]| {
        effect.nodes.iter_mut().for_each(|node| node.muted = ids.contains(&&*node.id.0));
    };
    let muted_layer = muted_layer.edit_effect(|effect| {
        effect.wires[0].from.port = "spawn".into();
        mute(effect, &["spawn"]);
    });
    let scene = scene
        .with_subsystem("inner", &muted_layer, "")
        .edit_effect(|effect| mute(effect, &["atomics", "swell", "trail", "absent"]));

    let (recovered, names) = verify_source_round_trip(&scene.0, &directory);
    assert_eq!(names, ["effect.ron", "nodes/metadata.wgsl"]);
    let get_node = |id: &str| recovered.node(&id.into());
    assert!(get_node("atomics").is_none() && get_node("ledge").is_none());
    assert!(get_node("swell").unwrap().muted);
    for (id, port) in [("unwired", "mesh"), ("trail", "texture"), ("absent", "effect")] {
        assert_eq!(get_node(id).unwrap().values[port], Value::File(String::new()));
    }
}

#[test]
fn source_includes_the_files_that_models_refer_to() {
    let (shell, files) = (CliHarness::new(), AssetDirectory::new());
    let Value::File(image_path) = ron::from_str(&files.write_stripes()).unwrap() else {
        panic!("expected a file")
    };
    shell.write_file(
        "paint.mtl",
        format!("# {image_path}\nnewmtl paint\nmap_Kd {image_path}\nmap_Ks {image_path}\n"),
    );
    shell.write_file(
        "models/quad.obj",
        "mtllib ../paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n".into(),
    );
    let positions = [0f32, 0., 0., 1., 0., 0., 0., 1., 0.].map(f32::to_le_bytes).concat();
    std::fs::write(shell.directory().join("my positions.bin"), positions).unwrap();
    let mut gltf = serde_json::json!({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "scale": [0.1, 0.7, 1.3]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": image_path}, {"uri": format!("{image_path}.unused")}],
        "buffers": [{"uri": "../my%20positions.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
    }).to_string();
    gltf += &" ".repeat(gltf.len().next_multiple_of(4) - gltf.len());
    let [version, total_length, json_length] =
        [2, 20 + gltf.len(), gltf.len()].map(|word| (word as u32).to_le_bytes());
    let glb = [b"glTF", &version[..], &total_length, &json_length, b"JSON", gltf.as_bytes()].concat();
    std::fs::write(shell.directory().join("models/quad.glb"), glb).unwrap();
    shell.write_file("models/quad.gltf", gltf);

    let scene = ["obj", "gltf", "glb"].into_iter().fold(Scene::default(), |scene, extension| {
        scene.node(extension, "prop", &format!("mesh: File(\"models/quad.{extension}\")"))
    });
    let (_, names) = verify_source_round_trip(&scene.0, shell.directory());
    assert_eq!(
        names[1..],
        ["0.png", "1.mtl", "2.obj", "3.bin", "4.gltf", "5.glb"].map(|name| format!("assets/{name}"))
    );
}

#[test]
fn export_embeds_nested_subsystem_files_or_reports_that_they_are_too_deep() {
    let shell = CliHarness::new();
    shell.write_file("0.ron", FOUNTAIN_PRESET.into());
    let create_level =
        |inner: u32| Scene::default().node("inner", "subsystem", &format!("effect: File(\"{inner}.ron\")"));
    (1..16).for_each(|level| shell.write_file(&format!("{level}.ron"), create_level(level - 1).0.to_ron()));
    assert_eq!(verify_source_round_trip(&create_level(7).0, shell.directory()).1, ["effect.ron"]);
    assert!(matches!(
        build_bundle(&create_level(15).0, shell.directory()),
        Err(ExportError::NestedTooDeeply)
    ));
}

#[test]
fn extraction_stays_inside_its_directory_and_replaces_no_file() {
    let (shell, scene) = (CliHarness::new(), Scene::from_ron(FOUNTAIN_PRESET));
    let (bundle_path, directory) = (shell.directory().join("a.fxb"), shell.directory().join("out"));
    let extract = |name: &str, scene: &Scene| {
        let source = vec![File { name: name.into(), bytes: scene.0.to_ron().into() }];
        let files = bundle::files_with_source(&Scene::default().compile(), source);
        std::fs::write(&bundle_path, bundle::write(&files).unwrap()).unwrap();
        extract_bundle_source(&bundle_path, &directory)
    };
    assert!(matches!(
        extract("../effect.ron", &scene),
        Err(ExtractError::Source(SourceError::Bundle(Error::Damaged(Corruption::InvalidSourcePath { .. }))))
    ));
    let external = scene.clone().set("draw", "texture: File(\"../other.png\")");
    assert!(matches!(extract("effect.ron", &external), Err(ExtractError::ExternalReference { .. })));
    assert!(matches!(extract("other.ron", &scene), Err(ExtractError::InvalidPreset { .. })));
    assert!(!directory.exists() && !shell.directory().join("effect.ron").exists());

    for _ in 0..2 {
        assert_eq!(extract("effect.ron", &scene).unwrap().effect, scene.0);
    }
    assert!(matches!(extract("effect.ron", &Scene::default()), Err(ExtractError::Write { .. })));
    assert_eq!(std::fs::read_to_string(directory.join("effect.ron")).unwrap(), scene.0.to_ron());
    assert!(matches!(build_bundle(&external.0, &directory), Err(ExportError::Compile(_))));
}

#[test]
fn corrupt_or_newer_bundle_is_rejected_with_a_typed_error() {
    let program = Scene::from_ron(FOUNTAIN_PRESET).set("draw", "texture: Choice(\"spark\")").compile();
    let (bytes, files) = (write_bundle(&program), bundle::files(&program));
    assert_eq!(bundle::read(FOUNTAIN_PRESET.as_bytes()), Err(Error::NotABundle));
    assert_eq!(bundle::read(&bytes[..bytes.len() / 2]), Err(Error::NotABundle));
    assert_eq!(read_with_manifest_value(&files, "/version", 3.into()), Err(Error::TooNew(3)));
    let missing_entry = Corruption::MissingEntry { entry: "data/0.vectors".into() };
    assert_eq!(read_with_manifest_value(&files, "/data_block_count", 1.into()), Err(missing_entry.into()));
    let partial_element =
        Corruption::PartialElement { entry: "schedule.values".into(), length: 17, element_size: 16 };
    assert_eq!(
        read_edited(&files, "schedule.values", |bytes| bytes.truncate(17)),
        Err(partial_element.into())
    );
    let invalid_texture = Corruption::InvalidTexture { entry: "textures/0.planes".into() };
    assert_eq!(
        read_edited(&files, "textures/0.planes", |bytes| bytes.truncate(99)),
        Err(invalid_texture.into())
    );
    let largest_texture = serde_json::json!({"width": 8192, "height": 8192, "levels": 1, "encoding": "half"});
    assert_eq!(
        read_with_manifest_value(&files, "/textures", vec![largest_texture; 4].into()),
        Err(Error::TooLarge)
    );

    let (mut random, mut rejected_count) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..300 {
        let (mut bytes, index) = (bytes.clone(), random.usize(..bytes.len()));
        bytes[index] ^= 1 << random.u8(..8);
        match bundle::read(&bytes) {
            Ok(actual) => assert!(actual == program, "a bit flip at byte {index} was not detected"),
            Err(_) => rejected_count += 1,
        }
    }
    assert!(rejected_count > 270, "{rejected_count}");
}

#[test]
fn values_shorter_than_their_struct_are_rejected() {
    let program = Scene::from_ron(FOUNTAIN_PRESET).compile();
    let result = read_edited(&bundle::files(&program), "layers/0.step.values", |bytes| bytes.truncate(16));
    let expected = Expected::Integer(program.layers[0].step.values.len() as u64);
    assert_eq!(
        expect_validation_error(result),
        ValidationError { field: "layers[0].step.values.len()".into(), value: "1".into(), expected }
    );
}

#[test]
fn models_without_a_draw_list_are_rejected() {
    let files = bundle::files(&Scene::burst(5, "").add_downstream("move", "mesh", "").compile());
    let result = read_with_manifest_value(&files, "/program/renderers/0/sorting", "every_slot".into());
    assert_eq!(expect_validation_error(result).field, "renderers[0].sorting");
}

/// The JSON values of each enum of the manifest. A mutation replaces one by another of its group.
const ENUM_GROUPS: [&str; 6] = [
    r#"["every_slot", "unsorted", "by_key", "by_strand"]"#,
    r#"["over", "additive", "opaque"]"#,
    r#"["srgb", "linear", "half"]"#,
    r#"["birth", "attachment", "death", "impact", "unknown"]"#,
    r#"["free", "fluid", {"bodies": {"collider_count": 1, "hull": [[0, 0, 0]], "reports_impacts": true}}]"#,
    r#"["cards", "droplets", {"lights": {"max_count": 4}}, {"billboards": {"material_varyings": null}}]"#,
];

/// Appends the pointer of each number and Boolean in `value` to `scalars`, and that of each enum to `enums`,
/// with the values that can replace it.
fn collect_mutations(
    value: &Json,
    pointer: &str,
    scalars: &mut Vec<(String, Json)>,
    enums: &mut Vec<(String, Json)>,
) {
    let children: Vec<(String, &Json)> = match value {
        Json::Array(elements) => {
            elements.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        Json::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Json::Bool(flag) => return enums.push((pointer.into(), (!flag).into())),
        Json::Number(number) => {
            let extreme = if number.is_f64() {
                [1e39, -1.0].map(Json::from)
            } else {
                [65_536, u32::MAX].map(Json::from)
            };
            let replacements = [0, 1, 2, 7, 40].map(Json::from).into_iter().chain(extreme);
            return scalars.extend(replacements.map(|replacement| (pointer.into(), replacement)));
        }
        Json::String(_) | Json::Null => Vec::new(),
    };
    for group in ENUM_GROUPS.map(|group| serde_json::from_str::<Vec<Json>>(group).unwrap()) {
        if group.contains(value) {
            enums.extend(
                group.into_iter().filter(|other| other != value).map(|other| (pointer.into(), other)),
            );
        }
    }
    for (key, child) in children {
        collect_mutations(child, &format!("{pointer}/{key}"), scalars, enums);
    }
}

/// Mutates the numbers, enums, flags and entry lengths of the bundle of `scene`, and plays and draws each
/// mutant that is accepted. A wgpu validation error panics.
fn play_mutated_bundles(scene: &Scene, seed: u64) {
    let (program, mut random, mut runtime) =
        (scene.compile(), fastrand::Rng::with_seed(seed), create_runtime());
    let (files, mut scalars, mut enums) = (bundle::files(&program), Vec::new(), Vec::new());
    collect_mutations(&serde_json::from_slice(&files[0].bytes).unwrap(), "", &mut scalars, &mut enums);
    let mut preview = Preview::new(&GPU, &mut runtime);
    preview.resize([16, 16]).unwrap();
    // The original keeps its pipelines in the cache, for the mutants to share.
    let original = runtime.load(program);
    runtime.wait(original).unwrap();

    let (mut rejected_count, mut played_count) = (0, 0);
    for iteration in 0..180 {
        let result = if iteration % 6 == 0 {
            let file = &files[random.usize(1..files.len())];
            let length =
                file.bytes.len().saturating_add_signed([-9999, -16, -12, -1, 12, 16][random.usize(..6)]);
            println!("{} resized to {length}", file.name);
            read_edited(&files, &file.name, |bytes| bytes.resize(length, 0))
        } else {
            let (pointer, value) = random.choice(if iteration % 6 < 3 { &enums } else { &scalars }).unwrap();
            println!("{pointer} set to {value}");
            read_with_manifest_value(&files, pointer, value.clone())
        };
        let Ok(mutant) = result else {
            rejected_count += 1;
            continue;
        };
        let is_cheap = Cost::of(&mutant).bytes < 1 << 24 && mutant.prewarm_steps < 100;
        let effect = runtime.load(mutant);
        runtime.spawn(effect, Spawn::default());
        if runtime.wait(effect).is_ok() && is_cheap {
            (0..2).for_each(|_| runtime.update(STEP_DURATION));
            preview.render(&runtime, &FRONT_VIEWPOINT, Look::PLAIN);
            preview.capture().unwrap();
            played_count += 1;
        }
        runtime.unload(effect);
    }
    assert!(rejected_count > 30 && played_count > 30, "{rejected_count} rejected, {played_count} played");
}

#[test]
fn mutated_bundle_with_events_and_renderers_is_rejected_or_plays() {
    let scene = crate::seeking::create_mixed_scene()
        .add_downstream("move", "mesh", "")
        .add_downstream("move", "light", "")
        .add_downstream("move", "ribbon", "")
        .add_downstream("move", "sprite", "texture: Choice(\"spark\")");
    play_mutated_bundles(&scene, 9);
}

#[test]
fn mutated_bundle_with_fluid_and_bodies_is_rejected_or_plays() {
    let files = AssetDirectory::new();
    let scene = crate::seeking::create_physics_scene()
        .node("obstacle", "prop", &format!("mesh: {}", files.write_cube()))
        .wire_ports("obstacle.collider", "move.colliders")
        .add_downstream("move", "liquid", "");
    play_mutated_bundles(&scene, 10);
}

#[test]
fn invalid_program_fails_to_load_and_can_be_spawned_safely() {
    let (mut runtime, mut invalid_index, mut invalid_code) =
        (create_runtime(), compile_preset("rain"), compile_preset("rain"));
    invalid_index.layers[0].scope = 99;
    invalid_code.schedule.code = format!("not WGSL\n{}", invalid_code.schedule.code).into();
    assert_eq!(invalid_code.validate(), Ok(()));
    for program in [invalid_index, invalid_code] {
        let effect = runtime.load(program);
        runtime.spawn(effect, Spawn::default());
        assert!(runtime.wait(effect).is_err() && matches!(runtime.status(effect), Status::Failed(_)));
        runtime.update(STEP_DURATION);
    }
}

#[test]
fn two_bundles_share_their_textures_and_pipelines() {
    let bytes = write_bundle(
        &Scene::burst(1, "").add_downstream("move", "sprite", "texture: Choice(\"glow\")").compile(),
    );
    let mut stage = Scene::default().create_render_harness([8, 8]);
    let runtime = &mut stage.playback.runtime;
    let object_counts = [(); 2].map(|()| {
        let effect = runtime.load(bundle::read(&bytes).unwrap());
        runtime.wait(effect).map(|()| runtime.objects_made())
    });
    assert_eq!(object_counts[0], object_counts[1]);
}

#[test]
fn check_enforces_budgets_and_estimates_memory_accurately() {
    let shell = CliHarness::new();
    let report = &shell.run_json("check fountain.ron")[0];
    // 500 per second, for up to 2.5 s.
    assert!((1250..1300).contains(&report["particles"].as_u64().unwrap()) && report["draws"] == 1);
    shell.run_ok("check fountain.ron --max-particles 1300 --max-memory 1 --max-draws 1");
    for (option, quantity) in
        [("--max-particles 1000", "particles"), ("--max-memory 0.01", "MB"), ("--max-draws 0", "1 draws")]
    {
        assert_contains_all(
            &shell.run_failing(1, &format!("check fountain.ron {option}")),
            &["fountain.ron", quantity, option.split(' ').next().unwrap()],
        );
    }

    for scene in [
        Scene::from_ron(FOUNTAIN_PRESET)
            .set("flow", "per_second: Float(9000)")
            .set("draw", "blend: Choice(\"alpha\")"),
        Scene::fluid_block("", ""),
    ] {
        let playback = scene.simulate_to(0.05);
        assert_near(
            Cost::of(&scene.compile()).bytes as f32 / playback.runtime.gpu_bytes(playback.effect) as f32,
            1.0,
            0.15,
        );
    }
}
