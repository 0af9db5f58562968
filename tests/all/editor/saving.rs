use super::*;

#[test]
fn save_as_rebases_paths_and_preserves_unknown_nodes() {
    let directory = tempfile::tempdir().unwrap();
    let (old, new) = (directory.path().join("a.ron"), directory.path().join("deeper/b.ron"));
    std::fs::create_dir(directory.path().join("deeper")).unwrap();
    let scene =
        Scene::burst(1, "glee: Int(3)").add_downstream("move", "sprite", "texture: File(\"dot.png\")");
    let scene = scene.node("part", "subsystem", "effect: File(\"gone.ron\")");
    scene.node("odd", "from_the_future", "x: Int(1)").wire("odd", "move.forces").0.save(&old).unwrap();
    let mut editor = EditorHarness::new(Source::open(&old).unwrap());
    editor.click(editor.locate_in_graph("Node odd"));
    assert_eq!(editor.harness.state().diagnostics().len(), 3);

    editor.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    editor.harness.run_steps(2);
    editor.submit_text(new.to_str().unwrap());
    let (before, after) = (Scene(Effect::open(&old).unwrap().0), Effect::open(&new).unwrap().0);
    let expected =
        before.set("sprite", "texture: File(\"../dot.png\")").set("part", "effect: File(\"../gone.ron\")").0;
    assert_eq!((after.nodes, after.wires), (expected.nodes, expected.wires));
}

#[test]
fn save_confirms_before_overwriting_external_change_or_comment() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("e.ron");
    for (original, changed) in [
        (FOUNTAIN_PRESET.into(), Some(FOUNTAIN_PRESET.replace("Fountain", "Theirs, and longer"))),
        (format!("// Mine\n{FOUNTAIN_PRESET}"), None),
    ] {
        std::fs::write(&path, &original).unwrap();
        let mut editor = EditorHarness::new(Source::open(&path).unwrap());
        editor.press_shortcut(Key::L);
        changed.iter().for_each(|changed| std::fs::write(&path, changed).unwrap());
        editor.press_shortcut(Key::S);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), changed.unwrap_or(original));
        editor.click(editor.find_rect("Replace").center());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), editor.effect().to_ron());
    }
}

fn open_saved_scene(scene: &Scene) -> (TempDir, std::path::PathBuf, EditorHarness) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("e.ron");
    scene.0.save(&path).unwrap();
    let editor = EditorHarness::new(Source::open(&path).unwrap());
    (directory, path, editor)
}

#[test]
fn export_writes_bundle_or_reports_error() {
    let (directory, _, mut editor) = open_saved_scene(&square_scene(""));
    editor.press_shortcut(Key::E);
    editor.submit_text(directory.path().join("out").to_str().unwrap());
    assert!(
        faisca::bundle::read(&std::fs::read(directory.path().join("out.fxb")).unwrap())
            == Ok(square_scene("").compile())
    );

    let (directory, _, mut editor) =
        open_saved_scene(&square_scene("").set("sprite", "texture: File(\"gone.png\")"));
    editor.press_shortcut(Key::E);
    editor.submit_text(directory.path().join("out.fxb").to_str().unwrap());
    assert!(editor.shows_text("Not exported") && !directory.path().join("out.fxb").exists());
}

#[test]
fn save_skips_unchanged_file_and_includes_value_being_typed() {
    let (_folder, path, mut editor) = open_saved_scene(&square_scene(""));
    editor.press_shortcut(Key::S);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), square_scene("").0.to_ron());

    editor.select_node("dots");
    editor.click_label("Value of size");
    editor.harness.event(Event::Text("0.75".into()));
    editor.press_shortcut(Key::S);
    assert_eq!(Effect::open(&path).unwrap().0.nodes, square_scene("size: Float(0.75)").0.nodes);
}

