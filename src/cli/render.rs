//! `faisca render`.

use std::ops::ControlFlow;

use super::arguments::RenderOptions;
use super::console::{Progress, print_json, print_line, print_to_stderr};
use super::error::{ArgumentError, CliError};
use super::interrupt;
use super::load::load_program;
use crate::capacity::CapacityBounds;
use crate::preview::Gpu;
use crate::recording::{OutputFormat, Recording};

/// Returns the frame times that `--time`, `--from`, `--to` and `--fps` select, in seconds.
fn select_frame_times(
    options: &RenderOptions,
    output: &OutputFormat,
    bounds: &CapacityBounds,
) -> Result<Vec<f64>, CliError> {
    let from = options.from.unwrap_or(0.0);
    let to = options.to.or(bounds.end_time().filter(|&end| end > from)).unwrap_or(from + 4.0);
    match output {
        OutputFormat::Image(_) if options.from.or(options.to).is_some() => {
            Err(ArgumentError::RangeForSingleImage.into())
        }
        OutputFormat::Image(_) => Ok(vec![options.time.unwrap_or(bounds.representative_time())]),
        _ if options.time.is_some() => Err(ArgumentError::TimeForMultipleFrames.into()),
        _ if to <= from => Err(ArgumentError::EmptyRange { from, to }.into()),
        _ => Ok(output.compute_frame_times(from, to, options.fps)?),
    }
}

pub fn run(options: &RenderOptions) -> Result<(), CliError> {
    let (output, fps, look) =
        (OutputFormat::from_path(&options.output, options.sheet)?, options.fps, options.view.to_look());
    let size = options.view.size.unwrap_or(if options.sheet.is_some() { [256; 2] } else { [1280, 720] });
    output.validate(size, fps, look)?;
    let program = load_program(&options.play)?;
    let moments = select_frame_times(options, &output, &CapacityBounds::of(&program))?;
    let script = options.events.resolve_events(&program)?;

    let gpu = Gpu::headless()?;
    let (path, viewpoint) = (options.output.clone(), options.view.resolve_viewpoint(&gpu, &program)?);
    let (frame_count, progress) = (moments.len(), Progress::new("Rendering", moments[moments.len() - 1]));
    let recording = Recording {
        path,
        format: output,
        frame_times: moments,
        size,
        fps,
        look,
        viewpoint,
        seed: options.play.seed,
        scheduled_events: script,
    };
    interrupt::install_handlers();
    let (files, dropped_count) = recording.run(&gpu, program, |time| {
        progress.set_time(time);
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    drop(progress);
    if dropped_count > 0 {
        print_to_stderr(format_args!(
            "warning: {dropped_count} spawns were dropped at capacity; `faisca simulate` shows the count per layer"
        ));
    }

    let files: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    if options.json {
        print_json(&serde_json::json!({"frames": frame_count, "files": files}))
    } else {
        print_line(files.join("\n"))
    }
}
