//! The runtime's entry for each effect. A new program replaces the current one only once all of it works.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use glam::Vec3;

use super::error::Error;
use super::ids::EffectId;
use super::instances::InstanceTable;
use super::memory::check_device_limits;
use super::pipelines::{CompileJob, CompileWorkers, EffectObjects, GpuContext, list_object_keys};
use super::readback::{BoundsTracker, ParticleInspector};
use super::render::VisibleEffect;
use super::simulation::{Checkpoint, EventReadback, GpuEffect, Simulation};
use super::types::TargetFormat;
use crate::program::Program;

/// The state of an effect's last `load` or `reload`.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Compiling,
    Ready,
    /// After a failed `reload`, the last working program keeps playing.
    Failed(Error),
}

/// What loading a program needs.
pub struct Loader {
    pub context: Arc<GpuContext>,
    /// The formats of all views, for which loading compiles ahead.
    pub formats: Vec<TargetFormat>,
    pub workers: CompileWorkers,
}

impl Loader {
    /// Creates the objects of `program` on this thread.
    fn create_objects(&self, label: &str, program: &Program) -> Result<EffectObjects, Error> {
        EffectObjects::create(&self.context.cache, label, program, list_object_keys(program, &self.formats))
    }
}

pub struct EffectEntry {
    label: String,
    pub instances: InstanceTable,
    /// `None` until a program has loaded.
    pub simulation: Option<Simulation>,
    /// In submission order.
    pub event_readbacks: VecDeque<EventReadback>,
    pub bounds: BoundsTracker,
    pub inspector: ParticleInspector,
    /// The ids of the layers that are not drawn.
    pub hidden_layers: HashSet<String>,
    pub reserved_count: u32,
    /// Compiles the newest program, while that is not the one that plays.
    job: Option<Arc<CompileJob<GpuEffect>>>,
    error: Option<Error>,
}

/// Checks that this build and this device can play one instance of `program`.
fn check_program(context: &GpuContext, program: &Program) -> Result<(), Error> {
    program.validate().map_err(Error::Faulty)?;
    if let Some((layer, _)) = program.body_layers().next().filter(|_| !cfg!(feature = "rapier")) {
        return Err(Error::NeedsRapier { layer: program.layers[layer].id.clone() });
    }
    check_device_limits(program, context.max_buffer_size)
}

impl EffectEntry {
    pub fn new(id: EffectId, loader: &mut Loader, program: Arc<Program>) -> Self {
        let result = check_program(&loader.context, &program);
        let is_valid = !matches!(result, Err(Error::Faulty(_)));
        let mut entry = Self {
            label: id.to_label(),
            instances: InstanceTable::new(if is_valid { program.clone() } else { Program::empty().into() }),
            simulation: None,
            event_readbacks: VecDeque::new(),
            bounds: BoundsTracker::default(),
            inspector: ParticleInspector::default(),
            hidden_layers: HashSet::new(),
            reserved_count: 0,
            job: None,
            error: None,
        };
        match result {
            Ok(()) => entry.start_job(loader, program),
            Err(error) => entry.fail(error),
        }
        entry
    }

    pub fn status(&self) -> Status {
        match (&self.error, &self.job) {
            (Some(error), _) => Status::Failed(error.clone()),
            (None, Some(_)) => Status::Compiling,
            (None, None) => Status::Ready,
        }
    }

