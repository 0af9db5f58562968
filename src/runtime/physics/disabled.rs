//! The `Physics` of a build without rapier, which refuses to load any effect with rigid bodies.

use std::time::Duration;

use crate::program::Program;
use crate::runtime::gpu::TransferStage;
use crate::runtime::resources::Storage;
use crate::runtime::types::BodyTimes;

#[derive(Clone, Default)]
pub struct Physics {}

impl Physics {
    pub fn poll_report(&self) -> bool {
        true
    }

    pub fn wait_for_report(&self) -> Duration {
        Duration::ZERO
    }

    pub fn step(
        &mut self,
        _: &Program,
        _: &Storage,
        _: &dyn Fn(u32) -> bool,
        _: &mut TransferStage<'_>,
    ) -> BodyTimes {
        BodyTimes::default()
    }

    pub fn request_report(&mut self, _: &wgpu::Device, _: &str, _: &Storage, _: &mut TransferStage<'_>) {}

    pub fn set_submission(&self, _: &wgpu::SubmissionIndex) {}

    pub fn shift_origin(&mut self, _: glam::Vec3) {}

    pub fn estimate_bytes(&self) -> u64 {
        0
    }
}
