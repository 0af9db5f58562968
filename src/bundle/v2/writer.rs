//! Splits a program into the entries of a version 2 bundle.

use bytemuck::cast_slice;

use super::manifest::{Manifest, SOURCE_PREFIX, format_texture_name};
use super::texture::encode_texture;
use crate::bundle::archive::File;
use crate::bundle::entries::{format_data_name, format_indices_name, format_kernel_names};
use crate::bundle::format::{FORMAT_NAME, MANIFEST_NAME, VERSION};
use crate::program::{PrimitiveKind, Program, Texture};

/// Returns the entries of a bundle that has no source. The manifest is first.
pub fn files(program: &Program) -> Vec<File> {
    let (textures, bound_textures) = deduplicate_textures(program);
    let manifest = Manifest {
        format: FORMAT_NAME.into(),
        version: VERSION,
        program: program.clone(),
        textures: textures.iter().map(|&texture| Texture { pixels: Vec::new(), ..*texture }).collect(),
        bound_textures,
        data_block_count: program.data.len(),
    };

    let mut files = Vec::new();
    let mut add_file = |name: String, bytes: Vec<u8>| files.push(File { name, bytes });
    add_file(MANIFEST_NAME.into(), serde_json::to_vec_pretty(&manifest).expect("a manifest has no maps"));
    for id in program.kernel_ids() {
        let ([code_name, values_name], kernel) = (format_kernel_names(id), program.kernel(id));
        add_file(code_name, kernel.code.as_bytes().into());
        add_file(values_name, cast_slice(&kernel.values).into());
    }
    for (index, renderer) in program.renderers.iter().enumerate() {
        if let PrimitiveKind::Models { indices } = &renderer.primitive {
            add_file(format_indices_name(index), cast_slice(indices).into());
        }
    }
    for (index, texture) in textures.into_iter().enumerate() {
        // An invalid texture cannot be encoded. Its empty entry makes `read` reject the bundle.
        let bytes = if texture.validate().is_ok() { encode_texture(texture) } else { Vec::new() };
        add_file(format_texture_name(index), bytes);
    }
    for (index, block) in program.data.iter().enumerate() {
        add_file(format_data_name(index), cast_slice(block).into());
    }
    files
}

/// Returns the entries of [`files`], followed by the files of `source` in the directory `source/`.
pub fn files_with_source(program: &Program, source: Vec<File>) -> Vec<File> {
    let source =
        source.into_iter().map(|file| File { name: format!("{SOURCE_PREFIX}{}", file.name), ..file });
    files(program).into_iter().chain(source).collect()
}

/// Returns the distinct textures of `program` and, for each renderer, the indices of its textures.
fn deduplicate_textures(program: &Program) -> (Vec<&Texture>, Vec<Vec<usize>>) {
    let (mut textures, mut bound_textures) = (Vec::<&Texture>::new(), Vec::new());
    for renderer in &program.renderers {
        let indices = renderer.textures.iter().map(|texture| {
            textures.iter().position(|&other| *other == **texture).unwrap_or_else(|| {
                textures.push(texture);
                textures.len() - 1
            })
        });
        bound_textures.push(indices.collect());
    }
    (textures, bound_textures)
}
