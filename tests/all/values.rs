use faisca::catalog::ValueType;
use faisca::document::{DiagnosticKind, Value};
use faisca::glam::Vec4;
use faisca::preview::Playback;

use crate::compiler::collect_diagnostics;
use crate::support::*;

#[test]
fn value_nodes_compute_the_expected_results() {
    let cases: &[(&str, &str, [f32; 4])] = &[
        ("add", "a: Vec3(1, 2, 3), b: Float(1)", [2.0, 3.0, 4.0, 1.0]),
        ("subtract", "a: Color(1, 2, 3, 4), b: Int(1)", [0.0, 1.0, 2.0, 3.0]),
        ("multiply", "a: Color(1, 2, 3, 0.5), b: Vec3(2, 2, 0)", [2.0, 4.0, 0.0, 0.5]),
        ("divide", "a: Float(6), b: Vec3(2, 0, -3)", [3.0, 0.0, -2.0, 1.0]),
        (
            "math",
            "function: Choice(\"power\"), a: Vec3(-2, -2, 9), b: Vec3(2, 3, 0.5)",
            [4.0, -8.0, 3.0, 1.0],
        ),
        ("math", "function: Choice(\"modulo\"), a: Vec3(7, -1, 2), b: Float(3)", [1.0, 2.0, 2.0, 1.0]),
        ("math", "function: Choice(\"sine\"), a: Vec3(30, 450, -3690)", [0.5, 1.0, -1.0, 1.0]),
        ("mix", "a: Float(2), b: Vec3(6, 2, -2), amount: Float(0.25)", [3.0, 2.0, 1.0, 1.0]),
        (
            "remap",
            "value: Vec3(-5, 15, 99), from_low: Float(10), from_high: Float(20), to_high: Float(8)",
            [0.0, 4.0, 8.0, 1.0],
        ),
        ("compare", "a: Float(2), is: Choice(\"at_least\"), b: Float(2)", [1.0; 4]),
        (
            "logic",
            "function: Choice(\"either_not_both\"), a: Bool(true), b: Bool(true)",
            [0.0, 0.0, 0.0, 1.0],
        ),
        ("select", "when: Bool(true), then: Vec3(1, 2, 3)", [1.0, 2.0, 3.0, 1.0]),
        ("sample_curve", "at: Float(3), curve: Curve([(2, 0), (6, 8)])", [2.0, 2.0, 2.0, 1.0]),
        ("sample_gradient", "at: Float(0.25)", [0.25, 0.25, 0.25, 1.0]),
        ("make_color", "hue: Float(0.5), brightness: Float(2), alpha: Float(0.5)", [0.0, 2.0, 2.0, 0.5]),
        ("component", "value: Vec3(1, 2, 3), take: Choice(\"z\")", [3.0, 3.0, 3.0, 1.0]),
        ("length", "vector: Vec3(3, 0, 4)", [5.0, 5.0, 5.0, 1.0]),
        ("normalize", "vector: Vec3(3, 0, 4)", [0.6, 0.0, 0.8, 1.0]),
        ("dot", "a: Vec3(1, 2, 3), b: Vec3(1, 1, -2)", [-3.0, -3.0, -3.0, 1.0]),
        ("cross", "a: Vec3(1, 0, 0), b: Vec3(0, 1, 0)", [0.0, 0.0, 1.0, 1.0]),
        ("time", "speed: Float(4)", [2.0, 2.0, 2.0, 1.0]),
        ("wave", "frequency: Float(0.5), high: Float(3)", [3.0, 3.0, 3.0, 1.0]),
        ("get_attribute", "name: Choice(\"life_fraction\")", [0.5, 0.5, 0.5, 1.0]),
        (
            "expression",
            "expression: Text(\"vec4f(a.xy * age, b, time)\"), a: Vec3(2, 4, 0), b: Float(7)",
            [1.0, 2.0, 7.0, 0.5],
        ),
    ];
    for &(kind, values, expected) in cases {
        let actual = Scene::burst(1, "")
            .add_downstream("move", "tint", "")
            .add_upstream(kind, values, "tint.color")
            .simulate_to(0.5)
            .read_single_particle()
            .color;
        assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{kind} {values}: {actual}");
    }
}

#[test]
fn random_node_has_one_value_and_is_independent_of_other_nodes_and_seeds() {
    let create_scene =
        |ports: &[(&str, &str)]| {
            let scene = Scene::burst(100_000, "")
                .add_upstream("make_vector", "", "dots.position")
                .add_upstream("subtract", "", "make_vector.z");
            let scene = scene.node("one", "random", "low: Float(-1)").node("two", "random", "low: Float(-1)");
            ports.iter().fold(scene, |scene, (from, to)| scene.wire(from, to))
        };
    let scene = create_scene(&[
        ("one", "subtract.a"),
        ("one", "subtract.b"),
        ("one", "make_vector.x"),
        ("two", "make_vector.y"),
    ]);
    let particles = scene.start().read_particles();
    assert!(particles.iter().all(|particle| particle.position.z == 0.0));
    assert_near(
        3.0 * compute_mean(&particles, |particle| particle.position.x * particle.position.y),
        0.0,
        0.02,
    );
    let reseeded = Playback::start(&GPU, create_runtime(), scene.compile(), 1).unwrap().read_particles();
    assert_near(
        3.0 * compute_mean(&particles, |particle| {
            particle.position.x * reseeded[particle.id as usize].position.x
        }),
        0.0,
        0.02,
    );
}

