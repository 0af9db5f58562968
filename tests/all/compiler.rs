//! The built-in kinds, the generated code, and the diagnostics of the compiler.

use faisca::catalog::{Catalog, Outline, PortType, Role, ValueType, WireType};
use faisca::compiler::{Compiler, connect};
use faisca::document::{
    AssetError, Diagnostic, DiagnosticKind, FileError, Location, PortRef, Severity, Value, Wire,
};
use faisca::preview::Look;

use crate::support::*;

pub fn collect_diagnostics(scene: &Scene) -> Vec<Diagnostic> {
    Compiler::default().compile(&scene.0, ".".as_ref()).problems
}

/// Returns the only diagnostic of `scene`.
#[track_caller]
pub fn expect_diagnostic(scene: &Scene) -> Diagnostic {
    let mut diagnostics = collect_diagnostics(scene);
    assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
    diagnostics.remove(0)
}

pub fn get_node_and_port(diagnostic: &Diagnostic) -> (Option<&str>, Option<&str>) {
    (diagnostic.node.as_ref().map(|id| &*id.0), diagnostic.port.as_deref())
}

#[test]
fn every_kind_is_documented_and_runs_in_a_layer() {
    let files = crate::assets::AssetDirectory::new();
    let base = Scene::burst(3, "").add_downstream("move", "sprite", "");
    for kind in Catalog::built_in().kinds() {
        let name = &kind.name;
        assert!(kind.description.ends_with('.') && !kind.search_words.is_empty(), "{name}");
        for port in &kind.inputs {
            assert!(port.description.ends_with('.'), "{name}.{}", port.name);
        }
        let mut scene = base.clone().node("it", name, "");
        for port in &kind.inputs {
            scene = match port.ty {
                PortType::Mesh => scene.set("it", &format!("{}: {}", port.name, files.write_cube())),
                PortType::Field => scene.set(
                    "it",
                    &format!("{}: {}", port.name, files.write_file("f.fga", "1,1,1, 0,0,0, 1,1,1, 0,1,0")),
                ),
                PortType::Picture => scene.set("it", &format!("{}: {}", port.name, files.write_stripes())),
                PortType::Wire(WireType::Shape) => {
                    scene.node(&port.name, "torus", "").wire(&port.name, &format!("it.{}", port.name))
                }
                _ => scene,
            };
        }
        let scene = match kind.role {
            Role::Spawn => scene.wire("it", "dots.spawn"),
            Role::Shape => scene
                .wire("it", "dots.shape")
                .add_upstream("collider", "", "move.colliders")
                .wire("it", "collider.shape"),
            Role::Force => scene.wire("it", "move.forces"),
            Role::Collider => scene.wire("it", "move.colliders"),
            Role::Birth => scene.insert_birth_node("it"),
            Role::Update => scene.wire("move", "it.particles"),
            Role::Value => scene.wire("it", "dots.velocity"),
            Role::OverLife => {
                scene.wire("move", "it.particles").node("draw", "sprite", "").wire("it", "draw.particles")
            }
            Role::Event if kind.input("particles").is_none() => {
                scene.set("it", "name: Text(\"go\")").with_layer("it", "children", "fly", "")
            }
            Role::Subsystem => base.clone().with_subsystem("it", &base, ""),
            Role::Sequence => base.clone().with_sequence("(0, Start(\"dots\"))", ""),
            Role::Outlet => scene
                .set("it", "name: Text(\"hit\")")
                .add_upstream("on_birth", "", "it.spawn")
                .wire("move", "on_birth.particles"),
            Role::Event => scene.wire("move", "it.particles").with_layer("it", "children", "fly", ""),
            Role::Uv | Role::Material => scene.wire("it", "sprite.material"),
            Role::Renderer | Role::Light => scene.wire("move", "it.particles"),
            Role::Prop => scene.wire_ports("it.collider", "move.colliders"),
            Role::Emitter if kind.input("spawn").is_none() => scene.add_downstream("it", "fluid", ""),
            Role::Emitter => {
                scene.wire("spawn", "it.spawn").node("fly", "simulate", "").wire("it", "fly.particles")
            }
            Role::Solver => {
                scene.node("more", "emitter", "").wire("spawn", "more.spawn").wire("more", "it.particles")
            }
        };
        assert_ne!(scene.compile(), base.compile(), "{name} is in use");
        let mut stage = scene.create_render_harness([8, 8]);
        let particles = stage.playback.run_to(0.1).read_particles();
        assert!(
            (particles.len() >= 3 || name.starts_with("kill"))
                && particles.iter().all(|particle| particle.position.is_finite()),
            "{name}"
        );
        stage.render_image(Look::PLAIN);
    }
}

