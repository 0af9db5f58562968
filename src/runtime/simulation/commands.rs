//! The simulation work of one submission, as data.

use std::sync::Arc;

use glam::Vec3;

use crate::program::Program;
use crate::runtime::gpu::{Readback, TransferList};
use crate::runtime::ids::EffectId;
use crate::runtime::memory::BufferLayout;

/// Transfer stage n precedes pass n. All effects share each pass, and most frames have one.
#[derive(Default)]
pub struct CommandList {
    pub transfers: TransferList,
    /// For each pass, the effects that take steps in it and their step counts.
    pub passes: Vec<Vec<(EffectId, u32)>>,
}

impl CommandList {
    pub fn push_steps(&mut self, pass: usize, effect: EffectId, step_count: u32) {
        self.passes.resize_with(self.passes.len().max(pass + 1), Vec::new);
        self.passes[pass].push((effect, step_count));
    }
}

/// A readback of an effect's reported events, with what is needed to decode it.
pub struct EventReadback {
    pub readback: Readback,
    pub program: Arc<Program>,
    pub layout: Arc<BufferLayout>,
    /// The sum of the origin shifts since its steps.
    pub origin_offset: Vec3,
}