#[test]
fn external_change_reloads_unless_document_is_modified() {
    let (_folder, path, mut editor) = open_saved_scene(&square_scene(""));
    square_scene("size: Float(0.125)").0.save(&path).unwrap();
    editor.wait_until(|editor| editor.input_number("dots", "size") == 0.125);

    editor.select_node("dots");
    editor.set_field("Value of size", "2");
    square_scene("size: Float(3)").0.save(&path).unwrap();
    editor.wait_until(|editor| editor.shows_text("Take theirs"));
    assert_eq!(editor.input_number("dots", "size"), 2.0);
    editor.click_label("Take theirs");
    assert_eq!(editor.input_number("dots", "size"), 3.0);
    editor.press_shortcut(Key::Z);
    assert_eq!(editor.input_number("dots", "size"), 2.0);
}

#[test]
fn recovery_is_offered_after_kill_or_crash_but_not_while_editor_runs() {
    let (_folder, path, mut editor) = open_saved_scene(&square_scene(""));
    editor.press_shortcut(Key::L);
    editor.harness.run_steps(5 * 20);
    assert!(!EditorHarness::with_home(Source::default(), editor.home.clone()).shows_text("Recover"));

    // Simulates a kill by copying the recovery files as they are on disk.
    let killed_home = Arc::new(tempfile::tempdir().unwrap());
    std::fs::create_dir(killed_home.path().join("recovery")).unwrap();
    for file in editor.home.path().join("recovery").read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), killed_home.path().join("recovery").join(file.file_name())).unwrap();
    }
    let killed = editor.effect().clone();
    editor.press_shortcut(Key::L);
    let (crashed, home) = (editor.effect().clone(), editor.home.clone());
    drop(editor);

    for (home, expected, is_outdated) in [(killed_home, killed, false), (home, crashed, true)] {
        let mut restarted = EditorHarness::with_home(Source::default(), home.clone());
        restarted.click_label("Recover");
        restarted.press_shortcut(Key::S);
        if is_outdated {
            restarted.click_label("Replace");
        }
        assert_eq!(Effect::open(&path).unwrap().0, expected);
        assert_eq!(home.path().join("recovery").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn editor_starts_with_corrupt_settings() {
    let home = Arc::new(tempfile::tempdir().unwrap());
    drop(EditorHarness::with_home(Source::default(), home.clone()));
    let (file, valid) = (
        home.path().join("settings.ron"),
        std::fs::read_to_string(home.path().join("settings.ron")).unwrap(),
    );
    for corrupt in
        [&valid[..valid.len() / 2], "\0\u{1}", "(zoom: NaN)", &valid.replace("Pane(Viewport)", "Pane(Graph)")]
    {
        std::fs::write(&file, corrupt).unwrap();
        assert!(
            corrupt != valid
                && EditorHarness::with_home(Source::default(), home.clone())
                    .find_rect("Effect image")
                    .width()
                    > 400.0
        );
    }
}

#[test]
fn settings_of_release_0_1_keep_their_keys_and_values() {
    let home = Arc::new(tempfile::tempdir().unwrap());
    let path = home.path().join("settings.ron");
    let values =
        "(recent:[\"a.ron\"],zoom:1.25,sky:Color,color:(1.0,0.0,0.0),shows_figure:true,shows_handles:false,";
    std::fs::write(&path, format!("{values})")).unwrap();
    drop(EditorHarness::with_home(Source::default(), home.clone()));

    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with(&format!("{values}panes:")), "{saved}");
    for pane in
        "Graph Viewport Inspector Parameters Library Timeline Problems Statistics Particles Code".split(' ')
    {
        assert!(saved.contains(&format!("Pane({pane})")), "{pane} is missing from {saved}");
    }
}

#[test]
fn recovery_file_of_release_0_1_is_restored() {
    let (home, expected) = (Arc::new(tempfile::tempdir().unwrap()), square_scene("").0);
    let contents = format!(
        "(title:\"Untitled\",path:None,folder:\".\",effect:{:?},saved:\"\",drafts:[])",
        expected.to_ron()
    );
    std::fs::create_dir(home.path().join("recovery")).unwrap();
    std::fs::write(home.path().join("recovery/1-1.ron"), contents).unwrap();
    let mut editor = EditorHarness::with_home(Source::default(), home);
    editor.click_label("Recover");
    assert_eq!(*editor.effect(), expected);
}
