//! Checks renderers and textures.

use super::error::{
    Validation, check_condition, check_count, check_each, check_equal, check_finite, check_integer,
};
use super::layers::validate_particle_layer_index;
use crate::program::abi::{MAX_MATERIAL_VARYINGS, MAX_TEXTURES};
use crate::program::effect::Program;
use crate::program::renderer::{Blend, Encoding, PrimitiveKind, Renderer, Sorting, StripKind, Texture};

/// In pixels.
const MAX_TEXTURE_SIDE: u32 = 8192;
const MAX_TRIANGLES: usize = 500_000;
const MAX_VERTICES: u32 = 20_000_000;
const MAX_STRIP_SEGMENTS: u32 = 1 << 16;

impl Texture {
    /// Returns the length that `pixels` must have. The size must be valid.
    pub(crate) fn compute_byte_length(&self) -> u64 {
        let bytes_per_pixel = if self.encoding == Encoding::Half { 8 } else { 4 };
        let count_pixels = |level: u32| (self.width >> level).max(1) * (self.height >> level).max(1);
        bytes_per_pixel * (0..self.levels).map(count_pixels).map(u64::from).sum::<u64>()
    }

    /// Checks every field except `pixels`.
    pub(crate) fn validate_size(&self) -> Validation {
        check_integer("width", self.width, 1..=MAX_TEXTURE_SIDE)?;
        check_integer("height", self.height, 1..=MAX_TEXTURE_SIDE)?;
        check_integer("levels", self.levels, 1..=self.width.max(self.height).ilog2() + 1)
    }

    pub(crate) fn validate(&self) -> Validation {
        self.validate_size()?;
        check_equal("pixels.len()", self.pixels.len(), self.compute_byte_length())
    }
}

pub fn validate_renderer(program: &Program, renderer: &Renderer) -> Validation {
    validate_particle_layer_index(program, "layer", renderer.layer)?;
    check_finite("order", renderer.order)?;
    check_count("textures.len()", renderer.textures.len(), 0..=MAX_TEXTURES as usize)?;
    check_each("textures", &renderer.textures, |_, texture| texture.validate())?;
    let history_length = program.layers[renderer.layer].history_length();
    validate_primitive(&renderer.primitive, history_length).map_err(|error| error.in_field("primitive"))?;
    validate_sorting(renderer)?;
    // Liquids and refraction sample the depth buffer, which an opaque pass is writing.
    let samples_scene = renderer.is_liquid() || renderer.refracts;
    let is_valid = renderer.blend != Blend::Opaque || !samples_scene;
    check_condition("blend", renderer.blend, is_valid, "`Over` or `Additive` for droplets and refraction")
}

fn validate_primitive(primitive: &PrimitiveKind, history_length: u32) -> Validation {
    match *primitive {
        PrimitiveKind::Billboards { material_varyings } => {
            check_integer("material_varyings", material_varyings.unwrap_or(0), 0..=MAX_MATERIAL_VARYINGS)
        }
        PrimitiveKind::Models { ref indices } => {
            check_count("indices.len()", indices.len(), 3..=3 * MAX_TRIANGLES)?;
            check_condition(
                "indices.len()",
                indices.len(),
                indices.len().is_multiple_of(3),
                "a multiple of 3",
            )?;
            check_integer("indices.max()", indices.iter().copied().fold(0, u32::max), 0..=MAX_VERTICES - 1)
        }
        PrimitiveKind::Strips { kind, segment_count } => {
            if let StripKind::Trail { history_steps } = kind {
                // A trail over n steps reads n + 1 positions, and one more for interpolation.
                check_integer("kind.history_steps", history_steps, 1..=history_length.saturating_sub(2))?;
            }
            check_integer("segment_count", segment_count, 1..=MAX_STRIP_SEGMENTS)
        }
        PrimitiveKind::Lights { max_count } => check_integer("max_count", max_count, 1..=u32::MAX),
        PrimitiveKind::Cards | PrimitiveKind::Droplets => Ok(()),
    }
}

/// The sorting selects the draw call and the layout of the draw list, which must match the primitive's.
fn validate_sorting(renderer: &Renderer) -> Validation {
    let Renderer { sorting, blend, .. } = *renderer;
    let is_sorted_blend = sorting == Sorting::ByKey && blend == Blend::Over;
    let (is_valid, expected) = match renderer.primitive {
        PrimitiveKind::Lights { .. } => (sorting == Sorting::ByKey, "`ByKey` for lights"),
        PrimitiveKind::Droplets => (sorting == Sorting::EverySlot, "`EverySlot` for droplets"),
        PrimitiveKind::Strips { kind: StripKind::Ribbon, .. } => {
            (sorting == Sorting::ByStrand, "`ByStrand` for ribbons")
        }
        PrimitiveKind::Billboards { .. } | PrimitiveKind::Cards => (
            sorting == Sorting::EverySlot || is_sorted_blend,
            "`EverySlot`, or `ByKey` with the blend `Over`, for billboards and cards",
        ),
        PrimitiveKind::Models { .. } | PrimitiveKind::Strips { .. } => (
            sorting == Sorting::Unsorted || is_sorted_blend,
            "`Unsorted`, or `ByKey` with the blend `Over`, for models, trails and beams",
        ),
    };
    check_condition("sorting", sorting, is_valid, expected)
}
