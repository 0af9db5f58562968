//! The state of a runtime.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slotmap::SlotMap;

use crate::runtime::budget::Budget;
use crate::runtime::error::Error;
use crate::runtime::gpu::{GpuProfiler, StagingBuffer};
use crate::runtime::ids::EffectId;
use crate::runtime::pipelines::{CompileWorkers, GpuContext};
use crate::runtime::registry::{EffectEntry, Loader};
use crate::runtime::render::{LightBuffer, create_placeholder_view_group};
use crate::runtime::resources::SceneInputs;
use crate::runtime::simulation::{CommandList, Simulation};
use crate::runtime::types::Event;

/// Every effect and instance on one device. It is `Send` and `Sync`.
pub struct Runtime {
    /// Declared before `loader`, so that dropping the runtime cancels the compile jobs first.
    pub(super) effects: SlotMap<EffectId, EffectEntry>,
    pub(super) loader: Loader,
    pub(super) resources: SharedResources,
    pub(super) budget: Budget,
    pub(super) spawn_count: u64,
    pub(super) events: Vec<Event>,
    /// Since the last `advance`.
    pub(super) dispatch_count: AtomicU32,
}

/// The resources on the current device that belong to no effect.
pub(super) struct SharedResources {
    pub scene_inputs: SceneInputs,
    pub lights: LightBuffer,
    pub placeholder_view_group: wgpu::BindGroup,
    pub staging: StagingBuffer,
    /// What `prepare` has left for `record`.
    pub prepared: Mutex<Option<PreparedFrame>>,
    pub profiler: Option<GpuProfiler>,
}

/// The commands of one submission. After the simulation passes, one more pass lists the lights and measures
/// bounds, and one more transfer stage copies their results.
pub(super) struct PreparedFrame {
    pub commands: CommandList,
    pub effects_with_lights: Vec<EffectId>,
    pub effects_to_measure: Vec<EffectId>,
}

impl SharedResources {
    pub fn new(context: &GpuContext) -> Self {
        Self {
            scene_inputs: SceneInputs::new(context),
            lights: LightBuffer::new(&context.device),
            placeholder_view_group: create_placeholder_view_group(context),
            staging: StagingBuffer::default(),
            prepared: Mutex::default(),
            profiler: None,
        }
    }
}

impl Runtime {
    /// The maximum host time that one frame simulates. After a longer frame the effects are late; their steps
    /// are never lengthened.
    pub const LONGEST_FRAME: Duration = crate::program::MAX_FRAME_DURATION;

    /// Creates a runtime, which needs only wgpu's default limits and features. Higher buffer limits allow
    /// larger layers.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let context = Arc::new(GpuContext::new(device, queue, 0));
        Self {
            effects: SlotMap::default(),
            resources: SharedResources::new(&context),
            loader: Loader { context, formats: Vec::new(), workers: CompileWorkers::default() },
            budget: Budget::default(),
            spawn_count: 0,
            events: Vec::new(),
            dispatch_count: AtomicU32::default(),
        }
    }

    pub(super) fn context(&self) -> &GpuContext {
        &self.loader.context
    }

    pub(super) fn get_simulation(&self, effect: EffectId) -> Result<&Simulation, Error> {
        self.effects.get(effect).and_then(|entry| entry.simulation.as_ref()).ok_or(Error::NotLoaded)
    }

    pub(super) fn iter_simulations(&self) -> impl Iterator<Item = &Simulation> {
        self.effects.values().filter_map(|entry| entry.simulation.as_ref())
    }
}
