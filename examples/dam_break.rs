//! Simulates a collapsing water column on the GPU, and plots its front against the measurements of
//! Martin and Moyce, Phil. Trans. R. Soc. A 244 (1952).
//!
//!     cargo run --release --example dam_break > docs/images/dam_break.svg

use std::error::Error;

use faisca::compiler::Compiler;
use faisca::document::Effect;
use faisca::glam::{Vec2, vec2};
use faisca::preview::{Gpu, Playback};
use faisca::runtime::Runtime;

/// The initial width `a`, in metres. The initial height is `2a`.
const COLUMN_WIDTH: f32 = 0.8;
const MEASURED: [Vec2; 4] = [vec2(1.19, 1.44), vec2(1.83, 2.11), vec2(2.51, 3.0), vec2(3.11, 3.89)];

/// Returns the dimensionless time and front position `(t √(2g / a), x / a)` at each step.
fn simulate_front(gpu: &Gpu, particles_per_width: u32) -> Result<Vec<Vec2>, Box<dyn Error>> {
    let spacing = COLUMN_WIDTH / particles_per_width as f32;
    let text = format!(
        r#"Effect(version: 1, nodes: [
            (id: "water", kind: "fluid_block", values: {{"center": Vec3(0.4, 0.8, 0), "size": Vec3(0.8, 1.6, 0.4), "spacing": Float({spacing})}}),
            (id: "gravity", kind: "gravity"),
            (id: "tank", kind: "box", values: {{"center": Vec3(3, 2, 0), "size": Vec3(6, 4, 0.4)}}),
            (id: "walls", kind: "collider", values: {{"inside": Bool(true)}}),
            (id: "move", kind: "fluid", values: {{"spacing": Float({spacing})}}),
        ], wires: [("water.particles", "move.particles"), ("gravity.force", "move.forces"),
            ("tank.shape", "walls.shape"), ("walls.collider", "move.colliders")])"#
    );
    let (effect, _) = Effect::from_ron(&text).map_err(|diagnostics| diagnostics[0].to_string())?;
    let program =
        Compiler::default().compile(&effect, ".".as_ref()).program.ok_or("the effect does not compile")?;
    let mut playback = Playback::start(gpu, Runtime::new(&gpu.device, &gpu.queue), program, 0)?;
    let mut points = Vec::new();
    for seconds in (0..=41).map(|step| step as f32 / 60.0) {
        playback.play_to(seconds.into(), 60.0, |_| {});
        let max_x = playback.runtime.particles(playback.effect)?[0]
            .iter()
            .map(|particle| particle.position.x)
            .fold(0.0, f32::max);
        points
            .push(vec2(seconds * (2.0 * 9.81 / COLUMN_WIDTH).sqrt(), (max_x + spacing / 2.0) / COLUMN_WIDTH));
    }
    Ok(points)
}

fn to_svg_coordinates(point: Vec2) -> Vec2 {
    vec2(60.0 + 130.0 * point.x, 400.0 - 75.0 * point.y)
}

fn print_polyline(points: &[Vec2], color: &str) {
    let pairs: Vec<_> = points
        .iter()
        .map(|&point| to_svg_coordinates(point))
        .map(|point| format!("{:.1},{:.1}", point.x, point.y))
        .collect();
    println!(r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="1.6"/>"#, pairs.join(" "));
}

fn print_label(point: Vec2, color: &str, text: impl std::fmt::Display) {
    println!(
        r#"<text x="{:.0}" y="{:.0}" fill="{color}">{text}</text>"#,
        to_svg_coordinates(point).x,
        to_svg_coordinates(point).y
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::headless()?;
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="540" height="375" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<rect width="540" height="375" fill="white"/>"#);
    for tick in [0.0, 1.0, 2.0, 3.0] {
        print_polyline(&[vec2(tick, 1.0), vec2(tick, 5.0)], "gainsboro");
        print_polyline(&[vec2(0.0, tick + 1.0), vec2(3.5, tick + 1.0)], "gainsboro");
        print_label(vec2(tick - 0.03, 0.75), "black", tick);
        print_label(vec2(-0.13, tick + 0.95), "black", tick + 1.0);
    }
    print_label(vec2(1.4, 0.48), "black", "t √(2g / a)");
    print_label(vec2(-0.4, 4.6), "black", "x / a");
    for (particles_per_width, color, height) in [(16, "#d98a00", 4.45), (32, "#1f82c9", 4.2)] {
        print_polyline(&simulate_front(&gpu, particles_per_width)?, color);
        print_label(vec2(0.1, height), color, format!("faisca, {particles_per_width} particles across"));
    }
    print_label(vec2(0.1, 4.7), "black", "● Martin and Moyce, with ±20%");
    for point in MEASURED {
        print_polyline(&[point * vec2(1.0, 0.8), point * vec2(1.0, 1.2)], "grey");
        println!(
            r#"<circle cx="{:.1}" cy="{:.1}" r="4"/>"#,
            to_svg_coordinates(point).x,
            to_svg_coordinates(point).y
        );
    }
    println!("</svg>");
    Ok(())
}
