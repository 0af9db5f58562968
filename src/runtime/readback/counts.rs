//! Reads back the birth, death and drop counts of an effect's layers.

use std::mem::offset_of;
use std::sync::Arc;

use crate::program::Program;
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{Record, ScanJob, SpawnCounters};
use crate::runtime::compute::ScanBatch;
use crate::runtime::error::Error;
use crate::runtime::gpu::{ComputePass, Readback, words_to_bytes};
use crate::runtime::simulation::GpuEffect;

/// A layer's counts over all instances, since the effect was loaded or its last instance was killed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerCounts {
    pub id: String,
    pub alive: u64,
    pub born: u64,
    pub died: u64,
    /// The births for which the layer had no capacity.
    pub dropped: u64,
}

/// The counts of an effect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub layers: Vec<LayerCounts>,
    /// The instances of each spawned sub-system.
    pub copies: Vec<LayerCounts>,
    /// Whether any of those has births to come.
    pub copies_are_spawning: bool,
}

/// A readback of [`Counts`].
pub struct PendingCounts {
    program: Arc<Program>,
    readback: Readback,
}

fn decode_counts(program: &Program, counters: &[u32]) -> Counts {
    let mut counts = Counts::default();
    for (layer, words) in program.layers.iter().zip(counters.chunks_exact(SpawnCounters::WORD_COUNT as usize))
    {
        let (counters, join_words) =
            (SpawnCounters::read(words), |low: u32, high: u32| u64::from(low) | u64::from(high) << 32);
        let (born, alive) = (join_words(counters.born_low, counters.born_high), counters.alive.into());
        let dropped = join_words(counters.dropped_low, counters.dropped_high);
        counts.copies_are_spawning |= counters.subsystems_are_spawning != 0;
        let list = if layer.subsystem_table().is_some() { &mut counts.copies } else { &mut counts.layers };
        list.push(LayerCounts {
            id: layer.id.clone(),
            alive,
            born,
            died: born.saturating_sub(alive),
            dropped,
        });
    }
    counts
}

impl PendingCounts {
    pub(crate) fn request(effect: &GpuEffect) -> Self {
        let (storage, label) = (&effect.storage, format!("{} counts", effect.label));
        let alive_offset = (offset_of!(SpawnCounters, alive) / size_of::<u32>()) as u32;
        let jobs = (storage.layout.layers.iter()).map(|layer| ScanJob {
            result: layer.spawn_counters + alive_offset,
            ..ScanJob::rank(layer.live_mask)
        });
        let size = (size_of::<SpawnCounters>() * jobs.len()) as u64;
        let readback = Readback::submit(
            &effect.context.device,
            &effect.context.queue,
            &label,
            size,
            |encoder, destination| {
                for job in jobs.clone() {
                    encoder.clear_buffer(
                        &storage.atomics,
                        words_to_bytes(job.result),
                        Some(words_to_bytes(1)),
                    );
                }
                if let Some(batch) = ScanBatch::new(effect.buffers(), jobs) {
                    batch.dispatch_for_words(
                        &mut ComputePass::new(encoder, &label),
                        &effect.objects,
                        ComputeEntry::CountAlive,
                    );
                    encoder.copy_buffer_to_buffer(&storage.atomics, 0, destination, 0, size);
                }
            },
        );
        Self { program: effect.program.clone(), readback }
    }

    /// Returns the counts, once, as soon as they have arrived.
    pub fn poll(&self) -> Option<Result<Counts, Error>> {
        Some(self.readback.poll()?.map(|words| decode_counts(&self.program, &words)))
    }

    /// Blocks until the counts have arrived.
    pub fn wait(self) -> Result<Counts, Error> {
        Ok(decode_counts(&self.program, &self.readback.wait()?))
    }
}
