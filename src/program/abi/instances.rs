//! The rows of the instance tables, and the host's input for each instance.
//!
//! A row is a header and then its scopes. A scope is a [`ScopeState`], a [`ScopeParameter`] for each
//! parameter and an optional [`ActivationState`]. Then, for each of its layers: a [`LayerSpawnState`], one
//! vector for each spawner, and an optional [`ActivationState`].

use super::api::Pose;
use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;

declare_shared! {
    INSTANCE_DECLARATIONS;
    constants {
        /// The states of an instance or a scope.
        INACTIVE: u32 = 0;
        PLAYING: u32 = 1;
        STOPPED: u32 = 2;
        /// It skips a step that another instance takes.
        PAUSED: u32 = 3;
        /// It is stopped because the particle that it was attached to has died.
        DETACHED: u32 = 4;

        /// A step count that stands for no limit.
        UNLIMITED_STEPS: u32 = 1 << 30;
        /// No row has fewer vectors, so its offset divided by this identifies it across tables.
        MIN_ROW_LENGTH: u32 = 8;
    }

    /// The location of an instance table in `instances`.
    struct TableLayout in Metadata {
        first: u32,
        row_length: u32,
        row_count: u32,
        /// The index of the table whose rows spawn its rows.
        parent: u32,
    }

    /// The header of a host instance's row.
    struct HostRowHeader in Instances {
        /// The last frame in which it took a step, and the number of steps taken in that frame.
        frame: u32,
        step_count: u32,
        teleport_count: u32,
        generation: u32,
        /// Whether it was teleported before this step.
        teleported: u32,
        /// 1 minus its level-of-detail factor.
        lod_reduction: f32,
        _padding: vec2u,
    }

    /// The header of a sub-system instance's row. One vector for each inherited attribute follows it.
    struct SubsystemRowHeader in Instances {
        parent_row: u32,
        host_row: u32,
        seed: u32,
        /// 1 plus the index of the event input that attached it to a particle, or 0.
        attachment_input: u32,
        /// Its clock started `start_lag` steps after the host's clock read `start_clock`.
        start_clock: u32,
        start_lag: f32,
        /// The number of steps after which it stopped, or `UNLIMITED_STEPS`.
        stop_step: u32,
        /// The slot of the particle that it is attached to.
        attachment_slot: u32,
        origin_position: vec3f,
        origin_speed: f32,
        origin_velocity: vec3f,
        is_detached: u32,
        origin_normal: vec3f,
        is_from_event: u32,
        /// The pose of the parent scope when the origin was last set.
        parent_pose: Pose,
    }

    /// The state of one scope of one instance.
    struct ScopeState in Instances {
        clock: u32,
        seed: u32,
        state: u32,
        loop_steps: u32,
        /// The current step ends `clock - lag` steps after the clock started.
        lag: f32,
        time_scale: f32,
        /// The fractions of the step at which it is at `previous_pose` and at `pose`.
        motion_interval: vec2f,
        pose: Pose,
        previous_pose: Pose,
        tint: vec4f,
        /// Changes whenever the scope restarts.
        epoch: u32,
        /// The host's clock when this scope's clock started.
        start_clock: u32,
        host_clock: u32,
        /// The fraction of the step after which its spawners produce no births.
        spawn_cutoff: f32,
    }

    struct ScopeParameter in Instances {
        value: vec4f,
        /// Its value one step earlier.
        previous_value: vec4f,
    }

    struct LayerSpawnState in Instances {
        next_id: u32,
        /// The fraction of the step after which events produce no births. Negative for none at all.
        event_cutoff: f32,
        epoch: u32,
        /// The fraction of a birth that level-of-detail thinning carries to the next step.
        lod_remainder: f32,
    }

    /// The starts and stops that a layer or a scope has received.
    struct ActivationState in Instances {
        start_count: u32,
        start_clock: u32,
        start_lag: f32,
        last_command: u32,
        epoch: u32,
        /// The serial number of the last host event that it has handled.
        last_send_serial: u32,
        _padding: vec2u,
    }

    /// The host's input for one instance. It is followed by a vector for each parameter, a
    /// [`SubsystemLimits`] for each further table, and a word for each event name with the serial number
    /// of its last send, padded to whole vectors.
    struct InstanceInput in Events {
        /// The clock of its first step.
        start_clock: u32,
        seed: u32,
        /// `INACTIVE`, `PLAYING` or `STOPPED`.
        state: u32,
        /// A new value restarts the row.
        generation: u32,
        /// Replaces `EffectParams::schedule` if `has_own_schedule` is not 0.
        schedule: FrameSchedule,
        has_own_schedule: u32,
        /// Its pose in the host's previous frame.
        previous_pose: Pose,
        pose: Pose,
        opacity: f32,
        /// 1 minus its level-of-detail factor.
        lod_reduction: f32,
        teleport_count: u32,
        _padding: u32,
    }

    /// The steps of one frame. Times are fractions of the frame.
    struct FrameSchedule {
        step_count: u32,
        first_step_end: f32,
        step_duration: f32,
    }

    /// How long the instances of one sub-system last, for one host instance.
    struct SubsystemLimits in Events {
        /// The number of steps for which it spawns.
        spawn_steps: u32,
        /// The number of steps by which its particles outlive its last birth.
        tail_steps: u32,
        /// Whether only a stop ends its spawning.
        spawns_until_stopped: u32,
        _padding: u32,
    }

    /// The constants of one scope, in the `scopes` array of a schedule kernel's values.
    struct ScopeDescriptor in Values {
        offset: u32,
        /// The offset of the parent scope, if both are in the same row.
        parent_offset: u32,
        parameter_count: u32,
        salt: u32,
        time_scale: f32,
        loop_steps: u32,
        _padding: vec2u,
    }

    /// The constants of one layer, in the `spawn_layers` array of a schedule kernel's values.
    struct SpawnDescriptor in Values {
        layer: u32,
        scope_offset: u32,
        state_offset: u32,
        spawner_count: u32,
    }
}
