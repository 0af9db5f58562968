//! Sub-systems in files, and the edits that create and dissolve them.

use std::collections::HashSet;

use faisca::catalog::Catalog;
use faisca::compiler::Compiler;
use faisca::document::{
    Diagnostic, DiagnosticKind, Effect, FileError, Limit, LimitExceeded, NodeId, SubsystemLink, Value,
};
use faisca::editor::{GroupingError, collapse_nodes, expand_subsystem};

use crate::cli::CliHarness;
use crate::compiler::{expect_diagnostic, get_node_and_port};
use crate::support::*;

/// Compiles the preset `name`. Returns each diagnostic with its line in that file.
fn diagnose_file(shell: &CliHarness, name: &str) -> Vec<(usize, Diagnostic)> {
    let (effect, source_map) = Effect::open(&shell.directory().join(name)).unwrap();
    let diagnostics = Compiler::default().compile(&effect, shell.directory()).problems;
    diagnostics
        .into_iter()
        .map(|diagnostic| (source_map.find(&diagnostic.location).line, diagnostic))
        .collect()
}

fn create_parent_preset(files: &[&str]) -> String {
    let node = |scene: Scene, (index, file)| {
        scene.node(&format!("part {index}"), "subsystem", &format!("effect: File({file:?})"))
    };
    files.iter().enumerate().fold(Scene::default(), node).0.to_ron()
}

#[test]
fn subsystem_path_is_relative_to_its_parent_and_layer_id_includes_all_ancestors() {
    let shell = CliHarness::new();
    shell.write_file("parts/deep/dots.ron", Scene::burst(4, "").0.to_ron());
    shell.write_file("parts/middle.ron", create_parent_preset(&["deep\\dots.ron"]));
    shell.write_file("e.ron", create_parent_preset(&["parts/middle.ron"]));
    let layer = &shell.run_json("simulate e.ron --time 0.1 --particles")["layers"][0];
    assert_eq!(
        (&layer["id"], &layer["alive"], &layer["particles"][3]["instance"]),
        (&"part 0/part 0/dots".into(), &4.into(), &0.into())
    );
}

#[test]
fn missing_files_cycles_and_oversized_trees_are_errors() {
    let shell = CliHarness::new();
    shell.write_file("missing.ron", create_parent_preset(&["gone.ron"]));
    let (line, diagnostic) = diagnose_file(&shell, "missing.ron").remove(0);
    assert_eq!((line, get_node_and_port(&diagnostic)), (4, (Some("part 0"), Some("effect"))));
    let DiagnosticKind::InvalidSubsystemFile { name, cause } = &diagnostic.kind else {
        panic!("{diagnostic:?}")
    };
    assert_eq!(name, "gone.ron");
    assert!(matches!(
        cause.kind,
        DiagnosticKind::File(FileError::Io { kind: std::io::ErrorKind::NotFound, .. })
    ));

    let get_first_kind = |name| diagnose_file(&shell, name).remove(0).1.kind;
    let create_cycle = |files: &[&str]| DiagnosticKind::SubsystemCycle {
        links: files
            .iter()
            .map(|&file| SubsystemLink { node: "part 0".into(), file: Some(file.into()) })
            .collect(),
    };

    shell.write_file("self.ron", create_parent_preset(&["./self.ron"]));
    assert_eq!(get_first_kind("self.ron"), create_cycle(&["./self.ron"]));
    shell.write_file("a.ron", create_parent_preset(&["in/b.ron"]));
    shell.write_file("in/b.ron", create_parent_preset(&["../a.ron"]));
    assert_eq!(get_first_kind("a.ron"), create_cycle(&["../a.ron", "in/b.ron"]));

    for level in 0..20 {
        shell.write_file(
            &format!("wide{level}.ron"),
            create_parent_preset(&[&*format!("wide{}.ron", level + 1); 10]),
        );
        shell.write_file(
            &format!("deep{level}.ron"),
            create_parent_preset(&[&format!("deep{}.ron", level + 1)]),
        );
    }
    ["wide12.ron", "deep20.ron"]
        .into_iter()
        .for_each(|name| shell.write_file(name, Scene::burst(1, "").0.to_ron()));
    assert_eq!(
        get_first_kind("wide0.ron"),
        LimitExceeded { limit: Limit::Subsystems, actual: 1001, maximum: 1000 }.into()
    );
    assert_eq!(
        get_first_kind("deep3.ron"),
        LimitExceeded { limit: Limit::NestingDepth, actual: 17, maximum: 16 }.into()
    );
    assert_eq!(diagnose_file(&shell, "deep4.ron"), []);
}

#[test]
fn nested_diagnostic_is_located_at_the_subsystem_node_and_keeps_its_line() {
    let (shell, invalid) = (CliHarness::new(), Scene::burst(1, "sise: Float(1)"));
    shell.write_file("part.ron", invalid.0.to_ron());
    shell.write_file("e.ron", create_parent_preset(&["part.ron"]));
    let (line, diagnostic) = diagnose_file(&shell, "e.ron").remove(0);
    let DiagnosticKind::InSubsystem { file: Some((name, position)) } = &diagnostic.kind else {
        panic!("{diagnostic:?}")
    };
    assert_eq!(
        (line, get_node_and_port(&diagnostic).0, name.as_str(), position.line),
        (4, Some("part 0"), "part.ron", 5)
    );
    let cause = expect_diagnostic(&invalid);
    assert_eq!(get_node_and_port(&cause), (Some("dots"), Some("sise")));
    assert_eq!(diagnostic.innermost(), &cause);
    assert_eq!(diagnostic.to_string(), format!("node \"part 0\": in part.ron:{position}: {cause}"));

    let text = Scene::default().with_subsystem("part", &invalid, "").0.to_ron();
    let expected_line = text.lines().position(|line| line.contains("sise")).unwrap() + 1;
    shell.write_file("e.ron", text);
    let (line, diagnostic) = diagnose_file(&shell, "e.ron").remove(0);
    assert_eq!((line, get_node_and_port(&diagnostic).0), (expected_line, Some("part")));
    assert_eq!(
        (&diagnostic.kind, diagnostic.innermost()),
        (&DiagnosticKind::InSubsystem { file: None }, &cause)
    );
}

