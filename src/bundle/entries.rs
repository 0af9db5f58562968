//! The entries that versions 1 and 2 name and lay out identically.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::de::DeserializeOwned;

use super::archive::Archive;
use super::error::{Corruption, Error};
use crate::program::{KernelId, PrimitiveKind, Program, Texture};

/// Returns the names of the code entry and the values entry of a kernel.
pub fn format_kernel_names(id: KernelId) -> [String; 2] {
    let stem = match id {
        KernelId::Schedule => "schedule".into(),
        KernelId::Step(layer) => format!("layers/{layer}.step"),
        KernelId::Inspect(layer) => format!("layers/{layer}.inspect"),
        KernelId::Renderer(renderer) => format!("renderers/{renderer}"),
    };
    [format!("{stem}.wgsl"), format!("{stem}.values")]
}

pub fn format_indices_name(renderer: usize) -> String {
    format!("renderers/{renderer}.indices")
}

pub fn format_data_name(block: usize) -> String {
    format!("data/{block}.vectors")
}

pub fn parse_manifest<T: DeserializeOwned>(json: &[u8]) -> Result<T, Corruption> {
    serde_json::from_slice(json).map_err(|error| Corruption::InvalidManifest { reason: error.to_string() })
}

/// Fills in the kernels, the mesh indices and the data blocks of `program`.
pub fn read_buffers(
    archive: &mut Archive<'_>,
    program: &mut Program,
    data_block_count: usize,
) -> Result<(), Error> {
    for id in program.kernel_ids().collect::<Vec<_>>() {
        let ([code_name, values_name], kernel) = (format_kernel_names(id), program.kernel_mut(id));
        kernel.code = archive.read_text(&code_name)?.into();
        kernel.values = archive.read_elements(&values_name)?;
    }
    for (index, renderer) in program.renderers.iter_mut().enumerate() {
        if let PrimitiveKind::Models { indices } = &mut renderer.primitive {
            *indices = archive.read_elements(&format_indices_name(index))?.into();
        }
    }
    for index in 0..data_block_count {
        program.data.push(archive.read_elements(&format_data_name(index))?.into());
    }
    Ok(())
}

/// Gives each renderer the `textures` that its element of `bound_textures` indexes.
pub fn bind_textures(
    program: &mut Program,
    textures: Vec<Texture>,
    bound_textures: &[Vec<usize>],
) -> Result<(), Corruption> {
    let textures: Vec<_> = textures.into_iter().map(intern_texture).collect();
    for (index, renderer) in program.renderers.iter_mut().enumerate() {
        renderer.textures = bound_textures
            .get(index)
            .and_then(|indices| indices.iter().map(|&texture| textures.get(texture).cloned()).collect())
            .ok_or(Corruption::InvalidTextureBinding { renderer: index, texture_count: textures.len() })?;
    }
    Ok(())
}

/// Returns one allocation for all equal textures in the process, so that the runtime uploads them once.
fn intern_texture(texture: Texture) -> Arc<Texture> {
    static INTERNED: Mutex<Vec<Weak<Texture>>> = Mutex::new(Vec::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    interned.retain(|other| other.strong_count() > 0);
    interned.iter().filter_map(Weak::upgrade).find(|other| **other == texture).unwrap_or_else(|| {
        let texture = Arc::new(texture);
        interned.push(Arc::downgrade(&texture));
        texture
    })
}
