//! Migrates version 1 bundles to the current [`Program`](crate::program::Program).
//!
//! `manifest` declares the released JSON, `conversion` maps it to the current types, and `code` extracts
//! the effect code from whole shader modules.

mod code;
mod conversion;
mod manifest;
mod reader;

pub use reader::read_program;
