//! The layout of a renderer's list of slots in `draw_lists`.

use super::allocator::Allocator;
use crate::program::abi::{
    DRAW_RECORD_LENGTH, DrawListHeader, MAX_LIGHTS, PointLight, RADIX, Record, SORT_TILE_SIZE, SortItem,
};
use crate::program::{Renderer, Sorting};

/// One workgroup sorts a list of up to this many slots.
pub const MAX_SHORT_LIST_LENGTH: u32 = 4096;

/// Offsets in words. A part that the renderer does not need has the offset 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawList {
    pub capacity: u32,
    pub header: u32,
    /// Two arrays of [`SortItem`], which the radix passes alternate between.
    pub items: [u32; 2],
    pub digit_counts: u32,
    pub records: u32,
    pub strands: u32,
    pub lengths: u32,
    pub lights: u32,
}

/// Returns the bit position of the digit of each radix pass.
pub fn list_radix_shifts(sorting: Sorting) -> &'static [u32] {
    match sorting {
        Sorting::EverySlot => &[],
        // The digit is beyond the key, so the pass only removes empty slots.
        Sorting::Unsorted => &[32],
        // The top 24 bits are enough for depths and ages.
        Sorting::ByKey => &[8, 16, 24],
        // A ribbon needs exact ages, and then exact strand keys.
        Sorting::ByStrand => &[0, 8, 16, 24, 0, 8, 16, 24],
    }
}

/// Returns an upper bound on the words that the list of `renderer` takes for each slot.
pub fn compute_words_per_slot(renderer: &Renderer) -> u32 {
    // One word covers the digit counts.
    let sort_words = 2 * SortItem::WORD_COUNT + 1;
    match renderer.sorting {
        Sorting::EverySlot => 0,
        Sorting::ByStrand => sort_words + DRAW_RECORD_LENGTH + 2,
        _ if renderer.is_light() => sort_words + DRAW_RECORD_LENGTH,
        _ => sort_words,
    }
}

impl DrawList {
    /// Allocates the list of `renderer` for `capacity` slots. Returns `None` if it draws every slot.
    pub(super) fn allocate(renderer: &Renderer, capacity: u32, allocator: &mut Allocator) -> Option<Self> {
        let is_ribbon = renderer.sorting == Sorting::ByStrand;
        let mut allocate_if = |is_needed: bool, count: u32, length: u32| {
            if is_needed { allocator.allocate(count, length) } else { 0 }
        };
        (renderer.sorting != Sorting::EverySlot).then(|| Self {
            capacity,
            header: allocate_if(true, 1, DrawListHeader::WORD_COUNT),
            items: [(); 2].map(|()| allocate_if(true, capacity, SortItem::WORD_COUNT)),
            digit_counts: allocate_if(
                capacity > MAX_SHORT_LIST_LENGTH,
                RADIX,
                capacity.div_ceil(SORT_TILE_SIZE) + 1,
            ),
            records: allocate_if(is_ribbon || renderer.is_light(), capacity, DRAW_RECORD_LENGTH),
            strands: allocate_if(is_ribbon, capacity, 1),
            lengths: allocate_if(is_ribbon, capacity + 1, 1),
            lights: allocate_if(renderer.is_light(), MAX_LIGHTS, PointLight::WORD_COUNT),
        })
    }

    /// Returns the offset of the items after the last radix pass.
    pub fn sorted_items(&self, sorting: Sorting) -> u32 {
        self.items[list_radix_shifts(sorting).len() % 2]
    }
}
