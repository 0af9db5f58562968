//! The entry point: parses the arguments, runs a subcommand and reports its error.

use std::process::ExitCode;

use clap::Parser;

use super::arguments::{Arguments, Command};
use super::console::print_to_stderr;
use super::error::CliError;
use super::{bench, check, completions, export, interrupt, nodes, presets, render, simulate, window};

/// Runs the command given by the process arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let Err(error) = run_command(Arguments::parse()) else { return ExitCode::SUCCESS };
    // SIGINT also terminates a child ffmpeg, which would otherwise be reported as an encoder error.
    let error = if interrupt::is_requested() { CliError::Interrupted } else { error };
    print_to_stderr(&error);
    ExitCode::from(error.exit_status())
}

fn run_command(arguments: Arguments) -> Result<(), CliError> {
    match arguments.command {
        None => window::run_editor(arguments.effect),
        Some(Command::Preview { play, view }) => window::run_preview(play, view),
        Some(Command::Render(options)) => render::run(&options),
        Some(Command::Simulate(options)) => simulate::run(&options),
        Some(Command::Check(options)) => check::run(&options),
        Some(Command::Export(options)) => export::run(&options),
        Some(Command::Bench(options)) => bench::run(&options),
        Some(Command::Completions { shell }) => completions::run(shell),
        Some(Command::Presets { json }) => presets::run(json),
        Some(Command::Nodes { search, json, markdown }) => nodes::run(search.as_deref(), json, markdown),
    }
}
