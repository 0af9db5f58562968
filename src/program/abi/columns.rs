//! Records that are stored by column: one array of `capacity` vectors for each vector of the record.
//!
//! A struct whose name ends in `Columns` gives the order of the columns. Shaders use its member offsets as
//! column indices, and load one column at a time.

use super::reflection::wgsl_types::*;
use super::reflection::{Record, declare_shared};

declare_shared! {
    COLUMN_DECLARATIONS;
    constants {
        /// The columns that every particle pool starts with.
        FIXED_COLUMN_COUNT: u32 = ParticleColumns::VECTOR_COUNT;
        /// The number of input columns and of sorted columns of a neighbour-search grid.
        SEARCH_INPUT_COLUMN_COUNT: u32 = GridColumns::VECTOR_COUNT;
        SEARCH_SORTED_COLUMN_COUNT: u32 = SortingColumns::VECTOR_COUNT;
        /// The number of input columns and of sorted columns of a fluid's grid.
        FLUID_INPUT_COLUMN_COUNT: u32 = FluidColumns::VECTOR_COUNT;
        FLUID_SORTED_COLUMN_COUNT: u32 = SolverColumns::VECTOR_COUNT;
        /// The number of words in `scratch` for each bucket of a grid. One word precedes them all.
        GRID_COUNTERS_PER_BUCKET: u32 = BucketColumns::WORD_COUNT;
        /// The maximum number of walls that act on one fluid particle.
        MAX_WALLS: u32 =
            ((size_of::<FluidColumns>() - std::mem::offset_of!(FluidColumns, walls)) / size_of::<WallColumns>()) as u32;
    }

    /// The attribute columns and the history columns follow these.
    struct ParticleColumns in Particles {
        position: ParticlePosition,
        motion: ParticleMotion,
    }

    struct ParticlePosition in Particles {
        position: vec3f,
        age_in_steps: f32,
    }

    struct ParticleMotion in Particles {
        velocity: vec3f,
        id: u32,
    }

    /// One entry of a particle's ring of past positions.
    struct HistoryPoint in Particles {
        position: vec3f,
        /// The distance that the particle had travelled by then.
        path_length: f32,
    }

    /// The first input columns and the first sorted columns of every spatial hash.
    struct GridColumns in InteractionData {
        position: GridPosition,
        motion: GridMotion,
        traits: GridTraits,
    }

    /// The sorted columns while a spatial hash is being built.
    struct SortingColumns in InteractionData {
        grid: GridColumns,
        item: GridItem,
    }

    /// The counters of a spatial hash: columns of `bucket_count` words.
    struct BucketColumns in Scratch {
        /// The number of particles in the bucket.
        total: u32,
        /// The number of them that queries see, and that they do not see.
        sampled: u32,
        skipped: u32,
    }

    struct GridPosition in InteractionData {
        position: vec3f,
        /// 1 plus the particle's row, or 0 for no particle.
        owner: u32,
    }

    struct GridMotion in InteractionData {
        velocity: vec3f,
        key: u32,
    }

    /// An input's traits. The spatial hash copies `payload` without reading it.
    struct GridTraits in InteractionData {
        payload: vec3u,
        cells_per_unit: f32,
    }

    struct SortedTraits in InteractionData {
        payload: vec3u,
        /// The number of particles that it stands for in its bucket's sample.
        weight: f32,
    }

    struct GridItem in InteractionData {
        input: u32,
        key: u32,
        bucket: u32,
        _padding: u32,
    }

    /// [`GridTraits`] in a neighbour search.
    struct SearchTraits in InteractionData {
        size: f32,
        mass: f32,
        id: u32,
        cells_per_unit: f32,
    }

    /// [`SortedTraits`] in a neighbour search.
    struct NeighbourTraits in InteractionData {
        size: f32,
        mass: f32,
        id: u32,
        weight: f32,
    }

    /// The input columns of a fluid. Lengths are in spacings from the instance, and times in sub-steps, so
    /// that no setting can make the solver unstable.
    struct FluidColumns in InteractionData {
        grid: GridColumns,
        force: FluidForce,
        material: FluidMaterial,
        state: FluidState,
        start: FluidStart,
        walls: array<WallColumns, 3>,
    }

    /// Replaces [`FluidColumns`] for a particle that a collider has killed.
    struct KilledColumns in InteractionData {
        grid: GridColumns,
        contact: ImpactContact,
        motion: ImpactMotion,
        state: FluidState,
        point: ImpactPoint,
    }

    /// The sorted columns of a fluid.
    struct SolverColumns in InteractionData {
        grid: GridColumns,
        pressure: FluidPressure,
        force: FluidForce,
        state: SolverState,
    }

    struct WallColumns in InteractionData {
        plane: WallPlane,
        motion: WallMotion,
        link: WallLink,
    }

    /// [`GridTraits`] in a fluid. `cells_per_unit` is valid only in the input column.
    struct FluidTraits in InteractionData {
        wall_count: u32,
        /// In metres.
        spacing: f32,
        /// The particle's index among the inputs.
        input: u32,
        cells_per_unit: f32,
    }

    struct FluidForce in InteractionData {
        acceleration: vec3f,
        /// The fraction of the velocity that damping leaves.
        velocity_decay: f32,
    }

    struct FluidMaterial in InteractionData {
        /// In t/m³.
        rest_density: f32,
        viscosity: f32,
        tension: f32,
        /// Negative for a gas.
        stiffness: f32,
    }

    struct FluidState in InteractionData {
        /// The density divided by the rest density.
        relative_density: f32,
        slack: f32,
        sorted_index: u32,
        /// The number of solver rounds that it has begun in this step.
        round_count: u32,
    }

    struct FluidStart in InteractionData {
        /// In world space, at the start of the round.
        position: vec3f,
        churn: f32,
    }

    struct FluidPressure in InteractionData {
        position: vec3f,
        /// The bits of the pressure, with the quantized mass in place of the lowest 12.
        pressure_and_mass: u32,
    }

    struct SolverState in InteractionData {
        relative_density: f32,
        slack: f32,
        stiffness: f32,
        /// From the lowest bit: the neighbour count in 10 bits, the wall count in 2, the quantized mass in 12.
        counts: u32,
    }

    struct WallPlane in InteractionData {
        normal: vec3f,
        offset: f32,
    }

    struct WallMotion in InteractionData {
        velocity: vec3f,
        /// The fraction of the tangential velocity that it removes in a sub-step.
        drag: f32,
    }

    struct WallLink in InteractionData {
        /// From the body's centre of mass.
        lever_arm: vec3f,
        /// The rigid body that receives the reaction, or `NO_BODY`.
        body: u32,
    }

    struct ImpactContact in InteractionData {
        normal: vec3f,
        speed: f32,
    }

    struct ImpactMotion in InteractionData {
        velocity: vec3f,
        _padding: u32,
    }

    struct ImpactPoint in InteractionData {
        position: vec3f,
        moment: f32,
    }
}

const _: () =
    assert!(std::mem::offset_of!(KilledColumns, state) == std::mem::offset_of!(FluidColumns, state));
