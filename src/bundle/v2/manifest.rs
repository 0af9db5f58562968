//! The manifest and the entry names of version 2.

use serde::{Deserialize, Serialize};

use crate::program::{Program, Texture};

/// The prefix of the entries that hold the source.
pub const SOURCE_PREFIX: &str = "source/";

/// Code, values, pixels, indices and data blocks are not serialized here; each has its own entry.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: String,
    pub version: u32,
    pub program: Program,
    pub textures: Vec<Texture>,
    /// For each renderer, indices into `textures`.
    pub bound_textures: Vec<Vec<usize>>,
    pub data_block_count: usize,
}

pub fn format_texture_name(index: usize) -> String {
    format!("textures/{index}.planes")
}
