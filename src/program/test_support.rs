//! Builds valid programs by hand, for unit tests that need no compiler and no device.
//!
//! ```text
//! let mut builder = ProgramBuilder::new();
//! let flow = builder.add_parameter("flow", 100.0, None);
//! let sparks = builder.add_rate_layer(flow, 2.0);
//! let deaths = builder.add_particle_queue(sparks, EventTrigger::Death);
//! builder.add_child_layer(deaths, 3.0, 0.5);
//! let program = builder.build();
//! ```

use std::sync::Arc;

use super::abi::{
    ENDLESS, HostRowHeader, LayerSpawnState, Record, ScopeParameter, ScopeState, SubsystemRowHeader,
};
use super::effect::{Program, Scope, TableInfo};
use super::events::{ActivationTriggers, EventQueue, EventSource, EventTrigger, Signal};
use super::kernel::{Kernel, SpatialQueries};
use super::layer::{FluidGroup, Layer, LayerContents, Motion};
use super::parameter::Parameter;
use super::renderer::{Blend, PrimitiveKind, Renderer, Sorting};
use super::spawning::{SpawnInfo, SpawnSource, Spawner};
use super::value_range::{RangeId, RangeValue};

/// The value of a port: a constant, a `(min, max)` pair, or the result of `add_parameter`.
#[derive(Clone, Copy, Debug)]
pub enum TestValue {
    Constant(f32),
    Between(f32, f32),
    Parameter(usize),
}

impl From<f32> for TestValue {
    fn from(value: f32) -> Self {
        Self::Constant(value)
    }
}

impl From<(f32, f32)> for TestValue {
    fn from((min, max): (f32, f32)) -> Self {
        Self::Between(min, max)
    }
}

/// Adds parts to a program at 60 steps per second. Each `add_` method returns the index of the new part.
pub struct ProgramBuilder {
    /// Any field can be changed directly. `build` computes the offsets and row lengths.
    pub program: Program,
    /// The scope to which layers and signal queues are added.
    pub scope: usize,
}

/// Returns a kernel that passes validation but cannot be linked.
fn create_kernel() -> Kernel {
    Kernel { code: "struct Values { keys: array<vec4f, 1> }".into(), values: vec![[0; 4]] }
}

impl ProgramBuilder {
    pub fn new() -> Self {
        Self { program: Program { schedule: create_kernel(), ..Program::empty() }, scope: 0 }
    }

    /// Adds a float parameter, and returns the value that reads it.
    pub fn add_parameter(&mut self, name: &str, default: f32, range: Option<(f32, f32)>) -> TestValue {
        self.program.parameters.push(Parameter { name: name.into(), default: default.into(), range });
        TestValue::Parameter(self.program.parameters.len() - 1)
    }

    pub fn add_range(&mut self, value: impl Into<TestValue>) -> RangeId {
        self.program.ranges.push(match value.into() {
            TestValue::Constant(value) => vec![RangeValue::Constant(value)],
            TestValue::Between(min, max) => vec![RangeValue::Constant(min), RangeValue::Constant(max)],
            TestValue::Parameter(index) => {
                let (min, max) = self.program.parameters[index].range.unwrap_or((-ENDLESS, ENDLESS));
                vec![RangeValue::Parameter(index, min, max)]
            }
        });
        RangeId(self.program.ranges.len() - 1)
    }

    /// Returns a spawner with no births, as a base for struct update syntax.
    pub fn create_spawner(&mut self) -> Spawner {
        let (zero, one) = (self.add_range(0.0), self.add_range(1.0));
        Spawner {
            start_time: zero,
            rate: zero,
            duration: zero,
            burst_size: zero,
            burst_count: one,
            burst_interval: zero,
        }
    }

    /// Adds a layer of free particles with the id `layer_INDEX`.
    pub fn add_layer(&mut self, sources: Vec<SpawnSource>, lifetime: impl Into<TestValue>) -> usize {
        let (index, lifetime, max_alive) =
            (self.program.layers.len(), self.add_range(lifetime), self.add_range(0.0));
        self.program.layers.push(Layer {
            id: format!("layer_{index}"),
            salt: index as u32,
            scope: self.scope,
            state_offset: 0,
            spawn_info: SpawnInfo {
                sources,
                lifetime,
                kills: Vec::new(),
                kills_on_impact: Vec::new(),
                max_alive,
                activation: ActivationTriggers::default(),
            },
            step: create_kernel(),
            reads_observer: false,
            is_local: false,
            queries: SpatialQueries::default(),
            motion: Motion::Free,
            contents: LayerContents::Particles {
                column_count: 2,
                attributes: Vec::new(),
                history_length: 0,
                inspect: create_kernel(),
            },
        });
        index
    }

    /// Adds a layer with `rate` births per second, without end.
    pub fn add_rate_layer(&mut self, rate: impl Into<TestValue>, lifetime: impl Into<TestValue>) -> usize {
        let spawner = Spawner { rate: self.add_range(rate), ..self.create_spawner() };
        self.add_layer(vec![SpawnSource::Scheduled(spawner)], lifetime)
    }

