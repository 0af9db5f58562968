//! Times GPU passes with timestamp queries.

use std::sync::Mutex;
use std::time::Duration;

use super::errors::lock;
use super::objects::create_buffer;
use super::readback::Readback;
use crate::runtime::error::Error;
use crate::runtime::types::Work;

const LABEL: &str = "faisca timestamps";
const QUERIES_PER_SCOPE: u32 = 2;

/// Allocates a pair of timestamp queries for each timed pass.
pub struct GpuProfiler {
    query_set: wgpu::QuerySet,
    scopes: Mutex<Vec<Work>>,
}

/// A readback of GPU times.
pub struct PendingTimes {
    scopes: Vec<Work>,
    nanoseconds_per_tick: f64,
    readback: Readback,
}

impl GpuProfiler {
    /// Returns `None` if the device lacks `TIMESTAMP_QUERY`.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some(LABEL),
            ty: wgpu::QueryType::Timestamp,
            count: wgpu::QUERY_SET_MAX_QUERIES,
        };
        (device.features().contains(wgpu::Features::TIMESTAMP_QUERY))
            .then(|| Self { query_set: device.create_query_set(&descriptor), scopes: Mutex::default() })
    }

    /// Returns the query set and the first of two consecutive queries, or `None` if the set is full.
    pub fn allocate_queries(&self, work: Work) -> Option<(&wgpu::QuerySet, u32)> {
        let mut scopes = lock(&self.scopes);
        let first = QUERIES_PER_SCOPE * scopes.len() as u32;
        (first < wgpu::QUERY_SET_MAX_QUERIES).then(|| {
            scopes.push(work);
            (&self.query_set, first)
        })
    }

    /// Reads the timestamps back. Returns `None` if no pass was timed.
    pub fn resolve(self, device: &wgpu::Device, queue: &wgpu::Queue) -> Option<PendingTimes> {
        let scopes = self.scopes.into_inner().ok().filter(|scopes| !scopes.is_empty())?;
        let query_count = QUERIES_PER_SCOPE * scopes.len() as u32;
        let size = u64::from(query_count * wgpu::QUERY_SIZE);
        let resolved = create_buffer(
            device,
            LABEL,
            size,
            wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        );
        let readback = Readback::submit(device, queue, LABEL, size, |encoder, destination| {
            encoder.resolve_query_set(&self.query_set, 0..query_count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, destination, 0, size);
        });
        Some(PendingTimes { scopes, nanoseconds_per_tick: queue.get_timestamp_period().into(), readback })
    }
}

impl PendingTimes {
    /// Returns the duration of each pass, once, as soon as they have arrived.
    pub fn poll(&self) -> Option<Result<Vec<(Work, Duration)>, Error>> {
        let to_duration = |[start, end]: [u64; 2]| {
            Duration::from_nanos((end.saturating_sub(start) as f64 * self.nanoseconds_per_tick) as u64)
        };
        let ticks = self.readback.poll()?;
        Some(ticks.map(|ticks| self.scopes.iter().copied().zip(ticks.into_iter().map(to_duration)).collect()))
    }
}
