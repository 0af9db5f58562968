use std::io::Read;

use super::*;

const VALUES: &str = "struct Values {\n    keys: array<vec4f, 1>,\n}\n";

/// Returns the effect code and the fixed files of one module of the first fixture.
fn read_released_module(name: &str) -> (String, String) {
    let bundle = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/effect.fxb"));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bundle)).unwrap();
    let mut code = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut code).unwrap();
    let start = code.rfind("struct Values {").unwrap();
    let files = code.split_off(start + code[start..].find("}\n").unwrap() + 2);
    (code, files)
}

fn migrate_with_files_of(name: &str, code: &str) -> Result<String, CodeMigrationErrorKind> {
    let migrated = migrate_module(&[code, VALUES, &read_released_module(name).1].concat())?;
    Ok(migrated.code.strip_suffix(VALUES).unwrap().into())
}

#[test]
fn generated_statements_call_services() {
    let code = "fn load_attributes(slot: u32) {\n    let column_2 = bitcast<vec4f>(particles[cell(2u, slot)]);\n}\n\
        fn before_step(was_alive: bool) {\n}\n\n\
        fn store_changes(slot: u32) {\n    particles[cell(2u, slot)] = bitcast<vec4u>(parameter(0u));\n}\n";
    let expected = "fn faisca_load_attributes(slot: u32) {\n    let column_2 = faisca_load_column(2u, slot);\n}\n\
        fn faisca_store_changing_attributes(slot: u32) {\n    faisca_store_column(2u, slot, faisca_get_parameter(0u));\n}\n";
    assert_eq!(migrate_with_files_of("layers/0.step.wgsl", code).unwrap(), expected);
}

#[test]
fn a_node_file_that_uses_private_names_is_unchanged() {
    let node_file = "// visit(parameter) particles[cell(2u, slot)] struct Values {\n\
        struct Look { parameter: f32, visit: f32 }\n\
        fn look(node: Look, advance: f32) -> f32 { let visit = node.visit; return visit + advance + extras(); }\n\
        fn extras() -> f32 { var particles = array(1.0); return particles[0] + describe() + drawn(); }\n\
        fn describe() -> f32 { return 1.0; } /* be_born() */ fn drawn() -> f32 { return 1.0; }\n";
    assert_eq!(migrate_with_files_of("layers/0.step.wgsl", node_file).unwrap(), node_file);
    let node_file =
        "fn cell(head: f32) -> f32 { return head + particles(); }\nfn particles() -> f32 { return 1.0; }\n";
    assert_eq!(migrate_with_files_of("schedule.wgsl", node_file).unwrap(), node_file);
}

#[test]
fn a_private_binding_outside_its_generated_forms_is_an_error() {
    let result = migrate_with_files_of("layers/0.step.wgsl", "\nfn f() { particles[0] = vec4u(); }\n");
    assert_eq!(result, Err(CodeMigrationErrorKind::UnknownStatement { name: "particles", line: 2 }));
}

#[test]
fn a_changed_or_missing_fixed_file_is_an_error() {
    let (code, files) = read_released_module("schedule.wgsl");
    let line = code.lines().count() + 2;
    let changed = code.clone() + &files.replacen("3.14159265", "3.14159266", 1);
    assert_eq!(migrate_module(&changed), Err(CodeMigrationErrorKind::UnknownFile { line }));
    assert_eq!(migrate_module(&code), Err(CodeMigrationErrorKind::UnknownFile { line: line - 1 }));
    assert_eq!(migrate_module(&files), Err(CodeMigrationErrorKind::MissingValues));
}

#[test]
fn crlf_line_endings_give_the_same_code() {
    let module = <[String; 2]>::from(read_released_module("schedule.wgsl")).concat();
    assert_eq!(migrate_module(&module.replace('\n', "\r\n")).unwrap(), migrate_module(&module).unwrap());
}

#[test]
fn the_varyings_struct_gives_the_number_of_material_varyings() {
    let translate = |location_count| {
        let code = format!("struct Carried {{ {} }}", "@location(0) v: vec4f, ".repeat(location_count));
        translate_effect_code(&code, &["draw/billboard"]).unwrap().material_varyings
    };
    assert_eq!([4, 5, 7].map(translate), [None, Some(0), Some(2)]);
}

#[test]
fn effect_code_with_any_range_deleted_is_translated_or_refused() {
    let (code, files) = read_released_module("layers/0.step.wgsl");
    let paths = released_files::identify_files(&files).unwrap();
    let boundaries: Vec<_> = code.char_indices().map(|(offset, _)| offset).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut ends = [0; 2].map(|_| boundaries[random.usize(..boundaries.len())]);
        ends.sort_unstable();
        let damaged = [&code[..ends[0]], &code[ends[1]..]].concat();
        match translate_effect_code(&damaged, &paths) {
            Ok(translated) => assert!(translated.code.len() <= 2 * damaged.len()),
            Err(UnknownStatement { name, offset }) => assert!(damaged[offset..].starts_with(name)),
        }
    }
}
