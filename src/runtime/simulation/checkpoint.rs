//! A copy of an effect's whole state.

use std::sync::Arc;

use super::progress::FrameProgress;
use crate::capacity::RequiredCapacity;
use crate::program::Program;
use crate::runtime::instances::{FramePlanner, InstanceTable};
use crate::runtime::memory::Capacities;
use crate::runtime::physics::Physics;

/// An effect and all its instances at one moment. The particles are held on the GPU.
pub struct Checkpoint {
    pub(super) device: wgpu::Device,
    pub(super) device_generation: u32,
    pub(super) program: Arc<Program>,
    pub(super) instances: InstanceTable,
    pub(super) planner: FramePlanner,
    pub(super) progress: FrameProgress,
    pub(super) physics: Physics,
    pub(super) required: RequiredCapacity,
    pub(super) capacities: Capacities,
    /// Copies of `Storage::state_buffers`.
    pub(super) buffers: Vec<wgpu::Buffer>,
}

impl Checkpoint {
    /// Returns the memory that it holds, in bytes: on the GPU and, for rigid bodies, on the CPU.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffers.iter().map(wgpu::Buffer::size).sum::<u64>() + self.physics.estimate_bytes()
    }
}