#[test]
fn search_matches_titles_keywords_and_typos() {
    let catalog = Catalog::built_in();
    for (query, kind) in [
        ("sprit", "sprite"),
        ("turbul", "turbulence"),
        ("eddy", "curl_noise"),
        ("gravty", "gravity"),
        ("color over", "color_over_life"),
        ("on_death", "on_death"),
    ] {
        assert_eq!(catalog.search(query)[0].name, kind, "{query}");
    }
}

#[test]
fn search_for_turbulence_includes_curl_noise() {
    assert!(Catalog::built_in().search("turbulence").iter().any(|kind| kind.name == "curl_noise"));
}

#[test]
fn node_reference_is_up_to_date() {
    let generated = crate::cli::CliHarness::new().run_ok("nodes --markdown");
    assert!(generated == include_str!("../../docs/nodes.md"), "run: faisca nodes --markdown > docs/nodes.md");
}

#[test]
fn dead_nodes_do_not_change_the_program() {
    let scene = Scene::from_ron(FOUNTAIN_PRESET);
    let with_dead_nodes = scene
        .clone()
        .node("a", "curl_noise", "")
        .node("b", "mesh_shape", "")
        .node("c", "on_death", "")
        .wire("move", "c.particles");
    assert_eq!(with_dead_nodes.node("d", "emitter", "").wire("c", "d.spawn").compile(), scene.compile());
}

#[test]
fn only_attributes_that_cannot_be_recomputed_are_stored() {
    let count_columns = |scene: &Scene| scene.compile().layers[0].column_count();
    let random = "lifetime: Random(Float(1), Float(2)), color: Random(Color(1, 0, 0, 1), Color(0, 1, 0, 1))";
    let scene = Scene::burst(1, random)
        .add_downstream("move", "size_over_life", "")
        .with_parameter("p", Value::Float(1.0));
    assert_eq!(count_columns(&scene), 2);
    assert_eq!(count_columns(&scene.clone().set("dots", "mass: Param(\"p\")")), 2, "nothing reads the mass");
    assert_eq!(count_columns(&scene.clone().set("dots", "size: Param(\"p\")")), 3);
    assert_eq!(
        count_columns(&scene.set("dots", "size: Param(\"p\")").with_collider("plane", "", "")),
        3,
        "size shares a column with drift"
    );
}

#[test]
fn ids_and_constants_do_not_change_the_generated_code() {
    let special_id = "fn } \\\" é.loop*/";
    let renamed =
        FOUNTAIN_PRESET.replace("water", special_id).replace("\"flow", "\"var").replace("0.25", "0.77");
    let (original, renamed) =
        (Scene::from_ron(FOUNTAIN_PRESET).compile(), Scene::from_ron(&renamed).compile());
    assert_eq!(renamed.layers[0].id, "fn } \" é.loop*/");
    assert_eq!(original.schedule.code, renamed.schedule.code);
    assert_eq!(original.layers[0].step.code, renamed.layers[0].step.code);
    assert_eq!(original.renderers[0].kernel.code, renamed.renderers[0].kernel.code);
}

#[test]
fn wire_cycle_lists_its_nodes() {
    let diagnostic = expect_diagnostic(
        &Scene::burst(1, "").add_downstream("move", "on_death", "").wire("on_death", "dots.spawn"),
    );
    let nodes = ["dots", "move", "on_death", "dots"].map(String::from).into();
    assert_eq!(diagnostic.kind, DiagnosticKind::WireCycle { nodes });
    assert_eq!(
        diagnostic.to_string(),
        r#"node "dots": the wires form a loop: "dots" to "move" to "on_death" to "dots""#
    );
}

