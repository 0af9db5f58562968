//! Compatibility with release 0.1.0: its presets, node files, bundles, WGSL API and Rust API.
//! The files in `tests/fixtures/v1` are immutable; its README describes how they were recorded.

mod hooks;
mod host;
mod playback;
mod rust_api;
mod snapshot;
mod wgsl_api;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::cli::CliHarness;
use crate::support::assert_vec3_near;

/// Returns the absolute path of `relative_path` in `tests/fixtures/v1`.
fn get_fixture_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(relative_path)
}

fn read_fixture_text(relative_path: &str) -> String {
    std::fs::read_to_string(get_fixture_path(relative_path)).expect(relative_path)
}

/// Returns the lines of `text` that are neither empty nor `//` comments.
fn parse_list(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with("//"))
}

fn parse_position(particle: &Value) -> [f32; 3] {
    serde_json::from_value(particle["position"].clone()).unwrap()
}

#[test]
fn cli_reproduces_recorded_output_from_version_1_preset_and_bundle() {
    let cli = CliHarness::new();
    let expected: Value = serde_json::from_str(&read_fixture_text("after_one_second.json")).unwrap();
    let expected_image = image::open(get_fixture_path("after_one_second.png")).unwrap().into_rgba8();
    for name in ["effect.ron", "effect.fxb"] {
        std::fs::copy(get_fixture_path(name), cli.directory().join(name)).unwrap();
        let actual = cli.run_json(&format!("simulate {name} --time 1 --particles"));
        let layers = [&actual, &expected].map(|run| run["layers"].as_array().unwrap());
        assert_eq!(layers.map(Vec::len), [4; 2]);
        for (actual, expected) in layers[0].iter().zip(layers[1]) {
            for field in ["id", "alive", "born", "died", "dropped"] {
                assert_eq!(actual[field], expected[field], "{name}: {field} of {}", expected["id"]);
            }
            let [actual, expected] = [actual, expected].map(|layer| layer["particles"].as_array().unwrap());
            for (actual, expected) in actual.iter().zip(expected) {
                assert_vec3_near(parse_position(actual).into(), parse_position(expected), 1e-3);
            }
        }

        cli.run_ok(&format!("render {name} -o actual.png --time 1 --size 160x120 --plain"));
        let actual_image = cli.read_image("actual.png");
        let channels = actual_image.iter().zip(expected_image.iter());
        let changed_count = channels.filter(|(actual, expected)| actual.abs_diff(**expected) > 24).count();
        assert!(changed_count < 150, "{name}: {changed_count} channels differ");
    }
}

#[test]
fn version_1_ports_keep_their_names_defaults_and_choices() {
    let mut current = HashSet::new();
    for kind in faisca::catalog::Catalog::built_in().kinds() {
        current.extend(kind.outputs.iter().map(|output| format!("{} gives {}", kind.name, output.name)));
        for port in &kind.inputs {
            let default = port.default.as_ref().map_or("wires".into(), |value| value.to_ron());
            current.insert(format!("{}.{} is {default}", kind.name, port.name));
            current.extend(
                port.choices().iter().map(|choice| format!("{}.{} can be {choice}", kind.name, port.name)),
            );
        }
    }
    let released = read_fixture_text("ports.txt");
    let missing: Vec<_> = released.lines().filter(|&line| !current.contains(line)).collect();
    assert_eq!(missing, [""; 0]);
}