    /// Adds a layer with one burst of `count` particles at time 0.
    pub fn add_burst_layer(&mut self, count: impl Into<TestValue>, lifetime: impl Into<TestValue>) -> usize {
        let spawner = Spawner { burst_size: self.add_range(count), ..self.create_spawner() };
        self.add_layer(vec![SpawnSource::Scheduled(spawner)], lifetime)
    }

    /// Adds a layer that is spawned by the events of `queue`.
    pub fn add_child_layer(
        &mut self,
        queue: usize,
        births_per_event: impl Into<TestValue>,
        lifetime: impl Into<TestValue>,
    ) -> usize {
        let births_per_event = self.add_range(births_per_event);
        self.add_layer(vec![SpawnSource::Events { queue, births_per_event }], lifetime)
    }

    pub fn set_max_alive(&mut self, layer: usize, max_alive: impl Into<TestValue>) {
        self.program.layers[layer].spawn_info.max_alive = self.add_range(max_alive);
    }

    /// Makes each slot of `layer` an instance of a sub-system, and returns the scope of that sub-system.
    /// Assign the result to `self.scope` to add layers to it.
    pub fn convert_to_subsystem(&mut self, layer: usize) -> usize {
        let (table, parent_table) = (self.program.tables.len(), self.program.table_of(layer));
        self.program.layers[layer].contents = LayerContents::SubsystemInstances { table };
        self.program.tables.push(TableInfo {
            layer: Some(layer),
            parent: parent_table,
            row_length: 0,
            has_listeners: false,
            cue_count: 0,
        });
        let delay = self.add_range(0.0);
        self.program.scopes.push(Scope {
            table,
            offset: 0,
            parent: Some(self.program.layers[layer].scope),
            delay,
            time_scale: 1.0,
            loop_steps: 0,
            activation: ActivationTriggers::default(),
        });
        self.program.scopes.len() - 1
    }

    /// Adds a named event that the host can send.
    pub fn add_event_name(&mut self, name: &str) -> usize {
        self.program.event_names.push(name.into());
        self.program.event_names.len() - 1
    }

    fn add_queue(&mut self, scope: usize, source: EventSource) -> usize {
        self.program.event_queues.push(EventQueue {
            scope,
            source,
            attribute_count: 0,
            report_names: Vec::new(),
        });
        self.program.event_queues.len() - 1
    }

    /// Adds a queue for the events that the particles of `layer` emit.
    pub fn add_particle_queue(&mut self, layer: usize, trigger: EventTrigger) -> usize {
        self.add_queue(self.program.layers[layer].scope, EventSource::Particles { layer, trigger })
    }

    /// Adds a queue for the events that `signals` emit.
    pub fn add_signal_queue(&mut self, signals: Vec<Signal>) -> usize {
        let table = &mut self.program.tables[self.program.scopes[self.scope].table];
        table.has_listeners = true;
        table.cue_count +=
            signals.iter().filter(|signal| matches!(signal, Signal::Cue { .. })).count() as u32;
        self.add_queue(self.scope, EventSource::Signals(signals))
    }

    /// Reports the events of `queue` to the host as `name`.
    pub fn report_events(&mut self, queue: usize, name: &str) {
        self.program.event_queues[queue].report_names.push(Arc::from(name));
    }

    /// Makes `layers` fluid layers that are solved together.
    pub fn add_fluid_group(&mut self, layers: &[usize]) -> usize {
        layers.iter().for_each(|&layer| self.program.layers[layer].motion = Motion::Fluid);
        self.program.fluid_groups.push(FluidGroup {
            layers: layers.into(),
            spacing: 0.1,
            kernel_radius: 2.0,
            max_stiffness: 1.0,
            round_count: 1,
            substep_count: 2,
            pushes_bodies: false,
        });
        self.program.fluid_groups.len() - 1
    }

    /// Adds a renderer with the blend `Over`.
    pub fn add_renderer(&mut self, layer: usize, primitive: PrimitiveKind, sorting: Sorting) -> usize {
        let index = self.program.renderers.len();
        self.program.renderers.push(Renderer {
            id: format!("renderer_{index}"),
            reads_size: true,
            layer,
            primitive,
            blend: Blend::Over,
            order: 0.0,
            sorting,
            refracts: false,
            textures: Vec::new(),
            kernel: create_kernel(),
        });
        index
    }

    /// Lays out the rows, and returns the program.
    ///
    /// # Panics
    ///
    /// If the program is invalid.
    pub fn build(&self) -> Program {
        let mut program = self.program.clone();
        for (index, table) in program.tables.iter_mut().enumerate() {
            table.row_length =
                if index == 0 { HostRowHeader::VECTOR_COUNT } else { SubsystemRowHeader::VECTOR_COUNT };
        }
        for (index, scope) in program.scopes.iter_mut().enumerate() {
            let parameter_count = if index == 0 { program.parameters.len() as u32 } else { 0 };
            let mut length = ScopeState::VECTOR_COUNT + parameter_count * ScopeParameter::VECTOR_COUNT;
            for layer in program.layers.iter_mut().filter(|layer| layer.scope == index) {
                layer.state_offset = length;
                length += LayerSpawnState::VECTOR_COUNT + layer.spawn_info.spawner_count();
            }
            scope.offset = program.tables[scope.table].row_length;
            program.tables[scope.table].row_length += length;
        }
        program.validate().unwrap_or_else(|error| panic!("{error}"));
        program
    }
}
