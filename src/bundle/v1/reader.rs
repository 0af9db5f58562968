//! Assembles a program from the entries of a version 1 bundle.

use super::code::migrate_kernels;
use super::manifest::Manifest;
use crate::bundle::archive::Archive;
use crate::bundle::entries::{bind_textures, parse_manifest, read_buffers};
use crate::bundle::error::{Corruption, Error};
use crate::program::{Program, Texture};

/// Returns the migrated program, which is not yet validated.
pub fn read_program(archive: &mut Archive<'_>, manifest_json: &[u8]) -> Result<Program, Error> {
    let manifest: Manifest = parse_manifest(manifest_json)?;
    let mut program = Program::from(manifest.program);
    read_buffers(archive, &mut program, manifest.data_blocks)?;
    let mut textures = Vec::new();
    for (index, texture) in manifest.textures.into_iter().enumerate() {
        let pixels = archive.read_bytes(&format!("textures/{index}.pixels"))?;
        textures.push(Texture { pixels, ..texture.into() });
    }
    bind_textures(&mut program, textures, &manifest.bound_textures)?;
    migrate_kernels(&mut program).map_err(Corruption::from)?;
    Ok(program)
}
