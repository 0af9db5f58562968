//! Draw lists, their sort, and splats.

use super::api::PointLight;
use super::api::PointLights;
use super::reflection::wgsl_types::*;
use super::reflection::{Record, declare_shared};
use super::simulation::{DrawArguments, SlotMask};

declare_shared! {
    RENDERING_DECLARATIONS;
    constants {
        /// The seconds of each particle's extrapolated motion that the bounds include.
        BOUNDS_LOOKAHEAD: f32 = 0.3;
        /// The maximum number of textures of a renderer and its materials.
        MAX_TEXTURES: u32 = 6;
        /// The maximum number of vectors that materials pass from a particle to its pixels.
        MAX_MATERIAL_VARYINGS: u32 = 6;
        /// The maximum number of point lights of all effects and the host together.
        MAX_LIGHTS: u32 =
            ((size_of::<PointLights>() - std::mem::offset_of!(PointLights, all)) / size_of::<PointLight>()) as u32;
        /// The number of quads in one instance of an indexed draw.
        QUADS_PER_INSTANCE: u32 = 64;
        INDICES_PER_QUAD: u32 = 6;
        /// The side of a splat tile, in pixels.
        SPLAT_TILE_SIZE: u32 = 16;
        /// The number of words for each slot in `DrawParams::records`.
        DRAW_RECORD_LENGTH: u32 = PointLight::WORD_COUNT;

        /// The number of values that one digit of the radix sort has.
        RADIX: u32 = 256;
        /// The number of items that one workgroup of a long sort handles.
        SORT_TILE_SIZE: u32 = 2048;
        /// A list of at most this many tiles is sorted without the `sum_digit_counts` dispatch.
        MAX_UNSUMMED_TILES: u32 = 64;
        /// The number of [`RadixPass`] entries for each list of `sort_short_lists`.
        MAX_RADIX_PASSES: u32 = 8;
    }

    struct DrawListHeader in DrawLists {
        arguments: DrawArguments,
        item_count: u32,
        _padding: vec2u,
    }

    struct SortItem in DrawLists {
        key: u32,
        slot: u32,
    }

    /// A ribbon's entry in `DrawParams::records`.
    struct RibbonPoint in DrawLists {
        position: vec3f,
        size: f32,
        color: vec4f,
    }

    /// The slots that a renderer draws. Offsets are in `draw_lists`.
    struct DrawParams {
        /// The sprites that were too large to splat. With a `word_count` of 0, no mask applies.
        large_sprites: SlotMask,
        /// Its [`DrawListHeader`].
        header: u32,
        /// A [`SortItem`] for each slot.
        unsorted_items: u32,
        sorted_items: u32,
        /// A [`RibbonPoint`] or a `PointLight` for each slot.
        records: u32,
        /// The strand key of each slot of a ribbon.
        strands: u32,
        /// The fixed-point length of the ribbon before each sorted point.
        lengths: u32,
        /// Of each strip.
        segment_count: u32,
        /// The number of steps that a trail covers.
        trail_steps: u32,
    }

    /// One digit of the sort of one list. Offsets are in `draw_lists`.
    struct RadixPass {
        /// The list's [`DrawListHeader`].
        header: u32,
        source: u32,
        destination: u32,
        capacity: u32,
        /// The position of the digit in the key, in bits. From 32 on, the pass only compacts the list.
        shift: u32,
        /// Whether `source` has an item for every slot, the empty ones included.
        is_first: u32,
        /// If not 0, an array with the key that each slot takes in this pass.
        new_keys: u32,
        /// For each digit: its count in each tile, and then the total.
        digit_counts: u32,
        /// The number of passes of the list from this one on.
        remaining_pass_count: u32,
        /// The number of vertices and of items in one instance of the draw.
        vertices_per_instance: u32,
        items_per_instance: u32,
        /// As in [`DrawParams`].
        records: u32,
        lengths: u32,
        /// If not 0, where the first `MAX_LIGHTS` records are copied to.
        lights: u32,
    }

    /// The fixed-point sum of the splats on one pixel.
    struct SplatSum in SplatSums {
        color: vec3u,
        /// One bit for each channel that has overflowed.
        overflow_mask: u32,
    }
}
