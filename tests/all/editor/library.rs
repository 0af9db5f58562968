use super::*;

#[test]
fn library_saves_searches_inserts_and_opens_presets() {
    let mut editor =
        EditorHarness::from_scene(square_scene("").edit_effect(|effect| effect.name = "My square".into()));
    editor.click_label("File");
    editor.open_tab("Keep a copy in the library");
    let thumbnails = editor.home.path().join("thumbnails");
    editor.wait_until(|_| {
        thumbnails.read_dir().is_ok_and(|mut files| {
            files.any(|file| file.unwrap().path().extension().is_some_and(|extension| extension == "png"))
        })
    });

    editor.set_field("Search the library", "orbit");
    assert!(!editor.shows_text("Preset Campfire"));
    editor.drag(editor.find_rect("Preset Integrators").center(), pos2(500.0, 450.0));
    assert!(matches!(editor.input_value("integrators", "effect"), Value::Effect(_)));

    editor.press_shortcut(Key::P);
    editor.set_field("Search the library", "square");
    editor.click_label("Preset my_square");
    editor.click_label("Discard");
    assert_eq!(editor.effect().nodes.len(), 4);

    let mut restarted = EditorHarness::with_home(Source::default(), editor.home.clone());
    restarted.click_label("File");
    restarted.click_label("my_square.ron");
    assert_eq!(restarted.effect(), editor.effect());
}

#[test]
fn dropped_files_and_pasted_text_are_added_to_the_graph() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    square_scene("").0.save(&path("e.ron")).unwrap();
    image::RgbaImage::from_pixel(2, 2, [255, 0, 0, 255].into()).save(path("red.png")).unwrap();
    std::fs::write(path("Tri.OBJ"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    let mut editor = EditorHarness::new(Source::default());
    for name in ["e.ron", "red.png", "Tri.OBJ", "notes.txt"] {
        editor.drop_file(&path(name));
        editor.harness.hover_at(editor.locate_in_graph("Node sprite"));
        editor.harness.step();
    }
    assert_eq!(
        [editor.input_value("sprite", "texture"), editor.input_value("mesh", "mesh")],
        ["red.png", "Tri.OBJ"].map(|name| Value::File(name.into()))
    );
    assert!(editor.shows_text("is not a preset, texture"));

    editor.press_key(Key::Enter);
    editor.harness.event(Event::Paste(Scene::burst(1, "").0.to_ron()));
    editor.wait_until_idle();
    assert!(editor.is_wired("dots_2", "move_2"));
}

#[test]
fn render_dialog_writes_flipbook_and_cancelled_animation_writes_no_file() {
    let mut editor = EditorHarness::from_scene(square_scene(""));
    let (flipbook, animation) = (editor.home.path().join("sheet"), editor.home.path().join("film.gif"));
    editor.press_shortcut(Key::R);
    editor.click_label("Animation");
    editor.click_label("Render to…");
    editor.submit_text(animation.to_str().unwrap());
    editor.click_label("Cancel");
    editor.wait_until(|editor| editor.shows_text("Cancelled"));
    assert!(!animation.exists());

    editor.click_label("Flipbook");
    editor.click_label("Render to…");
    editor.submit_text(flipbook.to_str().unwrap());
    editor.wait_until(|editor| editor.shows_text("Wrote"));
    let flipbook = image::open(flipbook.with_extension("png")).unwrap().into_rgba8();
    assert_eq!((flipbook.width(), flipbook[(128, 128)][3], flipbook[(2, 2)][3]), (2048, 255, 0));
}
