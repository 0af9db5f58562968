//! Uploads, copies, clears and readbacks as data, to be recorded later between compute passes.
//!
//! `Queue::write_buffer` takes effect before a whole submission. Uploads go through one staging buffer
//! instead, so one submission can run steps with different inputs, at the cost of one buffer write.

use wgpu::BufferUsages;

use super::objects::create_buffer;
use super::readback::{Readback, ReadbackTarget};

enum Transfer {
    /// A `source` of `None` is the staging buffer.
    Copy {
        source: Option<wgpu::Buffer>,
        source_offset: u64,
        destination: wgpu::Buffer,
        offset: u64,
        size: u64,
    },
    Clear {
        buffer: wgpu::Buffer,
        offset: u64,
        size: u64,
    },
    Map(ReadbackTarget),
}

/// Transfers in numbered stages. The caller records its passes between the stages.
#[derive(Default)]
pub struct TransferList {
    stages: Vec<Vec<Transfer>>,
    upload_bytes: Vec<u8>,
}

/// Appends transfers to one stage. Offsets and sizes are in bytes.
pub struct TransferStage<'a> {
    transfers: &'a mut Vec<Transfer>,
    upload_bytes: &'a mut Vec<u8>,
}

/// The GPU copy of the uploads of a [`TransferList`]. It only grows.
#[derive(Default)]
pub struct StagingBuffer(Option<wgpu::Buffer>);

impl TransferList {
    pub fn stage(&mut self, index: usize) -> TransferStage<'_> {
        self.stages.resize_with(self.stages.len().max(index + 1), Vec::new);
        TransferStage { transfers: &mut self.stages[index], upload_bytes: &mut self.upload_bytes }
    }

    /// Writes the uploads to `staging`. Call it once, before the first [`record_stage`](Self::record_stage).
    pub fn write_uploads(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, staging: &mut StagingBuffer) {
        let size = self.upload_bytes.len() as u64;
        if size == 0 {
            return;
        }
        staging.0.take_if(|buffer| buffer.size() < size);
        let buffer = staging.0.get_or_insert_with(|| {
            let size = size.next_power_of_two().min(device.limits().max_buffer_size).max(size);
            create_buffer(device, "faisca staging", size, BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
        });
        queue.write_buffer(buffer, 0, &self.upload_bytes);
        self.upload_bytes.clear();
    }

    /// Records the transfers of one stage, and removes them from the list.
    pub fn record_stage(
        &mut self,
        index: usize,
        encoder: &mut wgpu::CommandEncoder,
        staging: &StagingBuffer,
    ) {
        for transfer in self.stages.get_mut(index).into_iter().flat_map(|stage| stage.drain(..)) {
            match transfer {
                Transfer::Copy { source, source_offset, destination, offset, size } => {
                    let source =
                        source.as_ref().or(staging.0.as_ref()).expect("the uploads have been written");
                    encoder.copy_buffer_to_buffer(source, source_offset, &destination, offset, size);
                }
                Transfer::Clear { buffer, offset, size } => encoder.clear_buffer(&buffer, offset, Some(size)),
                Transfer::Map(target) => target.map_on_submit(encoder),
            }
        }
    }
}

impl TransferStage<'_> {
    fn push_copy(
        &mut self,
        source: Option<&wgpu::Buffer>,
        source_offset: u64,
        destination: &wgpu::Buffer,
        offset: u64,
        size: u64,
    ) {
        if size > 0 {
            let (source, destination) = (source.cloned(), destination.clone());
            self.transfers.push(Transfer::Copy { source, source_offset, destination, offset, size });
        }
    }

    /// Writes `items`, whose size must be a multiple of 4 bytes.
    pub fn upload<T: bytemuck::NoUninit>(&mut self, destination: &wgpu::Buffer, offset: u64, items: &[T]) {
        self.push_copy(None, self.upload_bytes.len() as u64, destination, offset, size_of_val(items) as u64);
        self.upload_bytes.extend_from_slice(bytemuck::cast_slice(items));
    }

    pub fn copy(
        &mut self,
        source: &wgpu::Buffer,
        source_offset: u64,
        destination: &wgpu::Buffer,
        offset: u64,
        size: u64,
    ) {
        self.push_copy(Some(source), source_offset, destination, offset, size);
    }

    pub fn clear(&mut self, buffer: &wgpu::Buffer, offset: u64, size: u64) {
        self.transfers.push(Transfer::Clear { buffer: buffer.clone(), offset, size });
    }

    pub fn read_back(
        &mut self,
        device: &wgpu::Device,
        label: &str,
        source: &wgpu::Buffer,
        offset: u64,
        size: u64,
    ) -> Readback {
        let (readback, target) = Readback::new(device, label, size);
        self.copy(source, offset, &target.buffer, 0, size);
        self.transfers.push(Transfer::Map(target));
        readback
    }
}
