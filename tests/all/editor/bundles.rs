//! Opens the source of bundles, saves it as presets, and exports bundles with source.

use std::path::{Path, PathBuf};

use faisca::compiler::Compiler;
use faisca::program::Program;
use faisca::source::build_bundle;

use super::*;

const LIFT_NODE: &str = "//! Lift\n//! @role force\nstruct Lift {\n/// @default Float(0)\nup: f32 }\nfn lift(node: Lift) -> Force { return push(UP * node.up); }";

/// A directory that holds only `torch.fxb`, an effect with a custom node and a texture file.
struct BundleFixture {
    directory: TempDir,
    path: PathBuf,
    bytes: Vec<u8>,
    program: Program,
}

impl BundleFixture {
    fn new() -> Self {
        let (inputs, directory) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::fs::write(inputs.path().join("lift.wgsl"), LIFT_NODE).unwrap();
        write_blue_texture(&inputs.path().join("blue.png"));
        let scene = square_scene("").with_force("lift", "").set("sprite", "texture: File(\"blue.png\")");
        let (path, bytes) =
            (directory.path().join("torch.fxb"), build_bundle(&scene.0, inputs.path()).unwrap().bytes);
        std::fs::write(&path, &bytes).unwrap();
        Self { directory, path, program: faisca::bundle::read(&bytes).unwrap(), bytes }
    }

