//! Builds an effect in code, and saves it as a preset for the editor and as a bundle for a game.
//!
//!     cargo run --example in_code && faisca preview sparkler.fxb

use faisca::bundle;
use faisca::compiler::Compiler;
use faisca::document::{Effect, Node, Value, Wire};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let random_between = |low, high| Value::Random(Box::new(low), Box::new(high));
    let nodes = [
        ("flow", "rate", vec![("per_second", Value::Param("sparks".into()))]),
        (
            "sparks",
            "emitter",
            vec![
                ("position", Value::Vec3(0.0, 1.0, 0.0)),
                ("radial_speed", random_between(Value::Float(0.5), Value::Float(3.0))),
                ("lifetime", random_between(Value::Float(0.2), Value::Float(0.7))),
                ("size", Value::Float(0.02)),
                ("color", Value::Color(6.0, 3.0, 1.0, 1.0)),
            ],
        ),
        ("fall", "gravity", vec![]),
        ("move", "simulate", vec![]),
        (
            "draw",
            "sprite",
            vec![("blend", Value::Choice("additive".into())), ("facing", Value::Choice("velocity".into()))],
        ),
    ];
    let wires = [
        ("flow.spawn", "sparks.spawn"),
        ("sparks.particles", "move.particles"),
        ("fall.force", "move.forces"),
        ("move.particles", "draw.particles"),
    ];

    let mut effect = Effect { name: "Sparkler".into(), ..Effect::default() };
    effect.add_parameter("sparks", Value::Float(800.0));
    for (id, kind, values) in nodes {
        effect.nodes.push(Node::new(id.into(), kind));
        values.into_iter().for_each(|(port, value)| effect.set_value(&id.into(), port, Some(value)));
    }
    for (from, to) in wires {
        effect.wires.push(Wire { from: from.to_owned().try_into()?, to: to.to_owned().try_into()? });
    }

    let result = Compiler::default().compile(&effect, ".".as_ref());
    result.problems.iter().for_each(|diagnostic| eprintln!("{diagnostic}"));
    let program = result.program.ok_or("the effect does not compile")?;
    effect.save("sparkler.ron".as_ref())?;
    Ok(std::fs::write("sparkler.fxb", bundle::write(&bundle::files(&program))?)?)
}
