//! The queue through which effects are compiled, and the runtime's threads that can drain it.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::thread::JoinHandle;

use crate::runtime::gpu::lock;

/// The default maximum number of compile threads. It leaves the rest of a large machine to the host.
const MAX_DEFAULT_THREADS: usize = 4;

/// Work that is divided into tasks. Dropping it cancels the tasks that have not started.
pub trait TaskSource: Send + Sync {
    /// Runs one task. Returns false if none was left to start.
    fn run_next_task(&self) -> bool;
}

#[derive(Default)]
struct QueueState {
    sources: VecDeque<Weak<dyn TaskSource>>,
    /// The runtime's threads exit when this changes.
    worker_generation: u32,
}

/// The pending compilation of a runtime's effects. A task creates one pipeline or one texture.
///
/// The queue holds one job for each effect that is loading: a `reload` replaces that effect's job, and
/// `unload` cancels it. By default the runtime's own threads drain it. A host can do so instead, from its
/// task pool or a little in each frame:
///
/// ```no_run
/// # fn play(runtime: &mut faisca::runtime::Runtime) {
/// runtime.set_compile_threads(0);
/// let queue = runtime.compile_queue();
///
/// // Each frame:
/// let deadline = std::time::Instant::now() + std::time::Duration::from_millis(2);
/// while std::time::Instant::now() < deadline && queue.run_next() {}
/// # }
/// ```
#[derive(Clone)]
pub struct CompileQueue(Arc<(Mutex<QueueState>, Condvar)>);

impl CompileQueue {
    pub(crate) fn push(&self, source: Weak<dyn TaskSource>) {
        let (state, has_changed) = &*self.0;
        let mut state = lock(state);
        state.sources.retain(|source| source.strong_count() > 0);
        state.sources.push_back(source);
        has_changed.notify_all();
    }

    /// Runs one task on the calling thread, which can be any. Returns false if no task was waiting.
    pub fn run_next(&self) -> bool {
        let (state, _) = &*self.0;
        loop {
            let Some(first) = lock(state).sources.front().cloned() else { return false };
            if first.upgrade().is_some_and(|source| source.run_next_task()) {
                return true;
            }
            lock(state).sources.pop_front_if(|source| source.ptr_eq(&first));
        }
    }

    /// Runs tasks, and sleeps while there are none, until the worker generation is no longer `generation`.
    fn run_worker(&self, generation: u32) {
        let (state, has_changed) = &*self.0;
        loop {
            let is_idle =
                |state: &mut QueueState| state.worker_generation == generation && state.sources.is_empty();
            if has_changed
                .wait_while(lock(state), is_idle)
                .unwrap_or_else(PoisonError::into_inner)
                .worker_generation
                != generation
            {
                return;
            }
            self.run_next();
        }
    }
}

/// A queue with the threads that drain it. They start with the first load, and sleep between loads.
pub struct CompileWorkers {
    pub queue: CompileQueue,
    thread_count: usize,
    threads: Vec<JoinHandle<()>>,
}

impl Default for CompileWorkers {
    fn default() -> Self {
        let thread_count =
            std::thread::available_parallelism().map_or(1, usize::from).min(MAX_DEFAULT_THREADS);
        Self { queue: CompileQueue(Arc::default()), thread_count, threads: Vec::new() }
    }
}

impl CompileWorkers {
    /// Starts the threads that are not running yet.
    pub fn start(&mut self) {
        let generation = lock(&self.queue.0.0).worker_generation;
        while self.threads.len() < self.thread_count {
            let queue = self.queue.clone();
            match std::thread::Builder::new()
                .name("faisca compile".into())
                .spawn(move || queue.run_worker(generation))
            {
                Ok(thread) => self.threads.push(thread),
                Err(error) => {
                    log::warn!(
                        "cannot start a compile thread, so the host must drain the compile queue: {error}"
                    );
                    self.thread_count = self.threads.len();
                }
            }
        }
    }

    /// Replaces the threads. It blocks until each old one has finished its current task.
    pub fn set_thread_count(&mut self, thread_count: usize) {
        let (state, has_changed) = &*self.queue.0;
        lock(state).worker_generation += 1;
        has_changed.notify_all();
        self.threads.drain(..).for_each(|thread| _ = thread.join());
        self.thread_count = thread_count;
    }
}

impl Drop for CompileWorkers {
    // A process that exits while a driver is compiling can crash.
    fn drop(&mut self) {
        self.set_thread_count(0);
    }
}
