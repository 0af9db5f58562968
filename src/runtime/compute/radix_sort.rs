//! Sorts several draw lists together, in as many dispatches as the longest one needs.

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{
    INDICES_PER_QUAD, MAX_RADIX_PASSES, MAX_UNSUMMED_TILES, QUADS_PER_INSTANCE, RADIX, RadixPass,
    SORT_TILE_SIZE,
};
use crate::program::{PrimitiveKind, Renderer, Sorting};
use crate::runtime::gpu::ComputePass;
use crate::runtime::memory::{DrawList, MAX_SHORT_LIST_LENGTH, list_radix_shifts};
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::resources::EffectBuffers;

/// Radix passes of different lists that run in one dispatch.
struct PassBatch {
    bind_group: wgpu::BindGroup,
    list_count: u32,
    max_tile_count: u32,
}

pub struct RadixSorter {
    /// All the passes of the short lists.
    short_lists: Option<PassBatch>,
    /// One batch for each digit of the long lists.
    long_lists: Vec<PassBatch>,
    /// The last pass of each ribbon and each light list.
    finish: Option<PassBatch>,
}

fn list_passes(renderer: &Renderer, list: DrawList) -> Vec<RadixPass> {
    let shifts = list_radix_shifts(renderer.sorting);
    let (vertices_per_instance, items_per_instance) = match &renderer.primitive {
        PrimitiveKind::Models { indices } => (indices.len() as u32, 1),
        PrimitiveKind::Strips { segment_count, .. } => (2 * (segment_count + 1), 1),
        _ => (INDICES_PER_QUAD * QUADS_PER_INSTANCE, QUADS_PER_INSTANCE),
    };
    let to_pass = |(index, &shift): (usize, &u32)| RadixPass {
        header: list.header,
        source: list.items[index % 2],
        destination: list.items[1 - index % 2],
        capacity: list.capacity,
        shift,
        is_first: (index == 0).into(),
        // A ribbon changes from age keys to strand keys where the digits start again.
        new_keys: if renderer.sorting == Sorting::ByStrand && index > 0 && shift == 0 {
            list.strands
        } else {
            0
        },
        digit_counts: list.digit_counts,
        remaining_pass_count: (shifts.len() - index) as u32,
        vertices_per_instance,
        items_per_instance,
        records: list.records,
        lengths: list.lengths,
        lights: list.lights,
    };
    shifts.iter().enumerate().map(to_pass).collect()
}

impl PassBatch {
    fn new(
        buffers: EffectBuffers<'_>,
        passes: impl Iterator<Item = RadixPass>,
        passes_per_list: u32,
    ) -> Option<Self> {
        let passes: Vec<_> = passes.collect();
        let max_tile_count = passes.iter().map(|pass| pass.capacity.div_ceil(SORT_TILE_SIZE)).max()?;
        let constants = buffers.create_constants(None, Resource::RadixPasses, &passes);
        Some(Self {
            bind_group: buffers.create_bind_group(BindGroup::RadixSort, None, &[constants]),
            list_count: passes.len() as u32 / passes_per_list,
            max_tile_count,
        })
    }
}

impl RadixSorter {
    /// Prepares the sort of the draw lists of the renderers that `is_included` selects.
    pub fn new(buffers: EffectBuffers<'_>, is_included: impl Fn(&Renderer) -> bool) -> Self {
        let renderers = buffers.program.renderers.iter().zip(&buffers.storage.layout.renderers);
        let lists: Vec<_> = (renderers.filter(|(renderer, _)| is_included(renderer)))
            .filter_map(|(renderer, offsets)| Some(list_passes(renderer, offsets.draw_list?)))
            .collect();
        let (short, long): (Vec<_>, Vec<_>) =
            lists.iter().partition(|passes| passes[0].capacity <= MAX_SHORT_LIST_LENGTH);
        let padded = short.into_iter().flat_map(|passes| {
            passes
                .iter()
                .copied()
                .chain(std::iter::repeat(RadixPass::default()))
                .take(MAX_RADIX_PASSES as usize)
        });
        let last_passes = lists.iter().filter_map(|passes| passes.last()).filter(|pass| pass.records != 0);
        Self {
            short_lists: PassBatch::new(buffers, padded, MAX_RADIX_PASSES),
            long_lists: (0..MAX_RADIX_PASSES as usize)
                .filter_map(|digit| {
                    PassBatch::new(buffers, long.iter().filter_map(|passes| passes.get(digit).copied()), 1)
                })
                .collect(),
            finish: PassBatch::new(buffers, last_passes.map(|&pass| RadixPass { is_first: 0, ..pass }), 1),
        }
    }

    pub fn record(&self, pass: &mut ComputePass<'_>, objects: &EffectObjects) {
        let mut dispatch = |entry: ComputeEntry, batch: &PassBatch, workgroups_per_list: u32| {
            pass.dispatch(
                objects.builtin(entry),
                &[&batch.bind_group],
                [workgroups_per_list, batch.list_count],
            );
        };
        if let Some(batch) = &self.short_lists {
            dispatch(ComputeEntry::SortShortLists, batch, 1);
        }
        for batch in &self.long_lists {
            dispatch(ComputeEntry::CountDigits, batch, batch.max_tile_count);
            if batch.max_tile_count > MAX_UNSUMMED_TILES {
                dispatch(ComputeEntry::SumDigitCounts, batch, RADIX);
            }
            dispatch(ComputeEntry::ScatterItems, batch, batch.max_tile_count);
        }
        if let Some(batch) = &self.finish {
            dispatch(ComputeEntry::FinishLists, batch, 1);
        }
    }
}
