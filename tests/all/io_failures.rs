//! Interrupts, closed pipes, truncated files and failed writes.

use std::process::Stdio;

use faisca::compiler::Compiler;

use crate::cli::CliHarness;
use crate::support::*;

#[test]
#[cfg(unix)]
fn interrupted_render_keeps_the_old_file_and_leaves_no_temporary_file() {
    let cli = CliHarness::new();
    cli.write_file("out/film.gif", "old".into());
    let render = cli
        .create_command("render fountain.ron -o out/film.gif --to 9000 --size 32x32")
        .stderr(Stdio::null())
        .spawn();
    let (mut render, count_files) =
        (render.unwrap(), || cli.directory().join("out").read_dir().unwrap().count());
    while count_files() == 1 && render.try_wait().unwrap().is_none() {
        std::thread::sleep(STEP_DURATION);
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", render.id())]).status().unwrap();
    assert_eq!((render.wait().unwrap().code(), count_files()), (Some(130), 1));
    assert_eq!(std::fs::read(cli.directory().join("out/film.gif")).unwrap(), b"old");
}

#[test]
fn closed_stdout_pipe_is_not_an_error() {
    let cli = CliHarness::new();
    for arguments in ["nodes --markdown", "completions bash", "check fountain.ron"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = cli.create_command(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn truncated_texture_gives_a_fallback_program_until_it_is_complete() {
    let (files, mut compiler) = (crate::assets::AssetDirectory::new(), Compiler::default());
    let scene =
        Scene::burst(1, "").add_downstream("move", "sprite", &format!("texture: {}", files.write_stripes()));
    assert!(compiler.compile(&scene.0, ".".as_ref()).program.is_some());
    let bytes = std::fs::read(compiler.files().first().unwrap()).unwrap();
    for length in [0, 20, bytes.len() / 2, bytes.len()] {
        files.write_file("two stripes.png", &bytes[..length]);
        assert!(compiler.is_stale());
        let result = compiler.compile(&scene.0, ".".as_ref());
        let is_complete = length == bytes.len();
        assert_eq!(
            (result.program.is_some(), result.fallback_program.is_some()),
            (is_complete, !is_complete)
        );
    }
}

#[test]
fn failed_unpacked_export_replaces_no_file() {
    let cli = CliHarness::new();
    cli.write_file("out/manifest.json", "old".into());
    cli.write_file("out/source", "a file at the path of a directory".into());
    let output = cli.create_command("export fountain.ron --unpacked out").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(std::fs::read(cli.directory().join("out/manifest.json")).unwrap(), b"old");
    assert_eq!(cli.directory().join("out/layers").read_dir().unwrap().count(), 0);
}
