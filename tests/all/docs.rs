//! Checks of the README and the pages under `docs`.

use std::path::{Path, PathBuf};

use crate::cli::CliHarness;
use crate::support::*;

fn read_pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    paths
        .filter(|path| path.is_file())
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_relative_link_resolves_to_a_file() {
    for (path, text) in read_pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(link.starts_with("http") || path.with_file_name(link).exists(), "{path:?}: {link}");
        }
    }
}

#[test]
fn every_complete_preset_example_compiles() {
    // The preset in `custom-nodes.md` needs a node file, so it is tested with the custom nodes.
    let pages: Vec<_> =
        read_pages().into_iter().filter(|page| !page.0.ends_with("custom-nodes.md")).collect();
    let blocks = pages
        .iter()
        .flat_map(|page| page.1.split("```ron\n").skip(1))
        .filter_map(|rest| rest.split("```").next());
    let presets: Vec<_> = blocks.filter(|block| block.starts_with("Effect(")).collect();
    assert!(!presets.is_empty());
    presets.into_iter().for_each(|text| assert_eq!(Scene::from_ron(text).format_diagnostics(), [""; 0]));
}

#[test]
fn every_documented_cli_option_is_in_the_completions() {
    let script = CliHarness::new().run_ok("completions bash");
    let words = include_str!("../../docs/command-line.md")
        .split(|character: char| !character.is_alphanumeric() && character != '-');
    let options: Vec<_> = words.filter(|word| word.starts_with("--") && !word.ends_with('-')).collect();
    assert!(options.len() > 20);
    assert_contains_all(&script, &options);
}
