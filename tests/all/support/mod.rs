//! Shared test infrastructure: an effect builder, playback and rendering harnesses, and assertions.

mod assertions;
mod playback;
mod render;
mod scene;

pub use assertions::*;
pub use playback::*;
pub use render::*;
pub use scene::*;

pub const FOUNTAIN_PRESET: &str = include_str!("../../fixtures/fountain.ron");
pub const INTEGRATORS: [&str; 5] = ["euler", "symplectic_euler", "verlet", "velocity_verlet", "rk4"];
