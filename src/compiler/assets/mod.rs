//! Loads the files that nodes reference: sub-system presets, images, models and vector fields.
//!
//! Each file is decoded and baked once, and cached until its fingerprint changes.

mod cache;
mod distance;
mod field;
mod fingerprint;
mod gltf_file;
mod hull;
mod mesh;
mod obj_file;
mod packing;
mod preset_files;
mod primitives;
mod texture;

pub use cache::{AssetCache, LoadedAssets, read_image};
pub use fingerprint::FileFingerprints;
pub use hull::compute_hull;
pub use preset_files::PresetCache;