#[test]
fn normal_random_has_the_expected_mean_variance_and_distribution() {
    let particles = Scene::burst(100_000, "")
        .add_upstream("normal_random", "mean: Vec3(5, 0, 0), variance: Float(4)", "dots.position")
        .start()
        .read_particles();
    assert_near(compute_mean(&particles, |particle| particle.position.x), 5.0, 0.03);
    assert_near(compute_mean(&particles, |particle| particle.position.y.powi(2)), 4.0, 0.08);
    assert_near(compute_fraction(&particles, |position| position.z.abs() < 2.0), 0.6827, 0.007);
}

#[test]
fn custom_attributes_are_set_stored_and_read() {
    // The name contains WGSL syntax, and must not reach the shader source.
    let name = "name: Text(\"fn \\\"é\\\" }\")";
    let scene = Scene::burst(1, "lifetime: Float(9)")
        .with_birth_node("set_at_birth", &format!("{name}, value: Vec3(1, 2, 3)"));
    let scene = scene
        .add_downstream("move", "set_attribute", name)
        .add_upstream("add", "b: Float(1)", "set_attribute.value")
        .add_upstream("get_attribute", name, "add.a");
    let scene = scene.add_downstream("set_attribute", "tint", "").wire("get_attribute", "tint.color");

    assert_eq!(scene.simulate_to(0.5).read_single_particle().color, Vec4::new(31.0, 32.0, 33.0, 1.0));
    assert!(!scene.compile().layers[0].step.code.contains('é'));
    let diagnostic = &collect_diagnostics(&scene.set("get_attribute", "name: Text(\"fn é\")"))[0];
    assert_eq!(diagnostic.node, Some("get_attribute".into()));
    assert!(matches!(diagnostic.kind, DiagnosticKind::UndefinedAttribute(_)), "{diagnostic:?}");
}

#[test]
fn wired_counts_and_lifetimes_give_bounded_capacities() {
    let scene = Scene::layer("rate", "", "")
        .add_upstream("multiply", "a: Param(\"heat\"), b: Float(100)", "spawn.per_second")
        .with_parameter("heat", Value::Float(2.0));
    let scene = scene.add_upstream("normal_random", "mean: Float(1), variance: Float(0.01)", "dots.lifetime");
    assert_diagnostic(&collect_diagnostics(&scene)[0], "spawn", DiagnosticKind::UnboundedSpawnCount);
    let scene = scene.edit_effect(|effect| effect.parameters[0].range = Some((0.0, 5.0)));
    assert_eq!(collect_diagnostics(&scene), []);
    let mut playback = scene.start();
    playback.runtime.set_parameter(playback.instance, "heat", 99.0).unwrap();
    let counts = playback.run_to(3.0).read_counts();
    assert_eq!((counts[0].born, counts[0].dropped), (1500, 0));
    assert!(playback.runtime.gpu_bytes(playback.effect) < 100_000);
}

#[test]
fn wrong_value_type_or_context_gives_a_diagnostic() {
    let scene = Scene::burst(1, "");
    let mismatch = &collect_diagnostics(&scene.clone().add_upstream("make_vector", "", "dots.size"))[0];
    let expected = DiagnosticKind::InputTypeMismatch { expected: ValueType::Float, actual: ValueType::Vec3 };
    assert_diagnostic(mismatch, "dots", expected);
    assert_eq!(mismatch.port.as_deref(), Some("size"));
    // The suggested conversion node occurs only in the message.
    assert_contains_all(&mismatch.message, &["Length"]);
    let reads_age = scene.clone().add_upstream("get_attribute", "name: Choice(\"age\")", "spawn.time");
    assert_diagnostic(&collect_diagnostics(&reads_age)[0], "spawn", DiagnosticKind::SpawnReadsParticle);
    let shape_dependent = scene
        .add_upstream("sphere", "", "dots.shape")
        .add_upstream("shape_distance", "", "sphere.radius")
        .add_upstream("box", "", "shape_distance.shape");
    assert_diagnostic(
        &collect_diagnostics(&shape_dependent)[0],
        "sphere",
        DiagnosticKind::ShapeDependsOnShape,
    );
}

#[test]
fn shared_value_node_is_generated_once() {
    let mut scene = Scene::burst(1, "").node("sum 0", "add", "a: Float(1)");
    for depth in 1..=40 {
        let (previous, node) = (format!("sum {}", depth - 1), format!("sum {depth}"));
        scene = scene
            .node(&node, "add", "")
            .wire(&previous, &format!("{node}.a"))
            .wire(&previous, &format!("{node}.b"));
    }
    assert_eq!(scene.wire("sum 40", "dots.size").start().read_single_particle().size, 2f32.powi(40));
}

#[test]
fn spline_evaluates_and_integrates_as_a_cubic() {
    // The spline equals age³.
    let cubic =
        "curve: Spline([(0, 0, None, Some(0)), (0.5, 0.125, Some(0.75), Some(0.75)), (1, 1, Some(3), None)])";
    let scene = Scene::burst(1, "size: Float(1), spin: Vec3(0, 0, 100)").add_downstream(
        "move",
        "size_over_life",
        cubic,
    );
    let mut playback = scene.add_downstream("size_over_life", "spin_over_life", cubic).start();
    for age in [0.25f32, 0.6, 0.9] {
        let particle = playback.run_to(age.into()).read_single_particle();
        assert_near(particle.size, age.powi(3), 1e-4);
        assert_near(particle.rotation.z, 25.0 * age.powi(4), 1e-2);
    }
}

#[test]
fn capacity_covers_a_spline_rate_that_overshoots_its_keys() {
    let counts = Scene::layer(
        "rate",
        "per_second: Spline([(0, 0, None, Some(6000)), (1, 0, Some(-6000), None)])",
        "lifetime: Float(9)",
    )
    .simulate_to(1.0)
    .read_layer_counts("dots");
    assert!(counts.born.abs_diff(1000) < 5 && counts.dropped == 0, "{counts:?}");
}
