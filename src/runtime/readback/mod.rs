//! Reads events, counts, particles, lights and bounds back from the GPU. No readback affects the simulation.

mod bounds;
mod counts;
mod events;
mod lights;
mod particles;

pub use bounds::{Bounds, BoundsTracker, record_bounds_measurement};
pub use counts::{Counts, LayerCounts, PendingCounts};
pub use events::decode_events;
pub use lights::PendingLights;
pub use particles::{Particle, ParticleInspector, PendingParticles};
