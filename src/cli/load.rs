//! Loads the effect named on the command line.

use std::sync::Arc;

use super::arguments::EffectOptions;
use super::console::print_to_stderr;
use super::error::CliError;
use crate::compiler::Compiler;
use crate::program::Program;
use crate::source::Playable;

/// Reads and compiles `options.effect`, prints its warnings, and applies `--set`.
pub fn load_program(options: &EffectOptions) -> Result<Arc<Program>, CliError> {
    load_with(options, &mut Compiler::default())
}

/// Like [`load_program`], with a `compiler` that the caller can query afterwards.
pub fn load_with(options: &EffectOptions, compiler: &mut Compiler) -> Result<Arc<Program>, CliError> {
    let (mut program, warnings) = Playable::find(&options.effect)?.load_program(compiler)?;
    warnings.0.iter().for_each(print_to_stderr);
    options.apply_parameter_overrides(&mut program)?;
    Ok(program.into())
}
