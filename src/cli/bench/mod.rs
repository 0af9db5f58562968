//! `faisca bench`: measures the frame times of an effect at steady state.

mod command;
mod harness;
mod report;

pub use command::run;
