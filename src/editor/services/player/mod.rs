//! Plays one instance of an effect through the runtime and renders it to an egui texture.

mod camera;
mod device_errors;
mod renderer;
mod session;
mod transport;

pub use session::Player;
pub use transport::{SimulationVersion, Transport};