    /// Returns the effect if it has anything to draw.
    pub fn as_visible(&self) -> Option<VisibleEffect<'_>> {
        let simulation = self
            .simulation
            .as_ref()
            .filter(|simulation| simulation.is_playing() && !self.instances.needs_clear())?;
        Some(VisibleEffect {
            effect: &simulation.effect,
            instances: &self.instances,
            bounds: &self.bounds,
            hidden_layers: &self.hidden_layers,
        })
    }

    fn fail(&mut self, error: Error) {
        log::error!("{} failed to load: {error}", self.label);
        (self.job, self.error) = (None, Some(error));
    }

    /// Queues the compilation of `program`, in place of any earlier one.
    fn start_job(&mut self, loader: &mut Loader, program: Arc<Program>) {
        let (context, label, finished_program) =
            (loader.context.clone(), self.label.clone(), program.clone());
        let finish = move |objects| GpuEffect::new(context, label, finished_program, objects);
        let keys = list_object_keys(&program, &loader.formats);
        let retained = self.job.take().map(|job| job.retained.clone()).unwrap_or_default();
        self.job = Some(CompileJob::start(
            &loader.workers.queue,
            &loader.context,
            &self.label,
            program,
            keys,
            retained,
            finish,
        ));
        loader.workers.start();
    }

    pub fn reload(&mut self, loader: &mut Loader, program: Arc<Program>) {
        self.error = None;
        let result = check_program(&loader.context, &program).and_then(|()| match &mut self.simulation {
            Some(simulation) if simulation.effect.program.has_same_code(&program) => {
                self.job = None;
                simulation
                    .update_constants(program.clone(), loader.create_objects(&self.label, &program)?)?;
                self.instances.update_constants(program);
                Ok(())
            }
            _ => {
                self.start_job(loader, program);
                Ok(())
            }
        });
        result.unwrap_or_else(|error| self.fail(error));
    }

    /// Compiles for a format that has been added to `loader`: on this thread for the program that plays.
    pub fn compile_for_new_format(&mut self, loader: &mut Loader) {
        if let Some(job) = &self.job {
            self.start_job(loader, job.program.clone());
        }
        if let Some(Simulation { effect, .. }) = &mut self.simulation {
            match loader.create_objects(&self.label, &effect.program) {
                Ok(objects) => effect.objects = objects,
                Err(error) => self.fail(error),
            }
        }
    }

    /// Drops everything on the previous device, and compiles for the one in `loader`.
    pub fn rebuild(&mut self, loader: &mut Loader) {
        let playing = self.simulation.take().map(|simulation| simulation.effect.program);
        let program = self.job.take().map(|job| job.program.clone()).or(playing);
        self.event_readbacks.clear();
        self.bounds.reset();
        self.inspector = ParticleInspector::default();
        self.instances.finish_one_shots();
        if let Some(program) = program {
            self.reload(loader, program);
        }
    }

    /// Switches to the compiled program, if its job has finished.
    pub fn poll_loading(&mut self) {
        match self.job.as_ref().and_then(|job| job.poll()) {
            Some(Ok(effect)) => {
                log::debug!("{} is ready", self.label);
                self.instances.restart_with(effect.program.clone());
                self.bounds.reset();
                (self.simulation, self.inspector, self.job) =
                    (Some(Simulation::new(effect)), ParticleInspector::default(), None);
            }
            Some(Err(error)) => self.fail(error),
            None => {}
        }
    }

    /// Finishes the instances if the effect has no program and none is on its way.
    pub fn finish_unplayable_instances(&mut self) {
        if self.simulation.is_none() && self.job.is_none() {
            self.instances.finish_all();
        }
    }

    /// Blocks until the last `load` or `reload` has succeeded or failed.
    pub fn wait_until_loaded(&mut self) -> Result<(), Error> {
        self.job.iter().for_each(|job| job.wait());
        self.poll_loading();
        self.error.clone().map_or(Ok(()), Err)
    }

    pub fn kill_all(&mut self) {
        self.instances.clear_instances();
        self.event_readbacks.clear();
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        self.instances.shift_origin(offset);
        self.event_readbacks.iter_mut().for_each(|readback| readback.origin_offset += offset);
        self.bounds.reset();
        self.simulation.iter_mut().for_each(|simulation| simulation.shift_origin(offset));
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.simulation.as_mut().ok_or(Error::NotLoaded)?.restore(&mut self.instances, checkpoint)?;
        self.event_readbacks.clear();
        self.bounds.reset();
        Ok(())
    }
}
