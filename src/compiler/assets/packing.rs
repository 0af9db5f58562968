//! Packs data into the four-word vectors of a data block.

use glam::{UVec3, Vec3};

use crate::program::abi::{GridHeader, Record, Vector};

pub fn pack_grid_header(
    point_counts: UVec3,
    origin: Vec3,
    spacing: Vec3,
) -> [Vector; GridHeader::VECTOR_COUNT as usize] {
    bytemuck::cast(GridHeader { point_counts, origin, spacing, ..GridHeader::default() })
}

/// Packs four words into each vector, and pads the last vector with zeros.
pub fn pack_words(words: &[u32]) -> impl Iterator<Item = [u32; 4]> {
    words.chunks(4).map(|chunk| std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0)))
}
