//! A host for the runtime that shows an effect in isolation. The editor and the command line use it.
//!
//! - [`Gpu`] creates a device.
//! - [`Playback`] plays one instance to exact times, and [`Timeline`] adds seeking through checkpoints.
//! - [`Preview`] draws a backdrop and the particles, applies bloom and tone mapping, and reads the
//!   image back.
//! - [`compute_camera`], [`orbit`], [`pan`], [`zoom`] and [`compute_framing_viewpoint`] implement an orbit camera.

mod backdrop;
mod camera;
mod capture;
mod checkpoints;
mod device;
mod framing;
mod fullscreen;
mod look;
mod motion;
mod playback;
mod post_process;
mod renderer;
mod targets;
mod timeline;
mod uniforms;

pub use camera::{DEFAULT_VIEWPOINT, compute_camera, orbit, pan, zoom};
pub use checkpoints::Checkpoints;
pub use device::{Gpu, GpuUnavailable, create_device_descriptor, instance_flags};
pub use framing::compute_framing_viewpoint;
pub use look::{Backdrop, Look, OVERDRAW_COLORS};
pub use motion::Motion;
pub use playback::{Playback, ScheduledEvent};
pub use renderer::Preview;
pub use timeline::Timeline;
