//! Lossless compression of a texture with its mip levels.
//!
//! `planes` splits the pixels into byte planes. `spatial` predicts each sample of the first level from its
//! neighbours, with weights that `training` fits to the plane, and `mipmap` predicts each further level from
//! the previous one. `rans` entropy-codes the prediction errors. Decoding uses only integer arithmetic.
//!
//! PNG cannot replace this: the first levels alone of the `campfire` preset take 1.09 MB as PNG files.

mod mipmap;
mod planes;
mod rans;
mod spatial;
mod training;

pub use planes::{decode_pixels, encode_texture};
