//! The phases of a benchmark: empty frames, loading, warm-up, wall-clock frames and GPU-timed frames.

use std::time::{Duration, Instant};

use super::harness::{BenchHarness, GpuFrameTimes, elapsed_ms};
use super::report::{BenchReport, format_table};
use crate::capacity::CapacityBounds;
use crate::cli::arguments::BenchOptions;
use crate::cli::console::{Progress, print_json, print_line};
use crate::cli::error::CliError;
use crate::cli::load::load_program;
use crate::runtime::{BodyTimes, Runtime};

const MAX_WARM_UP_SECONDS: f64 = 30.0;

fn quantile(samples: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * fraction).round() as usize]
}

pub fn run(options: &BenchOptions) -> Result<(), CliError> {
    let program = load_program(&options.play)?;
    let mut harness = BenchHarness::new(options, &program)?;
    let empty_ms = quantile((0..30).map(|_| harness.run_frame(None).completed_ms), 0.5);

    let start = Instant::now();
    harness.load(&program)?;
    harness.spawn_if_finished();
    harness.run_frame(None);
    let first_frame_ms = elapsed_ms(start);

    // A continuous effect warms up for one particle lifetime. A one-shot is measured from its start.
    let span = CapacityBounds::of(&program).instance_span();
    let warm_up_seconds = if span.last_birth.is_finite() { 0.0 } else { span.tail.min(MAX_WARM_UP_SECONDS) };
    let phase_seconds = f64::from(options.frames) / options.fps;
    let progress = Progress::new("Timing", warm_up_seconds + 2.0 * phase_seconds);
    for frame in 0..(warm_up_seconds / Runtime::LONGEST_FRAME.as_secs_f64()).ceil() as u32 {
        harness.runtime.update(Runtime::LONGEST_FRAME);
        harness.gpu.wait();
        progress.set_time((Runtime::LONGEST_FRAME * frame).as_secs_f64());
    }
    let (mut frame_times, mut gpu_times) = (Vec::new(), Vec::new());
    let (mut counts, mut body_times) = (Vec::new(), Vec::new());
    for frame in 0..2 * options.frames {
        harness.spawn_if_finished();
        // Timestamp queries add overhead, so wall-clock times are measured in separate frames.
        if frame < options.frames {
            frame_times.push(harness.run_frame(None));
            body_times.push(harness.runtime.body_times());
        } else {
            gpu_times.extend(harness.run_gpu_timed_frame()?);
        }
        if frame == options.frames / 2 {
            for &effect in &harness.effects {
                counts.extend(harness.runtime.counts(effect)?.wait()?.layers);
            }
        }
        progress.set_time(warm_up_seconds + f64::from(frame) / options.fps);
    }
    drop(progress);

    let median_body_ms = |select: fn(&BodyTimes) -> Duration| {
        program
            .body_layers()
            .next()
            .map(|_| quantile(body_times.iter().map(|times| 1e3 * select(times).as_secs_f64()), 0.5))
    };
    let median_gpu_ms = |select: fn(&GpuFrameTimes) -> f64| {
        (!gpu_times.is_empty()).then(|| quantile(gpu_times.iter().map(select), 0.5))
    };
    let adapter = harness.gpu.device.adapter_info();
    let report = BenchReport {
        adapter: format!("{} ({:?})", adapter.name, adapter.backend),
        alive: counts.iter().map(|layer| layer.alive).sum(),
        dropped: counts.iter().map(|layer| layer.dropped).sum(),
        frame_ms: quantile(frame_times.iter().map(|times| times.completed_ms), 0.5),
        frame_p95_ms: quantile(frame_times.iter().map(|times| times.completed_ms), 0.95),
        empty_ms,
        cpu_ms: quantile(frame_times.iter().map(|times| times.submitted_ms), 0.5),
        rapier_ms: median_body_ms(|times| times.solving),
        body_exchange_ms: median_body_ms(|times| times.exchanging),
        body_wait_ms: median_body_ms(|times| times.waiting),
        gpu_simulate_ms: median_gpu_ms(|times| times.simulate_ms),
        gpu_draw_ms: median_gpu_ms(|times| times.draw_ms),
        gpu_bytes: harness.effects.iter().map(|&effect| harness.runtime.gpu_bytes(effect)).sum(),
        view_bytes: harness.preview.view().gpu_bytes(),
        first_frame_ms,
        scale: harness.transforms[0].scale,
        light: (!options.no_draw).then(|| harness.measure_brightness()).transpose()?,
    };
    if options.json { print_json(&report) } else { print_line(format_table(&report)) }
}
