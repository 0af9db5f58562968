//! The layout of the host's input for one instance.

use crate::program::Program;
use crate::program::abi::{InstanceInput, Record, SubsystemLimits};

/// Offsets within one instance's input, in vectors. See [`InstanceInput`].
#[derive(Clone, Copy, Debug, Default)]
pub struct InputLayout {
    subsystem_limits: u32,
    pub send_serials: u32,
    pub length: u32,
}

impl InputLayout {
    pub fn new(program: &Program) -> Self {
        let subsystem_limits = InstanceInput::VECTOR_COUNT + program.parameters.len() as u32;
        let send_serials =
            subsystem_limits + SubsystemLimits::VECTOR_COUNT * (program.tables.len() as u32 - 1);
        Self {
            subsystem_limits,
            send_serials,
            length: send_serials + program.event_names.len().div_ceil(4) as u32,
        }
    }

    /// Returns the offset of the [`SubsystemLimits`] of `table`, which must not be the host's table.
    pub fn subsystem_limits(self, table: usize) -> u32 {
        self.subsystem_limits + SubsystemLimits::VECTOR_COUNT * (table as u32 - 1)
    }
}
