//! Plays [`Program`](crate::program::Program)s on the host's device.
//!
//! [`Runtime::update`] simulates one frame and submits the work; [`Runtime::draw`] records into the host's
//! encoder. A host that must not block, or that has a render graph, calls [`Runtime::advance`],
//! [`Runtime::prepare`] and [`Runtime::record`] instead of `update`.
//!
//! ```no_run
//! use faisca::runtime::{Camera, Runtime, Spawn, Target, TargetFormat};
//! # fn play(device: wgpu::Device, queue: wgpu::Queue, program: faisca::program::Program,
//! #     camera: Camera, color: wgpu::TextureView) -> Result<(), faisca::runtime::Error> {
//! let mut runtime = Runtime::new(&device, &queue);
//! let mut view = runtime.create_view(TargetFormat::new(wgpu::TextureFormat::Rgba16Float));
//! let effect = runtime.load(program);
//! runtime.spawn(effect, Spawn::at([0.0, 1.0, 0.0]));
//!
//! // Each frame:
//! runtime.update(std::time::Duration::from_millis(16));
//! let mut encoder = device.create_command_encoder(&Default::default());
//! runtime.draw(&mut encoder, &mut view, &camera, Target::new(&color));
//! queue.submit([encoder.finish()]);
//! # Ok(()) }
//! ```

mod api;
mod budget;
mod compute;
mod error;
pub(crate) mod gpu;
mod ids;
mod instances;
mod memory;
mod physics;
mod pipelines;
mod readback;
mod registry;
mod render;
mod resources;
mod simulation;
mod types;

pub use api::Runtime;
pub use budget::Budget;
pub use error::{Error, SendError};
pub use gpu::PendingTimes;
pub use ids::{EffectId, InstanceId};
pub use memory::Cost;
pub use pipelines::CompileQueue;
pub use readback::{Bounds, Counts, LayerCounts, Particle, PendingCounts, PendingLights, PendingParticles};
pub use registry::Status;
pub use render::{DrawCounts, View};
pub use simulation::Checkpoint;
pub use types::{
    BodyTimes, Camera, Collider, Event, Light, Lighting, Occurrence, Payload, Shape, Spawn, Target,
    TargetFormat, Transform, Viewport, Work,
};
