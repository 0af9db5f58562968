// The types through which nodes query other particles, and configure the fluid and rigid-body solvers.

// Another particle of the same layer and instance, at the start of the step. `offset` is the vector to it from the
// current particle. An overfull cell is sampled, and each result then stands for `weight` particles.
struct Neighbour {
    offset: vec3f,
    distance: f32,
    velocity: vec3f,
    size: f32,
    mass: f32,
    id: u32,
    weight: f32,
}

// Set by each `next_neighbour()` after `search_within(radius)` or `search_everyone()`.
var<private> neighbour: Neighbour;
// The velocity of the current particle at the start of the step, which is what its neighbours read.
var<private> searcher_velocity: vec3f;

// Returns the unit vector towards `neighbour`. Two coincident particles get opposite directions.
fn towards_neighbour() -> vec3f {
    let bits = hash(id ^ neighbour.id);
    let fallback = on_sphere(f32(bits >> 16u) / 32768.0 - 1.0, f32(bits & 0xffffu) / 65536.0);
    return direction_or(neighbour.offset, select(fallback, -fallback, id < neighbour.id));
}

// The tangent plane of a surface near a fluid particle.
struct Wall {
    distance: f32,
    normal: vec3f,
    velocity: vec3f,
    friction: f32,
    body: u32,
}

const ANY_BODY = 0u;

// A collider's shape for the rigid-body solver, with its pose now and one step earlier.
struct Obstacle {
    form: Form,
    place: Pose,
    earlier_place: Pose,
    skin: f32,
    inside: bool,
}

// A solver node that returns this makes its particles a fluid.
struct Matter {
    rest_density: f32,
    stiffness: f32,
    // Kinematic, in m²/s.
    viscosity: f32,
    // In m/s².
    tension: f32,
    damping: f32,
    buoyancy: f32,
    is_gas: bool,
    // Whether it does not interact with other particles in this step.
    is_alone: bool,
}

// A solver node that returns this makes its particles rigid bodies. A `density` of 0 uses their `mass`.
struct Body {
    form: Form,
    density: f32,
    restitution: f32,
    friction: f32,
    spin_damping: f32,
    tag: u32,
}
