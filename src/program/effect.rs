//! The root of a compiled effect, with its instance tables and scopes.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::abi::{HostRowHeader, Record, ScopeState};
use super::events::{ActivationTriggers, EventQueue};
use super::kernel::Kernel;
use super::layer::{FluidGroup, Layer, Motion, RigidBodies};
use super::parameter::Parameter;
use super::renderer::Renderer;
use super::value_range::{RangeId, RangeValue, ValueRange};
use super::viewpoint::Viewpoint;

/// The maximum host time that the runtime simulates in one frame.
pub const MAX_FRAME_DURATION: Duration = Duration::from_millis(250);

/// A compiled effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Simulation steps per second.
    pub step_rate: u32,
    /// The number of steps that an instance runs before it is first drawn.
    pub prewarm_steps: u32,
    pub parameters: Vec<Parameter>,
    /// The named events that the host can send.
    pub event_names: Vec<String>,
    /// The table of the host's instances is first, and each table precedes those nested in it.
    pub tables: Vec<TableInfo>,
    /// The root scope is first, and each scope precedes those nested in it.
    pub scopes: Vec<Scope>,
    /// Advances the clocks of the host's instances and computes their births.
    #[serde(skip)]
    pub schedule: Kernel,
    /// In execution order: parents precede their children.
    pub layers: Vec<Layer>,
    pub event_queues: Vec<EventQueue>,
    pub fluid_groups: Vec<FluidGroup>,
    /// Renderers with equal `order` are drawn in this order.
    pub renderers: Vec<Renderer>,
    /// The values that the capacity analysis reads.
    pub ranges: Vec<ValueRange>,
    /// Baked meshes, fields and images. Their concatenation is the `data` buffer.
    #[serde(skip)]
    pub data: Vec<DataBlock>,
    pub level_of_detail: Option<LevelOfDetail>,
    /// The camera that the artist saved.
    pub viewpoint: Option<Viewpoint>,
}

/// One baked asset in the `data` buffer.
pub type DataBlock = Arc<[[u32; 4]]>;

/// A table with one row for each host instance, or for each instance of one spawned sub-system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableInfo {
    /// The layer whose slots are its rows. `None` for the host's table.
    pub layer: Option<usize>,
    /// The table whose rows spawn its rows.
    pub parent: usize,
    /// In vectors.
    pub row_length: u32,
    /// Whether any of its scopes has an On Named Event node.
    pub has_listeners: bool,
    /// The number of cues per row that send a named event.
    pub cue_count: u32,
}

/// The effect or one of its sub-systems: a part of a row with its own clock, pose and parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub table: usize,
    /// Its offset in a row, in vectors.
    pub offset: u32,
    /// The scope that contains its sub-system node.
    pub parent: Option<usize>,
    /// In the parent's seconds.
    pub delay: RangeId,
    /// Its seconds per host second.
    pub time_scale: f32,
    /// The number of steps after which its spawners restart. 0 is never.
    pub loop_steps: u32,
    pub activation: ActivationTriggers,
}

/// The fraction of births that an instance keeps: 1 within `near`, and `min_factor` beyond `far`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelOfDetail {
    pub near: f32,
    pub far: f32,
    pub min_factor: f32,
}

impl LevelOfDetail {
    /// Returns the factor at `distance` metres, quantized to 32 levels so that it seldom changes.
    pub fn compute_factor(self, distance: f32) -> f32 {
        let fraction = ((distance - self.near) / (self.far - self.near).max(1e-6)).clamp(0.0, 1.0);
        1.0 + (self.min_factor - 1.0) * (fraction * 32.0).round() / 32.0
    }
}

impl Program {
    /// Returns a program with no layers, which stands in for one that is invalid.
    pub(crate) fn empty() -> Self {
        let (offset, scope_length) = (HostRowHeader::VECTOR_COUNT, ScopeState::VECTOR_COUNT);
        let row_length = offset + scope_length;
        Self {
            step_rate: 60,
            prewarm_steps: 0,
            parameters: Vec::new(),
            event_names: Vec::new(),
            tables: vec![TableInfo {
                layer: None,
                parent: 0,
                row_length,
                has_listeners: false,
                cue_count: 0,
            }],
            scopes: vec![Scope {
                table: 0,
                offset,
                parent: None,
                delay: RangeId(0),
                time_scale: 1.0,
                loop_steps: 0,
                activation: ActivationTriggers::default(),
            }],
            schedule: Kernel::default(),
            layers: Vec::new(),
            event_queues: Vec::new(),
            fluid_groups: Vec::new(),
            renderers: Vec::new(),
            ranges: vec![vec![RangeValue::Constant(0.0)]],
            data: Vec::new(),
            level_of_detail: None,
            viewpoint: None,
        }
    }

    /// Returns the prewarm duration, in seconds.
    pub fn prewarm(&self) -> f64 {
        f64::from(self.prewarm_steps) / f64::from(self.step_rate)
    }

    /// Returns the index of the table whose rows spawn `layer`.
    pub fn table_of(&self, layer: usize) -> usize {
        self.scopes[self.layers[layer].scope].table
    }

    /// Returns the rigid-body layers with their indices.
    pub fn body_layers(&self) -> impl Iterator<Item = (usize, &RigidBodies)> {
        self.layers.iter().enumerate().filter_map(|(index, layer)| match &layer.motion {
            Motion::Bodies(bodies) => Some((index, bodies)),
            _ => None,
        })
    }

    /// Returns the index of the fluid group that contains `layer`.
    pub(crate) fn find_fluid_group(&self, layer: usize) -> Option<usize> {
        self.fluid_groups.iter().position(|group| group.layers.contains(&layer))
    }

    /// Returns the default value of each parameter, as kernels read it.
    pub(crate) fn default_parameters(&self) -> Vec<glam::Vec4> {
        self.parameters.iter().map(|parameter| parameter.default.to_vec4()).collect()
    }
}
