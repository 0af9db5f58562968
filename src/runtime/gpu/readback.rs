//! Copies data from the GPU to the CPU.

use std::sync::{Mutex, OnceLock, mpsc};

use super::errors::lock;
use super::objects::{create_buffer, submit};
use crate::runtime::error::Error;

type MapResult = Result<(), wgpu::BufferAsyncError>;

/// A mappable buffer that the GPU fills.
pub struct Readback {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    receiver: Mutex<Option<mpsc::Receiver<MapResult>>>,
    submission: OnceLock<wgpu::SubmissionIndex>,
}

/// The destination of a [`Readback`]. Dropping it before its submission fails the readback.
pub struct ReadbackTarget {
    pub buffer: wgpu::Buffer,
    sender: mpsc::Sender<MapResult>,
}

impl ReadbackTarget {
    /// Maps the buffer once the commands of `encoder` have run.
    pub fn map_on_submit(self, encoder: &wgpu::CommandEncoder) {
        let Self { buffer, sender } = self;
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    }
}

impl Readback {
    pub fn new(device: &wgpu::Device, label: &str, size: u64) -> (Self, ReadbackTarget) {
        let buffer =
            create_buffer(device, label, size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let (sender, receiver) = mpsc::channel();
        let target = ReadbackTarget { buffer: buffer.clone(), sender };
        (
            Self {
                device: device.clone(),
                buffer,
                receiver: Some(receiver).into(),
                submission: OnceLock::new(),
            },
            target,
        )
    }

    /// Submits the commands with which `record` fills a buffer of `size` bytes, and reads that back.
    pub fn submit(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        label: &str,
        size: u64,
        record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let (readback, target) = Self::new(device, label, size);
        readback.set_submission(submit(device, queue, label, |encoder| {
            record(encoder, &target.buffer);
            target.map_on_submit(encoder);
        }));
        readback
    }

    /// Sets the submission that fills the buffer, unless it is known already.
    pub fn set_submission(&self, submission: wgpu::SubmissionIndex) {
        _ = self.submission.set(submission);
    }

    /// Returns the contents if they have arrived and have not been returned before. It does not block.
    pub fn poll<T: bytemuck::Pod>(&self) -> Option<Result<Vec<T>, Error>> {
        _ = self.device.poll(wgpu::PollType::Poll);
        let mut receiver = lock(&self.receiver);
        let mapped = match receiver.as_ref()?.try_recv() {
            Ok(result) => result.map_err(Error::from_device),
            Err(mpsc::TryRecvError::Empty) => return None,
            Err(mpsc::TryRecvError::Disconnected) => {
                Err(Error::from_device("the readback was never submitted"))
            }
        };
        *receiver = None;
        Some(mapped.and_then(|()| self.read_mapped()))
    }

    /// Blocks until the GPU has finished the readback's submission or, if that is unknown, all submissions.
    pub fn wait_for_submission(&self) -> Result<(), Error> {
        let submission_index = self.submission.get().cloned();
        self.device
            .poll(wgpu::PollType::Wait { submission_index, timeout: None })
            .map(drop)
            .map_err(Error::from_device)
    }

    /// Blocks until the contents have arrived.
    pub fn wait<T: bytemuck::Pod>(self) -> Result<Vec<T>, Error> {
        self.wait_for_submission()?;
        // Another thread that polls the device may still be running the map callback.
        if let Some(receiver) = lock(&self.receiver).take() {
            receiver.recv().map_err(Error::from_device)?.map_err(Error::from_device)?;
        }
        self.read_mapped()
    }

    fn read_mapped<T: bytemuck::Pod>(&self) -> Result<Vec<T>, Error> {
        Ok(bytemuck::pod_collect_to_vec(&self.buffer.get_mapped_range(..).map_err(Error::from_device)?))
    }
}
