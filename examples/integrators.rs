//! Solves three equations with each integrator, on the GPU, and plots the results against the
//! exact solutions.
//!
//!     cargo run --example integrators > docs/images/integrators.svg

use std::error::Error;

use faisca::compiler::Compiler;
use faisca::document::Effect;
use faisca::glam::{DVec2, Vec2};
use faisca::preview::{Gpu, Playback};
use faisca::runtime::{Particle, Runtime};

const STEP_RATE: u32 = 5;
const METHODS: [(&str, &str); 5] = [
    ("euler", "#d1403a"),
    ("symplectic_euler", "#d98a00"),
    ("verlet", "#2e9646"),
    ("velocity_verlet", "#1f82c9"),
    ("rk4", "#8a4fd1"),
];
/// The width and height of one plot, in pixels.
const PLOT_SIZE: f32 = 170.0;
const MARGIN: Vec2 = Vec2::new(150.0, 30.0);

struct Equation {
    title: [&'static str; 2],
    node: &'static str,
    expression: &'static str,
    initial_x: f32,
    seconds: u32,
    /// The lower-left and upper-right corners of the plot.
    bounds: [Vec2; 2],
    point: fn(&Particle) -> Vec2,
    exact_solution: fn(f64) -> DVec2,
}

/// There is no closed-form solution, so this uses the midpoint method in `f64` with 20,000 steps.
fn solve_van_der_pol(seconds: f64) -> DVec2 {
    let derivative = |state: DVec2| DVec2::new(state.y, (1.0 - state.x * state.x) * state.y - state.x);
    let dt = seconds / 20_000.0;
    (0..20_000)
        .fold(DVec2::new(0.5, 0.0), |state, _| state + derivative(state + derivative(state) * dt / 2.0) * dt)
}

const EQUATIONS: [Equation; 3] = [
    Equation {
        title: ["y′ = y³ − y", "y against time"],
        node: "custom_flow",
        expression: "position * position * position - position",
        initial_x: 0.95,
        seconds: 4,
        bounds: [Vec2::new(-0.1, -0.05), Vec2::new(4.1, 1.05)],
        point: |particle| Vec2::new(particle.age, particle.position.x),
        exact_solution: |t| DVec2::new(t, (1.0 + (0.95f64.powi(-2) - 1.0) * (2.0 * t).exp()).powf(-0.5)),
    },
    Equation {
        title: ["r′ = (−y, x)", "the path"],
        node: "custom_flow",
        expression: "vec3f(-position.y, position.x, 0.0)",
        initial_x: 1.0,
        seconds: 8,
        bounds: [Vec2::splat(-2.3), Vec2::splat(2.3)],
        point: |particle| particle.position.truncate(),
        exact_solution: DVec2::from_angle,
    },
    Equation {
        title: ["x″ = (1 − x²) x′ − x", "x′ against x"],
        node: "custom_force",
        expression: "(1.0 - position * position) * velocity - position",
        initial_x: 0.5,
        seconds: 16,
        bounds: [Vec2::splat(-3.7), Vec2::splat(3.7)],
        point: |particle| Vec2::new(particle.position.x, particle.velocity.x),
        exact_solution: solve_van_der_pol,
    },
];

fn solve(gpu: &Gpu, equation: &Equation, method: &str) -> Result<Vec<Vec2>, Box<dyn Error>> {
    let Equation { node, expression, initial_x, .. } = equation;
    let text = format!(
        r#"Effect(version: 1, step_rate: {STEP_RATE}, nodes: [
            (id: "once", kind: "burst"),
            (id: "dot", kind: "emitter", values: {{"lifetime": Choice("endless"), "position": Vec3({initial_x}, 0, 0)}}),
            (id: "law", kind: "{node}", values: {{"expression": Text("{expression}")}}),
            (id: "move", kind: "simulate", values: {{"integrator": Choice("{method}")}}),
        ], wires: [("once.spawn", "dot.spawn"), ("dot.particles", "move.particles"), ("law.force", "move.forces")])"#
    );
    let (effect, _) = Effect::from_ron(&text).map_err(|problems| problems[0].to_string())?;
    let program =
        Compiler::default().compile(&effect, ".".as_ref()).program.ok_or("the effect does not compile")?;
    let mut playback = Playback::start(gpu, Runtime::new(&gpu.device, &gpu.queue), program, 0)?;
    let mut points = Vec::new();
    for step in 0..=equation.seconds * STEP_RATE {
        playback.play_to(f64::from(step) / f64::from(STEP_RATE), STEP_RATE.into(), |_| {});
        points.push((equation.point)(&playback.runtime.particles(playback.effect)?[0][0]));
    }
    Ok(points)
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::headless()?;
    let Vec2 { x: width, y: height } = MARGIN + Vec2::new(5.0, 3.0) * (PLOT_SIZE + 8.0);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    for (row, equation) in EQUATIONS.iter().enumerate() {
        let exact_points: Vec<_> = (0..=300)
            .map(|index| (equation.exact_solution)(f64::from(index * equation.seconds) / 300.0).as_vec2())
            .collect();
        for (column, (method, color)) in METHODS.into_iter().enumerate() {
            let corner = MARGIN + Vec2::new(column as f32, row as f32) * (PLOT_SIZE + 8.0);
            let print_polyline = |points: &[Vec2], color: &str, width: f32| {
                let [low, high] = equation.bounds;
                let scaled = points.iter().map(|&point| (point - low) / (high - low) * PLOT_SIZE);
                let coordinates: Vec<_> = scaled
                    .map(|point| format!("{:.1},{:.1}", corner.x + point.x, corner.y + PLOT_SIZE - point.y))
                    .collect();
                println!(
                    r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="{width}"/>"#,
                    coordinates.join(" ")
                );
            };
            println!(
                r#"<rect x="{}" y="{}" width="{PLOT_SIZE}" height="{PLOT_SIZE}" fill="whitesmoke"/>"#,
                corner.x, corner.y
            );
            print_polyline(&exact_points, "silver", 4.0);
            print_polyline(&solve(&gpu, equation, method)?, color, 1.3);
            if row == 0 {
                println!(
                    r#"<text x="{}" y="20" text-anchor="middle" fill="{color}">{method}</text>"#,
                    corner.x + PLOT_SIZE / 2.0
                );
            }
            for (offset, title) in [0.0, 20.0].into_iter().zip(equation.title).filter(|_| column == 0) {
                println!(r#"<text x="8" y="{}">{title}</text>"#, corner.y + PLOT_SIZE / 2.0 + offset);
            }
        }
    }
    println!("</svg>");
    Ok(())
}
