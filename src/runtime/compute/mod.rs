//! The parallel primitives that simulation and rendering are built from.

mod radix_sort;
mod scan;
mod spatial_hash;

pub use radix_sort::RadixSorter;
pub use scan::ScanBatch;
pub use spatial_hash::SpatialHash;
