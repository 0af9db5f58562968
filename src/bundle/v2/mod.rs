//! Format version 2: effect code without the built-in kernels, compressed textures, and optional source.

mod manifest;
mod reader;
mod texture;
mod writer;

pub use reader::{read_program, read_source_files};
pub use writer::{files, files_with_source};
