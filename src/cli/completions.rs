//! `faisca completions`.

use clap::CommandFactory;

use super::arguments::Arguments;
use super::console::write_stdout;
use super::error::CliError;

pub fn run(shell: clap_complete::Shell) -> Result<(), CliError> {
    // Generate into a buffer, because `clap_complete` panics on a write error.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "faisca", &mut script);
    write_stdout(|out| out.write_all(&script))
}
