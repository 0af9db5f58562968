//! Uploads the inputs of a batch of steps.

use super::gpu_effect::GpuEffect;
use super::progress::FrameProgress;
use crate::program::abi::{EffectParams, ReadbackQueueHeader, Record, Vector};
use crate::runtime::gpu::{TransferStage, vectors_to_bytes, words_to_bytes};

/// Tracks which parts of a [`FrameProgress`] the GPU has yet to receive.
#[derive(Default)]
pub struct UploadState {
    pub has_stale_batch: bool,
    pub has_stale_inputs: bool,
    /// The number of vectors of instance inputs that the GPU holds.
    input_length: usize,
}

impl UploadState {
    /// Marks everything as stale.
    pub fn invalidate(&mut self) {
        (self.has_stale_batch, self.has_stale_inputs) = (true, true);
    }

    /// Uploads what is stale.
    pub fn upload(
        &mut self,
        effect: &mut GpuEffect,
        progress: &FrameProgress,
        transfers: &mut TransferStage<'_>,
    ) {
        if std::mem::take(&mut self.has_stale_inputs) {
            let (events, capacity) = (&effect.storage.events, effect.storage.layout.host_events as usize);
            let inputs: &[Vector] = &progress.inputs[..progress.inputs.len().min(capacity)];
            transfers.upload(events, 0, inputs);
            // The rows beyond these hold the inputs of instances that have been removed.
            let stale_length = std::mem::replace(&mut self.input_length, inputs.len())
                .min(capacity)
                .saturating_sub(inputs.len());
            if stale_length > 0 {
                transfers.clear(events, size_of_val(inputs) as u64, vectors_to_bytes(stale_length as u32));
            }
        }
        if std::mem::take(&mut self.has_stale_batch) {
            effect.upload_layout(transfers);
            upload_batch(effect, progress, transfers);
        }
    }
}

fn upload_batch(effect: &GpuEffect, progress: &FrameProgress, transfers: &mut TransferStage<'_>) {
    let (storage, layout, batch) = (&effect.storage, &effect.storage.layout, &progress.current);
    // The capacities are too small only if the device has refused larger buffers.
    let host_events =
        &batch.host_events[..batch.host_events.len().min(layout.capacities.host_events as usize)];
    transfers.upload(&storage.events, vectors_to_bytes(layout.host_events), host_events);
    let row_schedules = batch.row_schedules.iter().take(layout.capacities.host_rows as usize);
    let row_offsets: Vec<_> = row_schedules.map(|schedule| schedule.interpolation_offset() as f32).collect();
    transfers.upload(&storage.metadata, words_to_bytes(layout.interpolation_offsets), &row_offsets);

    let bodies = layout.interaction.bodies;
    let params = EffectParams {
        schedule: batch.shared_schedule.frame,
        step_rate: effect.program.step_rate,
        interpolation_offset: batch.shared_schedule.interpolation_offset() as f32,
        instance_interpolation_offsets: if row_offsets.is_empty() { 0 } else { layout.interpolation_offsets },
        frame: progress.frame,
        input_length: layout.input.length,
        input_send_serials: layout.input.send_serials,
        host_events: layout.host_events,
        host_event_count: host_events.len() as u32,
        host_event_capacity: layout.capacities.host_events,
        tables: layout.table_directory,
        event_queues: layout.event_queue_directory,
        body_tree_roots: bodies.tree_roots,
        body_states: bodies.states,
        fluid_responses: bodies.fluid_responses,
        body_reports: bodies.reports,
        bounds: layout.bounds,
    };
    transfers.upload(&effect.uniforms.effect, 0, &[params]);
}

/// Empties the readback queues.
pub fn clear_readback_queues(effect: &GpuEffect, transfers: &mut TransferStage<'_>) {
    for queue in effect.storage.layout.event_queues.iter().filter(|queue| queue.readback_capacity > 0) {
        transfers.clear(
            &effect.storage.events,
            vectors_to_bytes(queue.readback_queue),
            vectors_to_bytes(ReadbackQueueHeader::VECTOR_COUNT),
        );
    }
}
