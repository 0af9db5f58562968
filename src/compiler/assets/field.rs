//! Parses vector fields in the FGA text format: the resolution, the minimum and maximum corners, and then the
//! vectors with X varying fastest, all separated by commas.

use glam::{Vec3, Vec4};

use super::packing::pack_grid_header;
use crate::document::{AssetError, Limit};

const MAX_VECTORS: usize = 1 << 22;

pub fn bake_field(bytes: &[u8]) -> Result<Vec<[u32; 4]>, AssetError> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let tokens = (1..).zip(text.lines()).flat_map(|(line, tokens)| {
        tokens.split([',', ' ', '\t', '\r']).filter(|token| !token.is_empty()).map(move |token| (line, token))
    });
    let mut numbers = tokens.map(|(line, token)| {
        let number = token.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| AssetError::InvalidNumber { line, token: format!("{token:.20}") })
    });
    let header = numbers.by_ref().take(9).collect::<Result<Vec<_>, _>>()?;
    let &[resolution, min, max] = header.as_chunks().0 else {
        return Err(AssetError::TruncatedFieldHeader { actual: header.len() });
    };
    let [resolution, min, max] = [resolution, min, max].map(Vec3::from);
    if resolution != resolution.floor() || resolution.min_element() < 1.0 {
        return Err(AssetError::InvalidFieldResolution { resolution: resolution.into() });
    }
    let vector_count = resolution.element_product() as usize;
    Limit::FieldVectors.check(vector_count, MAX_VECTORS)?;
    let components = numbers.by_ref().take(3 * vector_count + 1).collect::<Result<Vec<_>, _>>()?;
    if components.len() != 3 * vector_count {
        return Err(AssetError::FieldLengthMismatch {
            expected: 3 * vector_count,
            actual: components.len() + numbers.count(),
        });
    }
    if !max.cmpgt(min).all() {
        return Err(AssetError::InvalidFieldBounds { min: min.into(), max: max.into() });
    }
    let spacing = (max - min) / resolution;
    let vectors = components
        .chunks(3)
        .map(|vector| bytemuck::cast::<Vec4, [u32; 4]>(Vec3::from_slice(vector).extend(0.0)));
    Ok(pack_grid_header(resolution.as_uvec3(), min + spacing / 2.0, spacing)
        .into_iter()
        .chain(vectors)
        .collect())
}
