//! The index types of a plan.

use crate::compiler::graph::{TypedIndex, define_index};

define_index! {
    /// A layer of particles, or of sub-system instances.
    LayerIndex
}
define_index! {
    /// An event queue.
    QueueIndex
}
define_index! {
    /// An instance table.
    TableIndex
}
define_index! {
    /// A cue of any sequence, in time order.
    CueIndex
}

impl TableIndex {
    /// The table of the instances that the host creates.
    pub const HOST: Self = Self(0);
}
