//! Layers, and the solvers that move their particles.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::kernel::{Kernel, SpatialQueries};
use super::serde_vector;
use super::spawning::SpawnInfo;

/// The maximum number of rigid-body layers in an effect, dynamic props included.
pub const MAX_BODY_LAYERS: usize = 32;

/// The particles of one emitter, or the instances of one spawned sub-system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The id of its node, after the ids of the sub-systems that contain it: `outer/inner`.
    pub id: String,
    /// Makes its random numbers differ from those of other layers.
    pub salt: u32,
    /// The scope that spawns it.
    pub scope: usize,
    /// The offset of its spawn state within that scope, in vectors.
    pub state_offset: u32,
    pub spawn_info: SpawnInfo,
    /// For sub-system instances, the schedule of their table.
    #[serde(skip)]
    pub step: Kernel,
    /// Whether its particles depend on the camera given to `Runtime::observe`.
    pub reads_observer: bool,
    /// Whether its particles are stored in the space of their instance.
    pub is_local: bool,
    pub queries: SpatialQueries,
    pub motion: Motion,
    pub contents: LayerContents,
}

/// What the slots of a layer contain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerContents {
    Particles {
        /// The number of 16-byte attribute columns.
        column_count: u32,
        /// The names of the attributes in each column after the first two.
        attributes: Vec<Vec<String>>,
        /// The number of past positions stored for trails.
        history_length: u32,
        /// Copies particles out for tools.
        #[serde(skip)]
        inspect: Kernel,
    },
    /// Each slot is a row of the instance table with index `table`.
    SubsystemInstances { table: usize },
}

/// The solver that moves a layer's particles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    #[default]
    Free,
    Fluid,
    Bodies(RigidBodies),
}

/// The settings of a rigid-body layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RigidBodies {
    /// The number of static or kinematic colliders that each instance reports.
    pub collider_count: u32,
    /// The convex hull of a mesh body of size 1.
    #[serde(with = "serde_vector::points")]
    pub hull: Arc<[Vec3]>,
    /// Whether an event node reads their impacts.
    pub reports_impacts: bool,
}

/// Fluid layers that are solved together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FluidGroup {
    /// Layer indices, in execution order.
    pub layers: Vec<usize>,
    /// The rest distance between particles, in metres.
    pub spacing: f32,
    /// In multiples of `spacing`.
    pub kernel_radius: f32,
    /// The largest stiffness of its liquids.
    pub max_stiffness: f32,
    /// The number of neighbour searches per step.
    pub round_count: u32,
    /// The number of pressure sub-steps after each search.
    pub substep_count: u32,
    /// Whether it applies impulses to rigid bodies.
    pub pushes_bodies: bool,
}

impl Layer {
    /// Returns the number of 16-byte attribute columns of its pool.
    pub fn column_count(&self) -> u32 {
        if let LayerContents::Particles { column_count, .. } = self.contents { column_count } else { 0 }
    }

    /// Returns the number of past positions that each particle needs.
    pub fn history_length(&self) -> u32 {
        if let LayerContents::Particles { history_length, .. } = self.contents { history_length } else { 0 }
    }

    /// Returns the index of its instance table, if it contains sub-system instances.
    pub fn subsystem_table(&self) -> Option<usize> {
        if let LayerContents::SubsystemInstances { table } = self.contents { Some(table) } else { None }
    }
}
