//! User-defined node files and expressions.

use faisca::catalog::{Catalog, Outline};
use faisca::compiler::Compiler;
use faisca::document::{DiagnosticKind, ExpressionError, Limit, LimitExceeded, NodeFileErrorKind};

use crate::cli::CliHarness;
use crate::compiler::{expect_diagnostic, get_node_and_port};
use crate::support::*;

/// Returns the first code block in `language` from `docs/custom-nodes.md`.
fn extract_code_block(language: &str) -> &'static str {
    let page = include_str!("../../docs/custom-nodes.md");
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

#[test]
fn documented_node_loads_from_every_search_directory() {
    for directory in ["", "nodes", "mine"] {
        let shell = CliHarness::new();
        std::fs::create_dir_all(shell.directory().join(directory)).unwrap();
        let with_bom_and_crlf = format!("\u{feff}{}", extract_code_block("wgsl").replace('\n', "\r\n"));
        std::fs::write(shell.directory().join(directory).join("buoyancy.wgsl"), with_bom_and_crlf).unwrap();
        std::fs::write(shell.directory().join("bobbing.ron"), extract_code_block("ron")).unwrap();
        std::fs::write(shell.directory().join("other_shader.wgsl"), "no node").unwrap();
        // A lift of 20 N/m balances 1 kg at a depth of 0.49 m.
        let result = shell.run_json("simulate bobbing.ron --time 9 --particles");
        assert_near(
            result["layers"][0]["particles"][0]["position"][1].as_f64().unwrap() as f32,
            1.0 - 9.81 / 20.0,
            1e-3,
        );
    }
}

#[test]
fn modified_node_file_is_reloaded_and_its_error_has_a_node_and_a_line() {
    let directory = tempfile::tempdir().unwrap();
    let (file, source) = (directory.path().join("buoyancy.wgsl"), extract_code_block("wgsl"));
    let (effect, mut compiler) = (Scene::from_ron(extract_code_block("ron")).0, Compiler::default());
    std::fs::write(&file, source).unwrap();
    assert!(compiler.compile(&effect, directory.path()).program.is_some() && !compiler.is_stale());

    std::fs::write(&file, source.replace("UP *", "DOWNWARDS *")).unwrap();
    assert!(compiler.is_stale());
    let result = compiler.compile(&effect, directory.path());
    let line = source.lines().position(|line| line.contains("UP *")).unwrap() + 1;
    let diagnostic = &result.problems[0];
    let DiagnosticKind::NodeFile { path, cause } = &diagnostic.kind else { panic!("{diagnostic:?}") };
    assert_eq!((get_node_and_port(diagnostic).0, path, cause.line), (Some("float"), &file, Some(line)));
    assert!(
        matches!(&cause.kind, NodeFileErrorKind::InvalidWgsl { message } if message.contains("DOWNWARDS"))
    );
    assert!(
        result.program.is_none()
            && result.problems.len() == 1
            && compiler.catalog().get("buoyancy").is_some()
    );

    // The file is valid in isolation, but the generated call of its function is not.
    std::fs::write(&file, source.replace("node: Buoyancy", "node: Buoyancy, extra: f32")).unwrap();
    let diagnostic = compiler.compile(&effect, directory.path()).problems.remove(0);
    assert_eq!(get_node_and_port(&diagnostic).0, Some("float"));
    assert!(matches!(diagnostic.kind, DiagnosticKind::InvalidShader { .. }), "{diagnostic:?}");
}

