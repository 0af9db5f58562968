//! Loading, reloading and unloading effects.

use std::sync::Arc;

use super::runtime::{Runtime, SharedResources};
use crate::program::Program;
use crate::runtime::error::Error;
use crate::runtime::ids::EffectId;
use crate::runtime::pipelines::{CompileQueue, GpuContext};
use crate::runtime::registry::{EffectEntry, Status};

impl Runtime {
    /// Queues a program for compilation. It can be spawned at once: its instances' clocks start when it is
    /// ready. If it fails to load, they finish.
    pub fn load(&mut self, program: impl Into<Arc<Program>>) -> EffectId {
        self.effects.insert_with_key(|id| EffectEntry::new(id, &mut self.loader, program.into()))
    }

    /// Replaces an effect's program. If only values differ, they apply from the next frame and the particles
    /// stay. Otherwise the old program plays until the new one has compiled, and then the instances restart.
    pub fn reload(&mut self, effect: EffectId, program: impl Into<Arc<Program>>) {
        if let Some(entry) = self.effects.get_mut(effect) {
            entry.reload(&mut self.loader, program.into());
        }
    }

    /// Ends an effect's instances, frees its memory and cancels its compilation. It does not block.
    pub fn unload(&mut self, effect: EffectId) {
        self.effects.remove(effect);
    }

    /// Returns the state of the last `load` or `reload`, as of the last `update`, `advance` or `wait`.
    pub fn status(&self, effect: EffectId) -> Status {
        self.effects.get(effect).map_or(Status::Failed(Error::NotLoaded), EffectEntry::status)
    }

    /// Blocks until the last `load` or `reload` has succeeded or failed. This thread helps to compile.
    pub fn wait(&mut self, effect: EffectId) -> Result<(), Error> {
        self.effects.get_mut(effect).ok_or(Error::NotLoaded)?.wait_until_loaded()
    }

    /// Returns the program that is playing, which a `reload` replaces once it is ready.
    pub fn program(&self, effect: EffectId) -> Option<&Arc<Program>> {
        Some(self.effects.get(effect)?.instances.program())
    }

    /// Returns a handle with which any thread can compile the effects that are loading.
    pub fn compile_queue(&self) -> CompileQueue {
        self.loader.workers.queue.clone()
    }

    /// Sets the number of threads that the runtime starts to compile effects. The default is one for each
    /// core, up to 4. With 0, the host must drain the [`compile_queue`](Self::compile_queue) or call
    /// [`wait`](Self::wait). It blocks while a thread finishes a task, so call it before the first `load`.
    pub fn set_compile_threads(&mut self, thread_count: usize) {
        self.loader.workers.set_thread_count(thread_count);
        if !self.effects.is_empty() {
            self.loader.workers.start();
        }
    }

    /// Moves to a new device, after the old one was lost. Effects are queued for compilation again, and every
    /// id and view stays valid, but no checkpoint does. Endless instances restart, and the others finish. Get
    /// [`lights`](Self::lights) again, and set the observer, the wind, the colliders and the lights again.
    pub fn rebuild(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        self.loader.context = Arc::new(GpuContext::new(device, queue, self.context().generation + 1));
        self.resources = SharedResources::new(self.context());
        self.events.clear();
        self.effects.values_mut().for_each(|entry| entry.rebuild(&mut self.loader));
    }
}
