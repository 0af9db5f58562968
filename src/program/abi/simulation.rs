//! The uniforms and bookkeeping records of the simulation kernels.

use super::instances::{FrameSchedule, TableLayout};
use super::interaction::{FluidLayerParams, GridLayout};
use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;

declare_shared! {
    SIMULATION_DECLARATIONS;
    constants {
        /// The workgroup size of every kernel but those of instance tables.
        WORKGROUP_SIZE: u32 = 256;
        /// The workgroup size of the kernels of instance tables. Most tables are short, and idle threads
        /// cost time on a software adapter.
        ROW_WORKGROUP_SIZE: u32 = 64;
        /// A mask of at most this many workgroups is ranked without the `count_mask_bits` dispatch.
        MAX_SHORT_MASK_GROUPS: u32 = 2;
    }

    /// The arguments of an indexed indirect draw. The first four words also serve a non-indexed one.
    struct DrawArguments in Metadata {
        index_count: u32,
        instance_count: u32,
        first_index: u32,
        base_vertex: u32,
        first_instance: u32,
    }

    /// One bit for each slot of a pool. Kernels change the bits in `atomics`. A scan copies them to
    /// `metadata` and ranks them, so thread order never decides a result.
    struct SlotMask {
        /// In `atomics`.
        bits: u32,
        /// In `metadata`: a [`RankedWord`] for each word.
        ranks: u32,
        /// In `metadata`: the number of set bits before each workgroup of words, and then the total.
        group_sums: u32,
        word_count: u32,
    }

    struct RankedWord in Metadata {
        bits: u32,
        /// The number of set bits before it in its workgroup.
        rank: u32,
    }

    /// Ranks a mask, or turns counts in `metadata` into exclusive prefix sums.
    struct ScanJob {
        mask: SlotMask,
        prefix_sums: u32,
        length: u32,
        /// Whether ranking clears the mask's bits.
        clears_mask: u32,
        /// Where the result goes. Each entry point defines its meaning.
        result: u32,
    }

    /// The values that all kernels of an effect share in one frame.
    struct EffectParams {
        step_rate: u32,
        /// The number of steps by which the simulation is ahead of the time to draw, from 0 to 1.
        interpolation_offset: f32,
        /// In `metadata`: an `f32` for each host instance that replaces `interpolation_offset`. 0 for none.
        instance_interpolation_offsets: u32,
        /// Differs between consecutive frames.
        frame: u32,
        /// The length of one instance's input. `events` starts with these.
        input_length: u32,
        /// The offset of the send serial numbers within one instance's input.
        input_send_serials: u32,
        /// In `events`.
        host_events: u32,
        host_event_count: u32,
        host_event_capacity: u32,
        /// In `metadata`: the first `TableLayout`, and the first `EventQueueLayout`.
        tables: u32,
        event_queues: u32,
        /// In `interaction_data`: a word for each row with the root of its tree of bodies. 0 with no bodies.
        body_tree_roots: u32,
        body_states: u32,
        fluid_responses: u32,
        body_reports: u32,
        /// The first [`InstanceBounds`].
        bounds: u32,
        /// Of the instances that follow the host's time. It is last because, in a uniform, a member after a
        /// struct must start a multiple of 16 bytes later.
        schedule: FrameSchedule,
    }

    /// A pool of particles or of sub-system instances.
    struct LayerParams {
        live_mask: SlotMask,
        /// The table whose rows spawn it.
        table: TableLayout,
        /// The table that a schedule kernel runs.
        scheduled_table: TableLayout,
        near_grid: GridLayout,
        all_pairs_grid: GridLayout,
        fluid: FluidLayerParams,
        /// The offset of its scope in a row of `table`, and of its spawn state in that scope.
        scope_offset: u32,
        state_offset: u32,
        capacity: u32,
        max_alive: u32,
        /// Whether `instance_indices` holds each slot's row. A table of one row needs none.
        has_instance_indices: u32,
        salt: u32,
        /// As in [`LayerDirectoryEntry`].
        spawn_requests: u32,
        spawner_count: u32,
        /// Its [`SpawnCounters`].
        spawn_counters: u32,
        /// As in [`LayerDirectoryEntry`].
        occupancy: u32,
        /// The number of past positions for each particle, in the columns after the attributes.
        history_length: u32,
        /// For rigid bodies: the index of its first body, and its first `ObstacleReport`.
        first_body: u32,
        obstacle_reports: u32,
        /// For sub-system instances: the offset of their `SubsystemLimits` within one instance's input.
        input_subsystem_limits: u32,
    }

    /// `metadata` starts with one for each layer.
    struct LayerDirectoryEntry in Metadata {
        /// In `metadata`: the prefix sums of the births of each spawner of each row, then their total, and
        /// then a [`SpawnRequest`] for each.
        spawn_requests: u32,
        /// In `atomics`: the number of live particles of each row, counted if the layer has a limit.
        occupancy: u32,
    }

    /// The births of one spawner of one row in one step. Times are in steps.
    struct SpawnRequest in Metadata {
        first_id: u32,
        first_age: f32,
        spacing: f32,
    }

    /// `atomics` starts with one for each layer. The first two pairs are 64-bit counts.
    struct SpawnCounters in Atomics {
        born_low: u32,
        born_high: u32,
        dropped_low: u32,
        dropped_high: u32,
        /// Written only by `count_alive`.
        alive: u32,
        /// In the first layer's only: whether any sub-system instance has births to come.
        subsystems_are_spawning: u32,
    }

    /// The indirect arguments that cover the slots of a pool that can be in use.
    struct ActiveRange in Metadata {
        workgroup_counts: vec3u,
        draw: DrawArguments,
    }

    /// The bounding box of one host instance. Each component is the maximum of floats that are encoded to
    /// keep their order as integers. All are 0 if nothing was measured.
    struct InstanceBounds in Atomics {
        negated_min: vec3u,
        max: vec3u,
    }

    /// Adds `offset` to `count` positions, the first at `first` and the others `stride` vectors apart.
    struct OriginShift {
        offset: vec3f,
        first: u32,
        stride: u32,
        count: u32,
        _padding: vec2u,
    }

    struct InspectParams {
        first_slot: u32,
    }

    /// A particle in world space, after the over-life nodes.
    struct InspectedParticle {
        position: vec3f,
        age: f32,
        velocity: vec3f,
        lifetime: f32,
        color: vec4f,
        rotation: vec3f,
        size: f32,
        scale: vec3f,
        id: u32,
        row: u32,
        is_alive: u32,
        _padding: vec2u,
    }
}

impl SlotMask {
    /// Returns the number of workgroups that rank it.
    pub fn group_count(self) -> u32 {
        self.word_count.div_ceil(WORKGROUP_SIZE)
    }
}
