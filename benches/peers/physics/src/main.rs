//! Times the scenes of `benches/scenes/dam_break.ron` on salva and of `bodies.ron` on bare rapier, and prints a line of JSON.
//!
//! `physics-peer salva SUBSTEPS FRAMES` or `physics-peer rapier COUNT FRAMES`

mod bodies;
mod dam_break;

use std::time::Instant;

/// Calls `frame` `frames` times, and returns the median duration in milliseconds.
fn time_frames(frames: u32, mut frame: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        frame();
        1e3 * start.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> = (0..frames).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    match &arguments[1..] {
        [peer, substeps, frames] if peer == "salva" => dam_break::run(substeps.parse()?, frames.parse()?),
        [peer, count, frames] if peer == "rapier" => bodies::run(count.parse()?, frames.parse()?),
        _ => return Err("usage: salva SUBSTEPS FRAMES, or rapier COUNT FRAMES".into()),
    }
    Ok(())
}
