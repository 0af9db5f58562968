//! Everything that binds an effect's storage, and so is replaced with it.

use super::fluid::FluidSolver;
use crate::program::abi::ScanJob;
use crate::program::{EventQueue, EventSource, Renderer};
use crate::runtime::compute::{RadixSorter, ScanBatch, SpatialHash};
use crate::runtime::resources::{EffectBindGroups, EffectBuffers};

pub struct TableJobs {
    /// Sums the spawn requests of its layers and, for the host's table, ranks every layer's live mask.
    pub spawn_scan: Option<ScanBatch>,
    /// Orders its named events.
    pub event_scan: Option<ScanBatch>,
}

pub struct LayerJobs {
    pub search_grids: Vec<SpatialHash>,
    pub active_range: Option<ScanBatch>,
    /// Orders the events that its particles emit.
    pub event_scan: Option<ScanBatch>,
}

pub struct EffectBindings {
    pub groups: EffectBindGroups,
    pub tables: Vec<TableJobs>,
    pub layers: Vec<LayerJobs>,
    pub fluid_solvers: Vec<FluidSolver>,
    /// For each renderer that can splat, the scan of its large sprites.
    pub large_sprite_scans: Vec<Option<ScanBatch>>,
    pub draw_sorter: RadixSorter,
    pub light_sorter: RadixSorter,
}

/// Returns the scan that orders the events of the queues that `is_included` selects.
fn create_event_scan(
    buffers: EffectBuffers<'_>,
    is_included: impl Fn(&EventQueue) -> bool,
) -> Option<ScanBatch> {
    let layout = &buffers.storage.layout;
    let queues = layout
        .event_queues
        .iter()
        .enumerate()
        .filter(|&(index, _)| is_included(&buffers.program.event_queues[index]));
    ScanBatch::new(
        buffers,
        queues.map(|(index, queue)| {
            ScanJob::rank_and_clear(queue.source_mask, layout.event_queue_entry(index))
        }),
    )
}

impl TableJobs {
    fn new(buffers: EffectBuffers<'_>, table: usize) -> Self {
        let (program, layers) = (buffers.program, &buffers.storage.layout.layers);
        let masks = layers.iter().filter(|_| table == 0).map(|layer| ScanJob::rank(layer.live_mask));
        let spawn_requests = (layers.iter().enumerate())
            .filter(|&(index, layer)| program.table_of(index) == table && layer.spawn_request_count > 0)
            .map(|(_, layer)| ScanJob {
                prefix_sums: layer.spawn_requests,
                length: layer.spawn_request_count,
                ..ScanJob::default()
            });
        Self {
            spawn_scan: ScanBatch::new(buffers, masks.chain(spawn_requests)),
            event_scan: create_event_scan(buffers, |queue| {
                matches!(queue.source, EventSource::Signals(_)) && program.scopes[queue.scope].table == table
            }),
        }
    }
}

impl LayerJobs {
    fn new(buffers: EffectBuffers<'_>, index: usize) -> Self {
        let layout = &buffers.storage.layout;
        let (offsets, interaction) = (&layout.layers[index], &layout.interaction.layers[index]);
        let grids = [interaction.near_grid, interaction.all_pairs_grid]
            .into_iter()
            .filter(|grid| grid.bucket_count > 0);
        // The first job has the live mask and the result, and each job has a birth count at `prefix_sums`.
        let active_range = offsets.active_range.and_then(|result| {
            let prefix_sums = offsets.spawn_requests + offsets.spawn_request_count;
            let scheduled = ScanJob { mask: offsets.live_mask, prefix_sums, result, ..ScanJob::default() };
            let from_events = (buffers.program.layers[index].spawn_info.input_queues()).map(|queue| {
                ScanJob { prefix_sums: layout.event_queues[queue].summary, ..ScanJob::default() }
            });
            ScanBatch::new(buffers, [scheduled].into_iter().chain(from_events))
        });
        Self {
            search_grids: grids.map(|grid| SpatialHash::new(buffers, grid)).collect(),
            active_range,
            event_scan: create_event_scan(
                buffers,
                |queue| matches!(queue.source, EventSource::Particles { layer, .. } if layer == index),
            ),
        }
    }
}

impl EffectBindings {
    pub fn new(buffers: EffectBuffers<'_>) -> Self {
        let (program, layout) = (buffers.program, &buffers.storage.layout);
        let fluid_groups = program.fluid_groups.iter().zip(&layout.interaction.fluid_groups);
        let large_sprite_scans =
            program.renderers.iter().zip(&layout.renderers).map(|(renderer, offsets)| {
                let job = ScanJob::rank_and_clear(offsets.large_sprites, offsets.large_sprite_arguments);
                ScanBatch::new(buffers, renderer.can_splat().then_some(job))
            });
        Self {
            groups: EffectBindGroups::new(buffers),
            tables: (0..program.tables.len()).map(|table| TableJobs::new(buffers, table)).collect(),
            layers: (0..program.layers.len()).map(|layer| LayerJobs::new(buffers, layer)).collect(),
            fluid_solvers: fluid_groups
                .map(|(group, offsets)| FluidSolver::new(buffers, group, offsets))
                .collect(),
            large_sprite_scans: large_sprite_scans.collect(),
            draw_sorter: RadixSorter::new(buffers, |renderer| !renderer.is_light()),
            light_sorter: RadixSorter::new(buffers, Renderer::is_light),
        }
    }
}
