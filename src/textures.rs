//! The built-in textures. `examples/textures` generates them.

use include_dir::{Dir, File, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/textures");

/// Returns the name and the `[columns, rows]` of `NAME.png` or, for a flipbook, `NAME.COLUMNSxROWS.png`.
fn parse_file_name(file: &'static File<'_>) -> Option<(&'static str, [u32; 2])> {
    let stem = file.path().file_stem()?.to_str()?;
    let (name, grid) = stem.split_once('.').unwrap_or((stem, "1x1"));
    let (columns, rows) = grid.split_once('x')?;
    Some((name, [columns.parse().ok()?, rows.parse().ok()?]))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| Some(parse_file_name(file)?.0))
}

/// Returns the PNG data of the texture `name`, and its flipbook `[columns, rows]`.
pub fn get(name: &str) -> Option<(&'static [u8], [u32; 2])> {
    FILES
        .files()
        .find_map(|file| Some((file.contents(), parse_file_name(file).filter(|parsed| parsed.0 == name)?.1)))
}
