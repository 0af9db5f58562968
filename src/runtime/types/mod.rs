//! The plain values that the host passes to the runtime and receives from it.

mod events;
mod scene;
mod spawn;
mod target;
mod timing;

pub use events::{Event, Occurrence, Payload};
pub use scene::{Camera, Collider, Light, Lighting, Shape};
pub use spawn::{Spawn, Transform};
pub use target::{Target, TargetFormat, Viewport};
pub use timing::{BodyTimes, Work};