#[test]
fn missing_texture_is_an_error_on_its_port() {
    let diagnostic = expect_diagnostic(&Scene::burst(1, "").add_downstream(
        "move",
        "sprite",
        "texture: File(\"gone.png\")",
    ));
    assert_eq!(get_node_and_port(&diagnostic), (Some("sprite"), Some("texture")));
    let DiagnosticKind::Asset { name, cause: AssetError::File(FileError::Io { kind, .. }) } =
        &diagnostic.kind
    else {
        panic!("{diagnostic:?}")
    };
    assert_eq!((name.as_str(), *kind), ("gone.png", std::io::ErrorKind::NotFound));
}

#[test]
fn invalid_graphs_report_the_expected_kind_and_severity() {
    use DiagnosticKind::*;
    use Severity::{Error, Warning};
    let layer = || Scene::burst(1, "");
    let cases = [
        (layer().wire("spawn", "dots.spawn"), Error, DuplicateWire),
        (layer().wire_ports("dots.spawn", "move.forces"), Error, WireFromInput),
        (layer().add_downstream("dots", "simulate", ""), Error, AlreadySimulated { consumer: "move".into() }),
        (
            layer().add_upstream("box", "", "dots.shape").add_upstream("sphere", "", "dots.shape"),
            Error,
            InputAlreadyWired { source_node: "box".into() },
        ),
        (
            layer().add_upstream("make_vector", "", "dots.size"),
            Error,
            InputTypeMismatch { expected: ValueType::Float, actual: ValueType::Vec3 },
        ),
        (
            layer().add_upstream("get_attribute", "name: Choice(\"age\")", "spawn.time"),
            Error,
            SpawnReadsParticle,
        ),
        (layer().set("dots", "spawn: Int(1)"), Error, WireRequired { expected: WireType::Spawn }),
        (layer().set("dots", "size: Curve([])"), Error, InvalidKeyCount { actual: 0, maximum: 64 }),
        (layer().with_sequence("(-1, Stop(\"dots\"))", ""), Error, NegativeCueTime { time: -1.0 }),
        (layer().node("idle", "emitter", ""), Warning, MissingSolver),
        (layer().node("draw", "sprite", ""), Warning, MissingParticles),
        (layer().add_upstream("collider", "", "move.colliders"), Warning, MissingShape),
        (
            layer().with_sequence("(1, Send(event: \"go\"))", ""),
            Warning,
            EventWithoutListener { name: "go".into() },
        ),
    ];
    for (scene, severity, kind) in cases {
        let diagnostic = expect_diagnostic(&scene);
        assert_eq!((diagnostic.severity, diagnostic.kind), (severity, kind));
    }
}

#[test]
fn connect_returns_the_diagnostic_of_the_new_wire() {
    let effect = Scene::burst(1, "").node("draw", "sprite", "").0;
    let connect_to_sprite = |source: &str| {
        let [from, to] = [source, "draw"].map(|node| PortRef::new(&node.into(), "particles"));
        connect(&Catalog::built_in(), &effect, ".".as_ref(), Wire { from, to })
    };
    assert_eq!(connect_to_sprite("move").unwrap().wires.len(), 3);
    let diagnostic = connect_to_sprite("dots").unwrap_err();
    let expected = DiagnosticKind::WireTypeMismatch {
        expected: WireType::Live,
        actual: WireType::Newborn,
        source_title: "Emitter".into(),
    };
    assert_eq!((diagnostic.location, diagnostic.kind), (Location::WireTo(2), expected));
}

#[test]
fn built_in_shapes_declare_outlines_and_radius_ports_exist() {
    for kind in Catalog::built_in().kinds() {
        assert!(
            kind.role != Role::Shape || kind.outline.is_some() || kind.name == "mesh_shape",
            "{}",
            kind.name
        );
        if let Some(Outline::Sphere { radius_port }) = &kind.outline {
            assert!(kind.input(radius_port).is_some(), "{} has no port {radius_port}", kind.name);
        }
    }
}
