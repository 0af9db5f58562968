//! The `faisca` command line.
//!
//! `arguments` declares the options and `dispatch` runs the selected subcommand, each of which has its
//! own module. Results go to standard output; progress, warnings and errors go to standard error.

mod arguments;
mod bench;
mod check;
mod completions;
mod console;
mod dispatch;
mod error;
mod export;
mod interrupt;
mod load;
mod nodes;
mod overrides;
mod presets;
mod render;
mod simulate;
mod values;
mod window;

pub use dispatch::run;
