//! Readbacks, statistics and checkpoints, for tools.

use std::sync::atomic::Ordering;

use super::runtime::Runtime;
use crate::runtime::error::Error;
use crate::runtime::gpu::{GpuProfiler, PendingTimes};
use crate::runtime::ids::{EffectId, InstanceId};
use crate::runtime::readback::{Bounds, Particle, PendingCounts, PendingLights, PendingParticles};
use crate::runtime::simulation::{Checkpoint, Simulation};
use crate::runtime::types::BodyTimes;

impl Runtime {
    /// Starts a readback of the counts of each of an effect's layers.
    pub fn counts(&self, effect: EffectId) -> Result<PendingCounts, Error> {
        Ok(PendingCounts::request(&self.get_simulation(effect)?.effect))
    }

    /// Blocks for the GPU, and returns each layer's live particles, sorted by instance and id.
    pub fn particles(&self, effect: EffectId) -> Result<Vec<Vec<Particle>>, Error> {
        let simulation = self.get_simulation(effect)?;
        self.effects[effect].inspector.read_all(&simulation.effect)
    }

    /// Starts a readback of the live particles in the first 4,096 slots of one of the program's layers.
    /// Returns `None` while the kernel for that is in the compile queue, and for sub-system instances.
    pub fn sample(&mut self, effect: EffectId, layer: usize) -> Option<PendingParticles> {
        let simulation = self.get_simulation(effect).ok()?;
        self.effects[effect].inspector.sample(&simulation.effect, layer, &self.loader.workers.queue)
    }

    /// Starts a readback of the particles' [`lights`](Self::lights).
    pub fn read_lights(&self) -> PendingLights {
        PendingLights::request(self.context(), &self.resources.lights.buffer)
    }

    /// Returns a box around an instance's origin and everything that it draws, measured a few frames ago and
    /// extended by its particles' motion. A call requests measurements, so the first calls return `None`.
    pub fn bounds(&self, instance: InstanceId) -> Option<Bounds> {
        let entry = self.effects.get(instance.effect)?;
        entry.bounds.get_bounds(instance.handle, entry.instances.get(instance.handle)?.transform.translation)
    }

    /// Returns the number of pipelines and textures created for effects so far. Playing and spawning create none.
    pub fn objects_made(&self) -> u64 {
        self.context().cache.created_count()
    }

    /// Returns the number of dispatches of the steps of the last frame.
    pub fn dispatches(&self) -> u32 {
        self.dispatch_count.load(Ordering::Relaxed)
    }

    /// Returns the CPU time of rigid bodies in the last frame.
    pub fn body_times(&self) -> BodyTimes {
        self.iter_simulations().fold(BodyTimes::default(), |sum, simulation| sum + simulation.body_times)
    }

    /// Returns the GPU memory that an effect holds, in bytes. Views hold their own.
    pub fn gpu_bytes(&self, effect: EffectId) -> u64 {
        self.get_simulation(effect).map_or(0, |simulation| simulation.effect.gpu_bytes())
    }

    /// Returns the part of that memory that the particles of each of its program's layers take.
    pub fn layer_bytes(&self, effect: EffectId) -> Vec<u64> {
        let pools =
            self.get_simulation(effect).into_iter().flat_map(|simulation| &simulation.effect.storage.pools);
        pools.map(|pool| pool.gpu_bytes()).collect()
    }

    /// Times the passes of updates and draws until [`stop_timing`](Self::stop_timing), which slows them a
    /// little. Returns false if the device lacks `TIMESTAMP_QUERY`.
    pub fn start_timing(&mut self) -> bool {
        self.resources.profiler = GpuProfiler::new(&self.context().device);
        self.resources.profiler.is_some()
    }

    /// Starts a readback of the times. Call it after the draws have been submitted. Returns `None` if nothing
    /// was timed.
    pub fn stop_timing(&mut self) -> Option<PendingTimes> {
        self.resources.profiler.take()?.resolve(&self.context().device, &self.context().queue)
    }

    /// Returns the memory that a checkpoint would take now, in bytes.
    pub fn checkpoint_bytes(&self, effect: EffectId) -> u64 {
        self.get_simulation(effect).map_or(0, Simulation::checkpoint_bytes)
    }

    /// Copies an effect's state after the last update, without waiting for the GPU.
    pub fn checkpoint(&self, effect: EffectId) -> Result<Checkpoint, Error> {
        self.get_simulation(effect)?.create_checkpoint(&self.effects[effect].instances)
    }

    /// Returns an effect to a checkpoint, from which it plays as it did before. Exactly the instances of that
    /// moment are alive again. The program must have the same code, and the device must be the same.
    pub fn restore(&mut self, effect: EffectId, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.effects.get_mut(effect).ok_or(Error::NotLoaded)?.restore(checkpoint)
    }
}
