//! Console output: results on standard output, messages and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::CliError;

/// Writes one line to standard error. Unlike `eprintln!`, it does not panic on an I/O error.
pub fn print_to_stderr(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Calls `write` with buffered standard output, then appends a newline and flushes.
pub fn write_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), CliError> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
        // A broken pipe is not an error: a reader such as `head` may exit early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CliError::Stdout(error)),
        _ => Ok(()),
    }
}

pub fn print_line(text: impl Display) -> Result<(), CliError> {
    write_stdout(|out| write!(out, "{text}"))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), CliError> {
    write_stdout(|out| Ok(serde_json::to_writer(out, value)?))
}

/// A progress bar over effect time. It is hidden unless standard error is a terminal.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &'static str, total_seconds: f64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
            .expect("the template is valid");
        Self(
            ProgressBar::new((total_seconds * 1e3) as u64)
                .with_style(style)
                .with_message(label)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn set_time(&self, seconds: f64) {
        self.0.set_position((seconds * 1e3) as u64);
    }
}