#[test]
fn wire_cycle_through_a_subsystem_or_a_paste_lists_its_nodes() {
    let inner =
        Scene::burst(1, "").add_downstream("move", "on_death", "").expose_output("ends", "on_death.spawn");
    let scene = Scene::default().with_subsystem("part", &inner, "").wire_ports("part.ends", "part.spawn");
    let nodes =
        ["part", "part/spawn", "part/dots", "part/move", "part/on_death", "part"].map(String::from).into();
    assert_eq!(expect_diagnostic(&scene).kind, DiagnosticKind::WireCycle { nodes });

    let pasted = Scene::burst(1, "")
        .edit_effect(|effect| _ = effect.paste(inner.wire("on_death", "dots.spawn").0, [0.0; 2]));
    let nodes = ["dots_2", "move_2", "on_death", "dots_2"].map(String::from).into();
    assert_eq!(expect_diagnostic(&pasted).kind, DiagnosticKind::WireCycle { nodes });
}

#[test]
fn pasted_nodes_get_unique_ids_and_keep_their_wires() {
    let mut scene = Scene::from_ron(FOUNTAIN_PRESET);
    let (before, all) =
        (scene.simulate_to(0.5).read_particles(), scene.0.nodes.iter().map(|node| node.id.clone()).collect());
    let ids = scene.0.paste(Scene::from_ron(&scene.0.excerpt(&all).to_ron()).0, [0.0; 2]);
    assert!(
        ids.values().all(|id| !all.contains(id))
            && scene.0.wires.len() == 16
            && scene.0.parameters.len() == 1
    );
    let layers = scene.simulate_to(0.5).read_layers();
    assert!(layers[0] == before && layers[1].len() == before.len());
}

#[test]
fn any_selection_collapses_and_expands_to_the_same_particles() {
    let scene = Scene::from_ron(FOUNTAIN_PRESET)
        .set("flow", "duration: Float(0.2)")
        .edit_effect(|effect| effect.loop_length = 0.3)
        .set("water", "lifetime: Random(Float(0.1), Float(0.3))")
        .add_downstream("fade", "on_death", "")
        .with_layer("on_death", "mist", "drift", "radial_speed: Param(\"flow\")")
        .wire("flow", "mist.spawn")
        .wire("nozzle", "mist.shape")
        .wire("gravity", "drift.forces")
        .add_upstream("random", "", "mist.size")
        .wire("random", "water.size");
    let (catalog, mut rng) = (Catalog::built_in(), fastrand::Rng::with_seed(5));
    let particles = |scene: &Scene| {
        let mut layers = scene.simulate_to(0.5).read_layers();
        layers.sort_by_key(Vec::len);
        layers
    };
    let before = particles(&scene);
    for round in 0..12 {
        let selection: HashSet<NodeId> =
            scene.0.nodes.iter().filter(|_| rng.u8(..4) == 0).map(|node| node.id.clone()).collect();
        let Ok((collapsed, id)) = collapse_nodes(&catalog, &scene.0, &selection) else { continue };
        let collapsed = Scene::from_ron(&collapsed.to_ron());
        assert_eq!(collapsed.format_diagnostics(), [""; 0], "{}", collapsed.0.to_ron());
        assert!(round > 3 || particles(&collapsed) == before, "{}", collapsed.0.to_ron());

        let (expanded, _) = expand_subsystem(&catalog, &collapsed.0, ".".as_ref(), &id).unwrap();
        assert!(
            expanded.nodes.len() == scene.0.nodes.len()
                && expanded.nodes.iter().all(|node| scene.0.nodes.contains(node))
        );
        assert_eq!(HashSet::<_>::from_iter(&expanded.wires), HashSet::from_iter(&scene.0.wires));
        assert!(
            expanded.parameters == scene.0.parameters && (round > 1 || particles(&Scene(expanded)) == before)
        );
    }
}

#[test]
fn lossy_expand_and_collapse_are_rejected() {
    let catalog = Catalog::built_in();
    let moved = Scene::default().with_subsystem("part", &Scene::burst(1, ""), "position: Vec3(1, 0, 0)");
    assert_eq!(
        expand_subsystem(&catalog, &moved.0, ".".as_ref(), &"part".into()).unwrap_err(),
        GroupingError::InputInUse("position".into())
    );
    let cued =
        Scene::burst(1, "").with_parameter("p", Value::Float(1.0)).with_sequence("(1, Start(\"dots\"))", "");
    assert_eq!(
        collapse_nodes(&catalog, &cued.0, &["move".into()].into()).unwrap_err(),
        GroupingError::SeparatedSequence("dots".into())
    );
}
