//! The handles of effects and instances.

use slotmap::Key;

slotmap::new_key_type! {
    /// A loaded effect. Using one after [`Runtime::unload`](super::Runtime::unload) does nothing.
    pub struct EffectId;
}

/// One playing instance of an effect. Using one after it has ended does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstanceId {
    pub(super) effect: EffectId,
    pub(super) handle: InstanceHandle,
}

/// A row of an effect's instance table. Generations start at 1, so the default matches no instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct InstanceHandle {
    pub row: u32,
    pub generation: u32,
}

impl EffectId {
    /// Returns the prefix of the effect's GPU object labels and log messages.
    pub(super) fn to_label(self) -> String {
        format!("faisca effect {:?}", self.data())
    }
}
