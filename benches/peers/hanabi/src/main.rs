//! Times bevy_hanabi without a window and prints one line of JSON.

mod options;
mod rig;
mod workloads;

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::prelude::{Entity, Srgba, Visibility};
use bevy_hanabi::CompiledParticleEffect;

use crate::{
    options::{Options, USAGE},
    rig::Rig,
};

/// Pinned exactly in Cargo.toml.
const HANABI_VERSION: &str = "0.20.0";
const START_TIMEOUT: Duration = Duration::from_secs(60);
const MIN_SAMPLES: usize = 10;

fn main() -> ExitCode {
    let result = Options::parse(std::env::args().skip(1))
        .map_err(|error| format!("{error}\n\n{USAGE}"))
        .and_then(|options| run(&options));
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hanabi-peer: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), String> {
    let mut rig = Rig::new(options);

    run_until(&mut rig, "Bevy's pipelines", |rig| {
        rig.frame();
        !rig.compiling()
    })?;
    for _ in 0..60 {
        rig.frame();
    }
    let empty = sample(options, || rig.frame());
    let empty_gpu = sample(options, || rig.probed_frame());
    let empty_bytes = rig.allocated_bytes();

    let spawned = Instant::now();
    let scene = workloads::spawn(rig.world(), options);
    let frames_to_first = run_until(&mut rig, "the first particle", |rig| {
        rig.probed_frame().quads.is_some_and(|quads| quads > 0.0)
    })?;
    let first_ms = spawned.elapsed().as_secs_f64() * 1e3;
    let all_ready = |rig: &mut Rig| {
        let world = rig.world();
        let ready = |&effect| world.get::<CompiledParticleEffect>(effect).is_some_and(|e| e.is_ready());
        scene.effects.iter().all(ready) && !rig.compiling()
    };
    if !all_ready(&mut rig) {
        run_until(&mut rig, "the effects' pipelines", |rig| {
            rig.frame();
            all_ready(rig)
        })?;
    }
    let ready_ms = spawned.elapsed().as_secs_f64() * 1e3;

    set_visibility(&mut rig, &scene.effects, false);
    for _ in 0..options.warmup {
        rig.frame();
    }
    set_visibility(&mut rig, &scene.effects, options.draw);
    for _ in 0..5 {
        rig.frame();
    }
    let wall = sample(options, || rig.frame());
    let gpu = sample(options, || rig.probed_frame());
    if !options.draw && gpu.iter().any(|probe| probe.quads.is_some()) {
        return Err("hidden effects were drawn".into());
    }

    // A full population in the first visible frame also proves that hidden
    // effects continued to simulate.
    set_visibility(&mut rig, &scene.effects, true);
    let final_probe = rig.probed_frame();
    let bytes = difference(rig.allocated_bytes(), empty_bytes);

    let frame_ms = quantile(wall.iter().map(|w| w.total), 0.5);
    let empty_ms = quantile(empty.iter().map(|w| w.total), 0.5);
    let gpu_ms = quantile(gpu.iter().filter_map(|p| p.frame_ms), 0.5);
    let gpu_empty_ms = quantile(empty_gpu.iter().filter_map(|p| p.frame_ms), 0.5);
    let fields = [
        ("workload", format!("{:?}", options.name)),
        ("adapter", format!("{:?}", rig.adapter())),
        ("hanabi", format!("{HANABI_VERSION:?}")),
        ("size", format!("\"{}x{}\"", options.size.0, options.size.1)),
        ("draw", options.draw.to_string()),
        ("distinct", options.distinct.to_string()),
        ("multi_threaded", options.multi_threaded.to_string()),
        ("effects", scene.effects.len().to_string()),
        ("particles", options.particles.to_string()),
        ("live", format_number(final_probe.quads, 0)),
        ("fragments", format_number(final_probe.fragments, 0)),
        ("warmup", options.warmup.to_string()),
        ("frames", wall.len().to_string()),
        ("median_ms", format_number(frame_ms, 3)),
        ("p95_ms", format_number(quantile(wall.iter().map(|w| w.total), 0.95), 3)),
        ("empty_ms", format_number(empty_ms, 3)),
        ("net_ms", format_number(difference(frame_ms, empty_ms), 3)),
        ("cpu_ms", format_number(quantile(wall.iter().map(|w| w.cpu), 0.5), 3)),
        ("cpu_empty_ms", format_number(quantile(empty.iter().map(|w| w.cpu), 0.5), 3)),
        ("gpu_ms", format_number(gpu_ms, 3)),
        ("gpu_empty_ms", format_number(gpu_empty_ms, 3)),
        ("gpu_simulate_ms", format_number(quantile(gpu.iter().filter_map(|p| p.simulate_ms), 0.5), 3)),
        ("light", format_number(Some(compute_mean_brightness(&rig.capture_image())), 6)),
        ("bytes_per_particle", scene.bytes_per_particle.to_string()),
        ("allocated_bytes", format_number(bytes, 0)),
        ("first_particle_ms", format_number(Some(first_ms), 1)),
        ("first_particle_frames", frames_to_first.to_string()),
        ("all_ready_ms", format_number(Some(ready_ms), 1)),
    ];
    let fields = fields.map(|(key, value)| format!("\"{key}\":{value}"));
    println!("{{{}}}", fields.join(","));
    Ok(())
}

/// Calls `step` until it returns true, and returns the number of calls.
fn run_until(
    rig: &mut Rig,
    description: &str,
    mut step: impl FnMut(&mut Rig) -> bool,
) -> Result<u32, String> {
    let start = Instant::now();
    let mut calls = 1;
    while !step(rig) {
        if start.elapsed() > START_TIMEOUT {
            return Err(format!("timed out waiting for {description}"));
        }
        calls += 1;
    }
    Ok(calls)
}

fn set_visibility(rig: &mut Rig, effects: &[Entity], visible: bool) {
    let visibility = if visible { Visibility::Visible } else { Visibility::Hidden };
    for &effect in effects {
        rig.world().entity_mut(effect).insert(visibility);
    }
}

fn sample<T>(options: &Options, mut frame: impl FnMut() -> T) -> Vec<T> {
    let start = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < options.frames as usize
        && (samples.len() < MIN_SAMPLES || start.elapsed().as_secs_f64() < options.seconds)
    {
        samples.push(frame());
    }
    samples
}

fn quantile(values: impl Iterator<Item = f64>, q: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(values[(last as f64 * q).round() as usize])
}

/// Returns the mean linear value of 8-bit sRGB channels.
fn compute_mean_brightness(channels: &[u8]) -> f64 {
    let linear = |&value: &u8| f64::from(Srgba::gamma_function(f32::from(value) / 255.0));
    channels.iter().map(linear).sum::<f64>() / channels.len() as f64
}

fn difference(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    Some(a? - b?)
}

fn format_number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("null".into(), |value| format!("{value:.decimals$}"))
}
