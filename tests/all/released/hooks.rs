//! Checks that the fixture bundles cover all code that the released compiler can generate.

use std::fs::File;
use std::io::read_to_string;

use super::{get_fixture_path, parse_list, read_fixture_text};

const FIXTURES: [&str; 6] =
    ["custom_nodes", "host_events", "instances", "physics", "renderers", "subsystems"];

/// Returns the generated part of each module in the bundle of `fixture`: the text before `struct Values`.
fn read_generated_code(fixture: &str) -> String {
    let file = File::open(get_fixture_path(&format!("{fixture}/effect.fxb"))).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut code = String::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).unwrap();
        let name = entry.name().unwrap().into_owned();
        if name.ends_with(".wgsl") && !name.starts_with("runtime/") {
            code += read_to_string(entry).unwrap().split_once("struct Values {").expect(&name).0;
        }
    }
    code
}

#[test]
fn fixture_bundles_contain_every_hook_and_statement_form() {
    let code = FIXTURES.map(read_generated_code).concat();
    let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
    let fragments = read_fixture_text("hooks.txt");
    let missing: Vec<_> = parse_list(&fragments).filter(|fragment| !code.contains(fragment)).collect();
    assert_eq!(missing, [""; 0]);
}
