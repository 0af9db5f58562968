//! Reads the program and the source of a version 2 bundle.

use super::manifest::{Manifest, SOURCE_PREFIX, format_texture_name};
use super::texture::decode_pixels;
use crate::bundle::archive::{Archive, File};
use crate::bundle::entries::{bind_textures, parse_manifest, read_buffers};
use crate::bundle::error::{Corruption, Error};
use crate::program::Program;

/// Returns the program, which is not yet validated.
pub fn read_program(archive: &mut Archive<'_>, manifest_json: &[u8]) -> Result<Program, Error> {
    let Manifest { mut program, mut textures, bound_textures, data_block_count, .. } =
        parse_manifest(manifest_json)?;
    read_buffers(archive, &mut program, data_block_count)?;
    // A few bytes can encode a large texture, so the total is checked before any is decoded.
    for (index, texture) in textures.iter().enumerate() {
        texture.validate_size().map_err(|error| Corruption::from(error.in_element("textures", index)))?;
        archive.reserve(texture.compute_byte_length())?;
    }
    for (index, texture) in textures.iter_mut().enumerate() {
        let entry = format_texture_name(index);
        let encoded = archive.read_bytes(&entry)?;
        texture.pixels = decode_pixels(texture, &encoded).ok_or(Corruption::InvalidTexture { entry })?;
    }
    bind_textures(&mut program, textures, &bound_textures)?;
    Ok(program)
}

/// Returns the files in `source/`, without that prefix. Empty if the source was stripped.
pub fn read_source_files(archive: &mut Archive<'_>) -> Result<Vec<File>, Error> {
    let mut files = Vec::new();
    for entry in archive.list_names() {
        // Zip tools add an entry for each directory.
        let Some(name) = entry.strip_prefix(SOURCE_PREFIX).filter(|_| !entry.ends_with('/')) else {
            continue;
        };
        if !is_contained_path(name) {
            return Err(Corruption::InvalidSourcePath { entry }.into());
        }
        files.push(File { name: name.into(), bytes: archive.read_bytes(&entry)? });
    }
    Ok(files)
}

/// Returns true if `path` is relative and stays inside its directory on every platform. Non-ASCII
/// characters are allowed because node files are named after WGSL identifiers.
fn is_contained_path(path: &str) -> bool {
    let is_allowed = |character: char| {
        !character.is_ascii() || character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
    };
    path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_allowed))
}

#[cfg(test)]
mod tests {
    use super::is_contained_path;

    #[test]
    fn source_paths_must_stay_inside_their_directory() {
        for path in ["effect.ron", "nodes/força.wgsl", "assets/12.png"] {
            assert!(is_contained_path(path), "{path}");
        }
        for path in ["", "/a", "../a", "a/../../b", "a//b", "a\\b", "C:a", "./a", ".hidden", "a\0"] {
            assert!(!is_contained_path(path), "{path}");
        }
    }
}
