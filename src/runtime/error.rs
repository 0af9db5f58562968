//! The runtime's errors.

use crate::program::ValidationError;

/// The maximum number of named events that an effect accepts between two steps.
pub const MAX_HOST_EVENTS: u32 = 65_536;

/// Why an effect cannot be played or read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("layer {layer:?} needs a capacity of {needed} particles; this device's limit is {limit}")]
    TooManyParticles { layer: String, needed: u64, limit: u64 },
    #[error("the effect's meshes, fields and images take {needed} bytes; this device's limit is {limit}")]
    TooMuchData { needed: u64, limit: u64 },
    #[error("a texture is {size} pixels across; this device's limit is {limit}")]
    TextureTooLarge { size: u32, limit: u32 },
    #[error("layer {layer:?} has rigid bodies, which need faisca built with its `rapier` feature")]
    NeedsRapier { layer: String },
    #[error(transparent)]
    Faulty(ValidationError),
    #[error("too many {what}; the maximum is {limit}")]
    TooMany { what: &'static str, limit: usize },
    /// Holds the message of wgpu or the driver.
    #[error("GPU error: {0}")]
    Device(String),
    #[error("the effect is not loaded")]
    NotLoaded,
    #[error("the checkpoint was taken with another program or on another device")]
    StaleCheckpoint,
}

impl Error {
    pub(super) fn from_device(error: impl ToString) -> Self {
        Self::Device(error.to_string())
    }
}

/// Why a named event could not be sent.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    #[error("no node of the effect listens for the event {0:?}")]
    Unknown(String),
    #[error("an event's payload must be finite")]
    NotFinite,
    #[error("too many named events between two steps; the maximum for an effect is {MAX_HOST_EVENTS}")]
    TooMany,
}
