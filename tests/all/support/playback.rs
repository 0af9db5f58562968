//! Plays test effects on a shared device, and reads their particles and counts back.

use std::sync::LazyLock;
use std::time::Duration;

use faisca::preview::{Gpu, Playback};
use faisca::runtime::{LayerCounts, Particle, Runtime};

use super::Scene;

/// One step at the default step rate of 60 Hz, rounded up.
pub const STEP_DURATION: Duration = Duration::from_nanos(16_666_667);

pub static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless_with(|_| Default::default()).expect("tests need an adapter"));

impl Scene {
    pub fn start(&self) -> Playback {
        Playback::start(&GPU, create_runtime(), self.compile(), 0).unwrap()
    }

    /// Starts one instance with seed 0, and simulates it until `seconds`.
    pub fn simulate_to(&self, seconds: f64) -> Playback {
        let mut playback = self.start();
        playback.run_to(seconds);
        playback
    }
}

pub fn create_runtime() -> Runtime {
    Runtime::new(&GPU.device, &GPU.queue)
}

/// Blocking playback and readback.
pub trait PlaybackExt {
    fn run_to(&mut self, seconds: f64) -> &Self;
    fn read_layers(&self) -> Vec<Vec<Particle>>;
    fn read_counts(&self) -> Vec<LayerCounts>;

    fn read_layer_counts(&self, id: &str) -> LayerCounts {
        self.read_counts().into_iter().find(|layer| layer.id == id).expect(id)
    }

    fn read_layer(&self, id: &str) -> Vec<Particle> {
        self.read_layers().swap_remove(self.read_counts().iter().position(|layer| layer.id == id).expect(id))
    }

    /// Returns the particles of the first layer.
    fn read_particles(&self) -> Vec<Particle> {
        self.read_layers().swap_remove(0)
    }

    fn read_single_particle(&self) -> Particle {
        let [particle] = self.read_particles()[..] else { panic!("expected exactly one particle") };
        particle
    }
}

impl PlaybackExt for Playback {
    fn run_to(&mut self, seconds: f64) -> &Self {
        self.play_to(seconds, 60.0, |_| {});
        self
    }

    fn read_layers(&self) -> Vec<Vec<Particle>> {
        self.runtime.particles(self.effect).unwrap()
    }

    fn read_counts(&self) -> Vec<LayerCounts> {
        self.runtime.counts(self.effect).unwrap().wait().unwrap().layers
    }
}
