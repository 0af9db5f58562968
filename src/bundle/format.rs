//! The constants of the format that do not depend on its version.

/// The format version that this release writes, and the latest that it reads.
pub const VERSION: u32 = 2;
/// The file extension of a bundle.
pub const EXTENSION: &str = "fxb";

pub const MANIFEST_NAME: &str = "manifest.json";
/// The value of the manifest's `format` key.
pub const FORMAT_NAME: &str = "faisca bundle";
/// The maximum number of bytes that one read decompresses and decodes.
pub const MAX_UNPACKED_BYTES: u64 = 2 << 30;
