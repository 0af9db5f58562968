//! A queued request for a program's GPU objects.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::context::GpuContext;
use super::effect_objects::{EffectObjects, ObjectKey};
use super::queue::{CompileQueue, TaskSource};
use crate::program::Program;
use crate::runtime::error::Error;
use crate::runtime::gpu::lock;

/// The objects that the successive jobs of one effect have created. They stay in the cache, so that a rapid
/// series of reloads does not compile the same pipeline repeatedly.
#[derive(Clone, Default)]
pub struct RetainedObjects(Arc<Mutex<EffectObjects>>);

type Finish<T> = Box<dyn FnOnce(EffectObjects) -> Result<T, Error> + Send>;

struct Progress<T> {
    /// The keys that no task has started, in reverse order.
    remaining_keys: Vec<ObjectKey>,
    running_count: usize,
    objects: Result<EffectObjects, Error>,
    /// Taken by the last task.
    finish: Option<Finish<T>>,
    result: Option<Result<T, Error>>,
}

/// Creates objects in separate tasks, and then turns them into a `T`. Dropping it cancels it.
pub struct CompileJob<T> {
    context: Arc<GpuContext>,
    label: String,
    pub program: Arc<Program>,
    pub retained: RetainedObjects,
    progress: Mutex<Progress<T>>,
    has_finished: Condvar,
}

/// Turns a panic in wgpu or in the shader translator into an error.
fn catch_panic<T>(operation: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(operation))
        .unwrap_or_else(|_| Err(Error::from_device("the shader compiler panicked")))
}

impl<T: Send + 'static> CompileJob<T> {
    /// Queues a task for each of `keys`, which must not be empty.
    pub fn start(
        queue: &CompileQueue,
        context: &Arc<GpuContext>,
        label: &str,
        program: Arc<Program>,
        mut keys: Vec<ObjectKey>,
        retained: RetainedObjects,
        finish: impl FnOnce(EffectObjects) -> Result<T, Error> + Send + 'static,
    ) -> Arc<Self> {
        keys.reverse();
        let progress = Progress {
            remaining_keys: keys,
            running_count: 0,
            objects: Ok(EffectObjects::default()),
            finish: Some(Box::new(finish)),
            result: None,
        };
        let (context, label, has_finished) = (context.clone(), label.into(), Condvar::new());
        let job =
            Arc::new(Self { context, label, program, retained, progress: progress.into(), has_finished });
        queue.push(Arc::<Self>::downgrade(&job));
        job
    }

    /// Returns the result, once, if the job has finished.
    pub fn poll(&self) -> Option<Result<T, Error>> {
        lock(&self.progress).result.take()
    }

    /// Runs the remaining tasks on this thread, and blocks until [`poll`](Self::poll) has the result.
    pub fn wait(&self) {
        while self.run_next_task() {}
        let is_running = |progress: &mut Progress<T>| progress.result.is_none();
        drop(
            self.has_finished
                .wait_while(lock(&self.progress), is_running)
                .unwrap_or_else(PoisonError::into_inner),
        );
    }
}

impl<T: Send> TaskSource for CompileJob<T> {
    fn run_next_task(&self) -> bool {
        let mut progress = lock(&self.progress);
        let Some(key) = progress.remaining_keys.pop() else { return false };
        progress.running_count += 1;
        drop(progress);

        let created = catch_panic(|| key.create(&self.context.cache, &self.label, &self.program));
        lock(&self.retained.0).insert(key, created.clone().unwrap_or_default());

        let mut progress = lock(&self.progress);
        progress.running_count -= 1;
        match (created, &mut progress.objects) {
            (Ok(object), Ok(objects)) => objects.insert(key, object),
            (Err(error), Ok(_)) => (progress.objects, progress.remaining_keys) = (Err(error), Vec::new()),
            (_, Err(_)) => {}
        }
        let is_last = progress.running_count == 0 && progress.remaining_keys.is_empty();
        if let Some(finish) = progress.finish.take_if(|_| is_last) {
            let objects = std::mem::replace(&mut progress.objects, Ok(EffectObjects::default()));
            drop(progress);
            let result = catch_panic(|| finish(objects?));
            lock(&self.progress).result = Some(result);
            self.has_finished.notify_all();
        }
        true
    }
}
