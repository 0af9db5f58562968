//! `faisca check`.

use super::arguments::CheckOptions;
use super::console::{print_json, print_line, print_to_stderr};
use super::error::CliError;
use crate::compiler::Compiler;
use crate::runtime::Cost;
use crate::source::{DiagnosticReport, Playable};

/// A component of an effect's worst-case cost that exceeds a `--max-*` option.
#[derive(Debug, thiserror::Error)]
#[error("the effect can require {required} {unit}; {option} is {limit}")]
struct LimitExceeded {
    option: &'static str,
    unit: &'static str,
    required: f64,
    limit: f64,
}

fn find_exceeded_limits(options: &CheckOptions, cost: Cost) -> Vec<LimitExceeded> {
    let megabytes = (cost.bytes as f64 / 1e3).ceil() / 1e3;
    let limits = [
        ("--max-particles", "particles", cost.particles as f64, options.max_particles.map(|max| max as f64)),
        ("--max-memory", "MB of GPU memory", megabytes, options.max_memory),
        ("--max-draws", "draws", cost.draws.into(), options.max_draws.map(f64::from)),
    ];
    limits
        .into_iter()
        .filter_map(|(option, unit, required, limit)| {
            limit.filter(|&limit| required > limit).map(|limit| LimitExceeded {
                option,
                unit,
                required,
                limit,
            })
        })
        .collect()
}

pub fn run(options: &CheckOptions) -> Result<(), CliError> {
    let (mut compiler, mut results, mut failed_count) = (Compiler::default(), Vec::new(), 0);
    for name in &options.effects {
        let (cost, DiagnosticReport(mut messages)) =
            match Playable::find(name).and_then(|playable| playable.load_program(&mut compiler)) {
                Ok((program, warnings)) => (Some(Cost::of(&program)), warnings),
                Err(report) => (None, report),
            };
        let exceeded_limits = cost.map(|cost| find_exceeded_limits(options, cost)).unwrap_or_default();
        let is_ok = cost.is_some() && exceeded_limits.is_empty();
        messages.extend(exceeded_limits.iter().map(|error| format!("{}: error: {error}", name.display())));
        messages.iter().for_each(print_to_stderr);
        failed_count += usize::from(!is_ok);
        results.push(serde_json::json!({
            "effect": name.to_string_lossy(),
            "ok": is_ok,
            "problems": messages,
            "particles": cost.map(|cost| cost.particles),
            "gpu_bytes": cost.map(|cost| cost.bytes),
            "draws": cost.map(|cost| cost.draws),
        }));
        if is_ok && !options.json {
            print_line(format_args!("{}: ok", name.display()))?;
        }
    }
    if options.json {
        print_json(&results)?;
    }
    match failed_count {
        0 => Ok(()),
        _ => Err(CliError::CheckFailed { failed_count, total_count: options.effects.len() }),
    }
}
