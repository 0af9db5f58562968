//! The data through which particles interact: spatial hashes, fluids and rigid bodies.

use super::api::Pose;
use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;

declare_shared! {
    INTERACTION_DECLARATIONS;
    constants {
        /// The number of buckets that each thread of `allocate_buckets` handles.
        BUCKETS_PER_THREAD: u32 = 4;
        /// The speed of sound in the stiffest liquid of a group, in spacings per sub-step.
        SPEED_OF_SOUND: f32 = 0.9;
        /// The maximum number of planes after a [`HullHeader`].
        MAX_HULL_PLANES: u32 = 127;

        /// The states of a [`BodyReport`].
        BODY_ABSENT: u32 = 0;
        BODY_PAUSED: u32 = 1;
        BODY_BORN: u32 = 2;
        BODY_ALIVE: u32 = 3;
    }

    /// A spatial hash. `inputs` and `sorted` are columns of `capacity` vectors in `interaction_data`.
    struct GridLayout {
        inputs: u32,
        sorted: u32,
        capacity: u32,
        /// The first [`GridBucket`].
        buckets: u32,
        /// A power of two.
        bucket_count: u32,
        /// A query sees only a sample of a bucket that holds more particles.
        max_bucket_size: u32,
        /// In `scratch`.
        counters: u32,
        /// 0 if all the particles of an instance share one cell.
        has_cells: u32,
    }

    /// The sorted particles of one bucket that a query sees.
    struct GridBucket in Metadata {
        start: u32,
        count: u32,
    }

    /// A layer's part in a fluid group.
    struct FluidLayerParams {
        grid: GridLayout,
        /// The index of its first particle among the grid's inputs.
        first_input: u32,
        /// 0 if the layer is in no group.
        round_count: u32,
        substep_count: u32,
        /// The offset of the scope whose pose gives the solver's origin and scale.
        scope_offset: u32,
        spacing: f32,
        kernel_radius: f32,
        max_stiffness: f32,
        pushes_bodies: u32,
    }

    struct FluidGroupParams {
        grid: GridLayout,
        kernel_radius: f32,
        /// Scales the smoothing kernel so that a cubic lattice has a density of 1.
        kernel_scale: f32,
        /// The density that a wall contributes at a distance of half a spacing.
        wall_density: f32,
        /// The maximum length of a neighbour list, in vectors of four indices.
        list_length: u32,
        /// In `neighbour_lists`.
        lists: u32,
        substep_count: u32,
        /// In seconds.
        substep_duration: f32,
        /// A sub-step as a fraction of a step.
        substep_fraction: f32,
        body_states: u32,
        fluid_responses: u32,
        body_impulses: u32,
        body_count: u32,
    }

    /// What the fluid applies to one body in one sub-step. Vectors are signed fixed-point numbers.
    struct BodyImpulse in Scratch {
        linear: vec3u,
        angular: vec3u,
        /// The mass of the fluid that touches it, in fixed point.
        contact_mass: u32,
        /// The bits of the fluid's spacing, in metres.
        spacing: u32,
    }

    /// The fluid's effect on one body in one step, beyond the accelerations in its [`BodyState`].
    struct FluidResponse in InteractionData {
        velocity: vec3f,
        _padding: u32,
        angular_velocity: vec3f,
        _padding_2: u32,
        displacement: vec3f,
        _padding_3: u32,
        /// A rotation vector, in radians.
        rotation: vec3f,
        _padding_4: u32,
        /// The mean over the step.
        acceleration: vec3f,
        _padding_5: u32,
        angular_acceleration: vec3f,
        _padding_6: u32,
    }

    /// A rigid body after this step, in world space and host seconds. The CPU writes it.
    struct BodyState in InteractionData {
        position: vec3f,
        shape_kind: u32,
        rotation: vec4f,
        previous_position: vec3f,
        /// The [`HullHeader`] of its layer.
        hull: u32,
        previous_rotation: vec4f,
        dimensions: vec3f,
        tag: u32,
        velocity: vec3f,
        friction: f32,
        /// In radians per second.
        angular_velocity: vec3f,
        /// The fraction of its lifetime that the impact costs.
        impact_life_lost: f32,
        impact_position: vec3f,
        /// 0 if there was no impact.
        impact_speed: f32,
        impact_normal: vec3f,
        impact_kills: u32,
        center_of_mass: vec3f,
        mass: f32,
        /// From its force nodes.
        acceleration: vec3f,
        squared_gyration_radius: f32,
        /// The accelerations that the fluid gave it in the last step, and is assumed to give in this one.
        fluid_acceleration: vec3f,
        density: f32,
        fluid_angular_acceleration: vec3f,
        _padding: u32,
    }

    /// A collision shape. `dimensions` and `kind` are as `measures` and `kind` of a `Form`.
    struct BodyShape {
        dimensions: vec3f,
        kind: u32,
    }

    struct PhysicsMaterial {
        restitution: f32,
        friction: f32,
        /// 0 uses the particle's mass.
        density: f32,
        angular_damping: f32,
    }

    /// What a step reports of one slot to the CPU. For a body that is `BODY_ALIVE`, the position and the
    /// velocities are the changes that nodes made.
    struct BodyReport in InteractionData {
        position: vec3f,
        state: u32,
        rotation: vec4f,
        velocity: vec3f,
        key: u32,
        /// In radians per second.
        angular_velocity: vec3f,
        row: u32,
        shape: BodyShape,
        acceleration: vec3f,
        mass: f32,
        material: PhysicsMaterial,
        host_row: u32,
        tag: u32,
        _padding: vec2u,
    }

    /// What a step reports of one collider of one row to the CPU.
    struct ObstacleReport in InteractionData {
        pose: Pose,
        previous_pose: Pose,
        shape: BodyShape,
        restitution: f32,
        friction: f32,
        life_lost: f32,
        skin: f32,
        /// Its offset in `data`, for `FORM_TRIANGLES`.
        mesh: u32,
        /// Whether it keeps bodies inside the shape.
        is_container: u32,
        kills: u32,
        sticks: u32,
    }

    /// A node of the bounding volume hierarchy of one row's bodies. Nodes are in depth-first order.
    struct BodyTreeNode in InteractionData {
        min: vec3f,
        /// The offset after its last descendant.
        end: u32,
        max: vec3f,
        /// `NO_BODY` for an inner node.
        body: u32,
    }

    /// It is followed by a [`HullPlane`] for each face of a convex hull.
    struct HullHeader in InteractionData {
        plane_count: u32,
        _padding: vec3u,
    }

    struct HullPlane in InteractionData {
        normal: vec3f,
        /// From the origin, along `normal`.
        distance: f32,
    }
}
