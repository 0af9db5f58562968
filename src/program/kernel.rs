//! The generated WGSL of an effect, and the kinds of built-in kernel that it is linked with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Effect code and the numbers that it reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kernel {
    /// Node files, the generated functions that call them, and `struct Values`. It declares no binding and
    /// no entry point; the linker adds those.
    pub code: Arc<str>,
    /// The contents of the `values` uniform.
    pub values: Vec<[u32; 4]>,
}

/// Identifies one of a program's kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KernelId {
    /// The schedule of the host's instances.
    Schedule,
    /// The step of the layer with this index. For sub-system instances, the schedule of their table.
    Step(usize),
    /// Copies out the particles of the layer with this index.
    Inspect(usize),
    Renderer(usize),
}

/// Selects the built-in shaders that effect code is linked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KernelKind {
    Schedule { is_subsystem: bool, has_listeners: bool },
    Step { motion: MotionKind, queries: SpatialQueries },
    Inspect,
    Render(RenderKind),
}

/// The solver of a step kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MotionKind {
    Free,
    Fluid,
    Bodies,
}

/// The geometry of a render kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RenderKind {
    /// See [`PrimitiveKind::Billboards`](super::PrimitiveKind::Billboards).
    Billboard {
        material_varyings: Option<u32>,
    },
    Card,
    Model,
    Trail,
    Ribbon,
    Beam,
    Droplet,
    Light,
}

/// The spatial queries that a layer's nodes make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpatialQueries {
    /// The particles of the same layer within a radius.
    pub near: bool,
    /// All the particles of the same layer.
    pub all_pairs: bool,
    /// Rigid bodies.
    pub bodies: bool,
}

impl SpatialQueries {
    /// Adds the queries of `other`.
    pub fn include(&mut self, other: Self) {
        self.near |= other.near;
        self.all_pairs |= other.all_pairs;
        self.bodies |= other.bodies;
    }

    /// Returns true if any query reads other particles of the layer.
    pub fn reads_neighbours(self) -> bool {
        self.near || self.all_pairs
    }
}
