//! Locates the user's node files.

use std::path::PathBuf;

/// Returns the directory of the user's nodes, presets and settings: `$FAISCA_HOME`, or the platform default.
pub fn home_directory() -> PathBuf {
    let default_directory = || dirs::config_dir().unwrap_or_else(std::env::temp_dir).join("faisca");
    std::env::var_os("FAISCA_HOME").map_or_else(default_directory, PathBuf::from)
}

/// Returns the search path for node files. A kind in a later directory overrides one in an earlier directory.
fn node_directories(preset_directories: &[PathBuf]) -> Vec<PathBuf> {
    let user_directory =
        std::env::var_os("FAISCA_NODES").map_or_else(|| home_directory().join("nodes"), PathBuf::from);
    std::iter::once(user_directory)
        .chain(preset_directories.iter().flat_map(|directory| [directory.join("nodes"), directory.clone()]))
        .collect()
}

/// Returns every WGSL file on the search path, in a deterministic order.
pub fn find_node_files(preset_directories: &[PathBuf]) -> Vec<PathBuf> {
    let list_directory = |directory: PathBuf| {
        let paths = directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl")))
            .collect();
        files.sort();
        files
    };
    node_directories(preset_directories).into_iter().flat_map(list_directory).collect()
}
