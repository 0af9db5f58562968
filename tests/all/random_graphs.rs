//! Property tests on graphs that are built by seeded random edits.

use faisca::catalog::Catalog;
use faisca::compiler::{Compiler, connect};
use faisca::document::{DiagnosticKind, Effect, PortRef, Value, Wire};
use faisca::preview::Playback;
use faisca::runtime::Cost;

use crate::support::*;

/// Assigns extreme numbers to random ports. It keeps an edit if the effect compiles to fewer than 20,000
/// particles.
fn assign_extreme_values(effect: &mut Effect, compiler: &mut Compiler, rng: &mut fastrand::Rng) {
    let catalog = Catalog::built_in();
    for _ in 0..25 {
        let (mut edited, node) = (effect.clone(), rng.choice(&effect.nodes).unwrap());
        let port = rng.choice(&catalog.get(&node.kind).unwrap().inputs).unwrap();
        let number = rng.choice([0.0, -1.0, 1e-9, 0.5, 1e6, -1e6]).unwrap();
        edited.set_value(&node.id, &port.name, Some(Value::Float(number)));
        if compiler
            .compile(&edited, ".".as_ref())
            .program
            .is_some_and(|program| Cost::of(&program).particles < 20_000)
        {
            *effect = edited;
        }
    }
}

/// Simulates `effect`, asserts that all particle attributes are finite, and returns the particle count.
fn assert_finite(effect: &Effect) -> usize {
    let mut playback = Playback::start(&GPU, create_runtime(), Scene(effect.clone()).compile(), 0).unwrap();
    let particles = playback.run_to(0.2).read_layers().concat();
    for particle in &particles {
        let vectors = [particle.position, particle.velocity, particle.rotation, particle.scale];
        assert!(
            vectors.iter().all(|vector| vector.is_finite())
                && particle.color.is_finite()
                && particle.size.is_finite(),
            "{particle:?} in {}",
            effect.to_ron()
        );
    }
    particles.len()
}

#[test]
fn random_graphs_simulate_or_fail_before_code_generation() {
    let (catalog, mut compiler, mut rng) =
        (Catalog::built_in(), Compiler::default(), fastrand::Rng::with_seed(2));
    let kinds: Vec<_> = catalog
        .kinds()
        .filter(|kind| kind.inputs.iter().all(|port| !matches!(port.default, Some(Value::File(_)))))
        .collect();
    let constants = [
        Value::Float(1.0),
        Value::Int(1),
        Value::Bool(true),
        Value::Vec2(1.0, 1.0),
        Value::Vec3(1.0, 1.0, 1.0),
        Value::Color(1.0, 1.0, 1.0, 1.0),
    ];
    let mut values = vec![
        Value::Curve(vec![(0.0, 1.0)]),
        Value::Gradient(vec![(0.0, [1.0; 4])]),
        Value::Text("mine".into()),
    ];
    for constant in &constants {
        let parameter = Value::Param(constant.tag().into());
        values.extend([
            constant.clone(),
            Value::random(Value::Float(1.0), parameter.clone()),
            Value::random(constant.clone(), constant.clone()),
            parameter,
        ]);
    }
    let (mut node_count, mut nonempty_count) = (0, 0);
    for _ in 0..12 {
        let scene = constants.iter().fold(Scene::from_ron(FOUNTAIN_PRESET), |scene, constant| {
            scene.with_parameter(constant.tag(), constant.clone())
        });
        let mut effect = scene
            .with_birth_node("set_at_birth", "name: Text(\"mine\")")
            .add_downstream("fade", "set_attribute", "")
            .0;
        for _ in 0..60 {
            let mut edited = effect.clone();
            let node = rng.choice(&effect.nodes).unwrap();
            let port = rng.choice(&catalog.get(&node.kind).unwrap().inputs).unwrap();
            match rng.choice(
                kinds
                    .iter()
                    .filter(|kind| port.wire_type().is_some() && kind.role.output() == port.wire_type())
                    .collect::<Vec<_>>(),
            ) {
                Some(kind) if rng.u8(..3) > 0 => {
                    let from =
                        PortRef::new(&edited.add_node(&kind.name), port.wire_type().unwrap().output_name());
                    edited = connect(
                        &catalog,
                        &edited,
                        ".".as_ref(),
                        Wire { from, to: PortRef::new(&node.id, &port.name) },
                    )
                    .unwrap_or(effect.clone());
                }
                _ => edited.set_value(
                    &node.id,
                    &port.name,
                    rng.choice(port.choices())
                        .map(|choice| Value::Choice(choice.into()))
                        .or(rng.choice(&values).cloned()),
                ),
            }
            let result = compiler.compile(&edited, ".".as_ref());
            assert!(
                result.problems.iter().all(|diagnostic| !matches!(
                    diagnostic.innermost().kind,
                    DiagnosticKind::InvalidShader { .. }
                )),
                "{:?}\n{}",
                result.problems,
                edited.to_ron()
            );
            if result.program.is_some() {
                effect = edited;
            }
        }
        node_count += effect.nodes.len();
        assign_extreme_values(&mut effect, &mut compiler, &mut rng);
        assert_eq!(Effect::from_ron(&effect.to_ron()).unwrap().0, effect);
        nonempty_count += usize::from(assert_finite(&effect) > 0);
    }
    assert!(
        node_count > 12 * 25 && nonempty_count >= 4,
        "{node_count} nodes, {nonempty_count} effects with particles"
    );
}