#[test]
fn heading_tags_are_parsed_and_built_in_tags_are_rejected() {
    let parse_with_tag = |tag: &str| {
        let mut catalog = Catalog::default();
        let result = catalog.add("buoyancy", &format!("//! {tag}\n{}", extract_code_block("wgsl")));
        result.map(|()| catalog.get("buoyancy").unwrap().outline.clone()).map_err(|error| error.kind)
    };
    assert_eq!(
        parse_with_tag("@outline sphere level"),
        Ok(Some(Outline::Sphere { radius_port: "level".into() }))
    );
    assert_eq!(parse_with_tag("@flows"), Ok(None));
    assert_eq!(parse_with_tag("@lod"), Err(NodeFileErrorKind::BuiltInOnly));
    assert_eq!(parse_with_tag("@births single"), Err(NodeFileErrorKind::BuiltInOnly));
    assert!(
        matches!(parse_with_tag("@outline blob"), Err(NodeFileErrorKind::InvalidTagArgument { tag, argument, .. }) if tag == "outline" && argument == "blob")
    );
    assert!(
        matches!(parse_with_tag("@outlin box"), Err(NodeFileErrorKind::UnknownTag(error)) if error.name == "outlin")
    );
}

#[test]
fn invalid_expression_is_an_error_on_its_port_and_cannot_escape_its_function() {
    let diagnose = |text: &str| {
        let diagnostic = expect_diagnostic(
            &Scene::burst(1, "").with_force("custom_force", &format!("expression: Text({text:?})")),
        );
        assert_eq!(get_node_and_port(&diagnostic), (Some("custom_force"), Some("expression")));
        diagnostic.kind
    };
    let create_limit_error =
        |limit, actual, maximum| ExpressionError::LimitExceeded(LimitExceeded { limit, actual, maximum });
    let cases = [
        ("vec3f()); } fn evil() { let x = (1", ExpressionError::ForbiddenToken { token: ";" }),
        ("vec3f() /*", ExpressionError::ForbiddenToken { token: "/*" }),
        ("1", ExpressionError::UnsupportedType),
        (&"(".repeat(500), create_limit_error(Limit::ExpressionDepth, 500, 32)),
        (&"a+".repeat(501), create_limit_error(Limit::ExpressionBytes, 1002, 1000)),
    ];
    for (text, expected) in cases {
        assert_eq!(diagnose(text), expected.into());
    }
    // naga's message must name an undefined identifier.
    for (text, identifier) in [
        ("positon", "positon"),
        ("scheduled_births()", "scheduled_births"),
        ("vec2f(1.0) + velocity", ""),
        ("", ""),
    ] {
        let kind = diagnose(text);
        let DiagnosticKind::Expression(ExpressionError::InvalidWgsl { message }) = &kind else {
            panic!("{text}: {kind:?}")
        };
        assert!(message.contains(identifier), "{message}");
    }
    let longest = Scene::burst(1, "")
        .with_force("custom_force", &format!("expression: Text(\"{}a\"), a: Float(1)", "a+".repeat(499)));
    assert_vec3_near(longest.simulate_to(0.1).read_single_particle().velocity, [50.0; 3], 1e-3);
    let commented =
        Scene::burst(1, "").with_force("custom_force", "expression: Text(\"2.0 // the same on every axis\")");
    assert_vec3_near(commented.simulate_to(0.5).read_single_particle().velocity, [1.0; 3], 1e-5);
}

#[test]
fn documented_material_draws_bars_on_a_grayscale_exr() {
    let shell = CliHarness::new();
    let page = include_str!("../../docs/custom-nodes.md");
    shell
        .write_file("bars.wgsl", page.split("```wgsl\n").nth(2).unwrap().split_once("```").unwrap().0.into());
    use exr::prelude::*;
    let grey = SpecificChannels::build().with_channel("Y").with_pixel_fn(|_| (0.5f32,));
    Image::from_channels((4, 4), grey).write().to_file(shell.directory().join("grey.exr")).unwrap();
    let scene =
        Scene::burst(1, "size: Float(2)").add_downstream("move", "sprite", "texture: File(\"grey.exr\")");
    shell.write_file(
        "e.ron",
        scene.node("bars", "bars", "").wire_ports("bars.material", "sprite.material").0.to_ron(),
    );
    shell.run_ok("render e.ron -o e.png --time 0 --size 16x16 --eye 0,0,1 --target 0,0,0 --fov 90 --plain");
    assert!(
        shell.read_image("e.png").enumerate_pixels().all(|(_, y, pixel)| pixel[1].abs_diff(if y % 4 < 2 {
            0
        } else {
            188
        }) <= 1)
    );
}