    fn join(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn open_editor(&self) -> EditorHarness {
        let home = Arc::new(tempfile::tempdir().unwrap());
        EditorHarness::with_home(Document::find(&self.path, home.path()).unwrap(), home)
    }
}

fn write_blue_texture(path: &Path) {
    image::RgbaImage::from_pixel(2, 2, [0, 0, 255, 255].into()).save(path).unwrap();
}

fn compile_preset(path: &Path) -> Program {
    Source::open(path).unwrap().compile(&mut Compiler::default()).unwrap().0
}

#[test]
fn opened_bundle_plays_and_saves_as_a_self_contained_preset() {
    let (bundle, mut editor) = (BundleFixture::new(), EditorHarness::new(Source::default()));
    editor.press_shortcut(Key::O);
    editor.submit_text(bundle.path.to_str().unwrap());
    editor.wait_until(|editor| editor.alive_count() == 1);
    assert!(editor.harness.state().diagnostics().is_empty() && editor.count_bright_pixels() > 1000);

    // The save happens with an edit in the history, whose earlier state must also refer to the copied files.
    editor.press_shortcut(Key::L);
    editor.press_shortcut(Key::S);
    editor.click_label("OK");
    std::fs::remove_dir_all(editor.home.path().join("bundles")).unwrap();
    editor.press_shortcut(Key::Z);
    editor.press_shortcut(Key::S);
    editor.wait_until_idle();
    assert!(editor.harness.state().diagnostics().is_empty());
    assert_eq!(editor.input_value("sprite", "texture"), Value::File("torch_assets/0.png".into()));
    assert!(compile_preset(&bundle.join("torch.ron")) == bundle.program);
    assert_eq!(std::fs::read(&bundle.path).unwrap(), bundle.bytes);
}

#[test]
fn saving_replaces_no_bundle_node_file_or_asset() {
    let bundle = BundleFixture::new();
    let mut editor = bundle.open_editor();
    editor.press_shortcut(Key::S);
    editor.submit_text(bundle.path.to_str().unwrap());
    editor.click_label("Replace");
    assert!(editor.shows_text("is the name of a bundle"));
    assert_eq!(std::fs::read(&bundle.path).unwrap(), bundle.bytes);
    editor.press_key(Key::Enter);

    for directory in ["nodes", "torch_assets"] {
        std::fs::create_dir(bundle.join(directory)).unwrap();
    }
    std::fs::write(bundle.join("torch_assets/0.png"), "existing").unwrap();
    for name in ["lift.wgsl", "nodes/lift.wgsl"] {
        std::fs::write(bundle.join(name), "existing").unwrap();
        editor.press_shortcut(Key::S);
        editor.click_label("OK");
        assert!(
            editor.shows_text("differs from the bundle's node file") && !bundle.join("torch.ron").exists()
        );
        assert_eq!(std::fs::read_to_string(bundle.join(name)).unwrap(), "existing");
        std::fs::remove_file(bundle.join(name)).unwrap();
        editor.press_key(Key::Enter);
    }

    editor.press_shortcut(Key::S);
    editor.click_label("OK");
    assert_eq!(editor.input_value("sprite", "texture"), Value::File("torch_assets_2/0.png".into()));
    assert_eq!(std::fs::read_to_string(bundle.join("torch_assets/0.png")).unwrap(), "existing");
    assert!(compile_preset(&bundle.join("torch.ron")) == bundle.program);
}

#[test]
fn edited_bundle_is_recovered_and_copied_to_the_library_with_its_files() {
    let bundle = BundleFixture::new();
    let mut editor = bundle.open_editor();
    editor.press_shortcut(Key::L);
    let (expected, home) = (editor.effect().clone(), editor.home.clone());
    drop(editor);

    let mut restarted = EditorHarness::with_home(Source::default(), home.clone());
    restarted.click_label("Recover");
    assert_eq!(*restarted.effect(), expected);
    restarted.click_label("File");
    restarted.open_tab("Keep a copy in the library");
    let expected_program = Program::clone(restarted.harness.state().timeline().program().unwrap());
    std::fs::remove_dir_all(home.path().join("bundles")).unwrap();
    assert!(compile_preset(&home.path().join("presets/torch.ron")) == expected_program);
}

#[test]
fn bundle_opens_after_its_extracted_files_were_modified() {
    let (bundle, home) = (BundleFixture::new(), tempfile::tempdir().unwrap());
    let list_node_files = || -> Vec<PathBuf> {
        let directories = home.path().join("bundles").read_dir().unwrap();
        let mut paths: Vec<_> =
            directories.map(|entry| entry.unwrap().path().join("nodes/lift.wgsl")).collect();
        paths.sort();
        paths
    };
    for _ in 0..2 {
        Document::open(&bundle.path, home.path()).unwrap();
    }
    assert_eq!(list_node_files().len(), 1);

    std::fs::write(&list_node_files()[0], "modified").unwrap();
    Document::open(&bundle.path, home.path()).unwrap();
    let contents: Vec<_> =
        list_node_files().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert_eq!(contents, ["modified", LIFT_NODE]);
}

#[test]
fn dropped_bundle_opens_or_reports_why_it_cannot() {
    let (bundle, mut editor) = (BundleFixture::new(), EditorHarness::from_scene(square_scene("")));
    let original = editor.effect().clone();
    let stripped = faisca::bundle::write(&faisca::bundle::files(&bundle.program)).unwrap();
    std::fs::write(bundle.join("stripped.fxb"), stripped).unwrap();
    std::fs::write(bundle.join("truncated.fxb"), &bundle.bytes[..100]).unwrap();
    std::fs::write(bundle.join("old.fxb"), include_bytes!("../../fixtures/v1/effect.fxb")).unwrap();
    for (name, reason) in [
        ("old.fxb", "format version 1"),
        ("stripped.fxb", "exported without its source"),
        ("truncated.fxb", "truncated.fxb: error"),
    ] {
        editor.drop_file(&bundle.join(name));
        assert!(editor.shows_text(reason), "{name}");
        assert_eq!(*editor.effect(), original);
        editor.press_key(Key::Enter);
    }

    editor.drop_file(&bundle.path);
    assert!(
        editor.effect().node(&"lift".into()).is_some() && editor.harness.state().diagnostics().is_empty()
    );
}

#[test]
fn export_embeds_the_source_and_resolves_paths_from_the_root_inside_a_subsystem_file() {
    let directory = tempfile::tempdir().unwrap();
    let join = |name: &str| directory.path().join(name);
    std::fs::create_dir(join("parts")).unwrap();
    write_blue_texture(&join("blue.png"));
    square_scene("").0.save(&join("parts/part.ron")).unwrap();
    let root = square_scene("").set("sprite", "texture: File(\"blue.png\")");
    root.node("part", "subsystem", "effect: File(\"parts/part.ron\")").0.save(&join("root.ron")).unwrap();
    let mut editor = EditorHarness::new(Source::open(&join("root.ron")).unwrap());
    editor.press_key(Key::A);
    editor.double_click(editor.locate_in_graph("Node part"));
    assert!(editor.effect().node(&"part".into()).is_none());

    editor.press_shortcut(Key::E);
    editor.submit_text(join("root.fxb").to_str().unwrap());
    faisca::source::extract_bundle_source(&join("root.fxb"), &join("extracted")).unwrap();
    assert!(compile_preset(&join("extracted/effect.ron")) == compile_preset(&join("root.ron")));
}
