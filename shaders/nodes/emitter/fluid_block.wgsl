//! Fluid Block
//!
//! Fills a box with evenly spaced particles, once: a pool, or a wall of water to let go.
//!
//! @shows size spacing
//! @fresh center Vec3(0, 0.5, 0)
//! @role emitter
//! @births lattice
//! @outline box
//! @search water pool dam lattice grid cube volume layer source

struct FluidBlock {
    /// Where its middle is.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// Its full width, height and depth, each rounded to whole spacings.
    /// @default Vec3(1, 1, 1)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    /// @fixed
    size: vec3f,
    /// The distance between particles, and their size. Give the Fluid node the same.
    /// @default Float(0.05)
    /// @unit m
    /// @slider 0.01 0.5
    /// @limits 0.001 100
    /// @fixed
    spacing: f32,
    /// The colour and opacity of a particle.
    /// @default Color(1, 1, 1, 1)
    /// @sets color
    color: vec4f,
    /// The velocity at birth.
    /// @default Vec3(0, 0, 0)
    /// @unit m/s
    /// @slider -20 20
    velocity: vec3f,
    /// How long a particle lives.
    /// @default Choice("endless")
    /// @unit s
    /// @slider 0 30
    /// @endless
    /// @sets lifetime
    lifetime: f32,
    /// When it begins.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    /// @section Time and events
    start: f32,
    /// A named event that starts it, or starts it again.
    /// @switch starts
    starts_on: EventName,
    /// A named event that stops its births.
    /// @switch stops
    stops_on: EventName,
    /// Whether it stays off until it is started, if an event or a sequence starts it.
    /// @default Bool(true)
    /// @switch waits
    waits: bool,
}

fn fluid_block_births(node: FluidBlock, memory: ptr<function, vec4u>) -> Births {
    let counts = lattice_counts(node.size, node.spacing);
    return at_the_start(counts.x * counts.y * counts.z, node.start, node.lifetime, memory);
}

fn fluid_block(node: FluidBlock) {
    position = point_from(pose, node.center + lattice_point(origin.nth, lattice_counts(node.size, node.spacing), node.spacing));
    velocity = vector_from(pose, node.velocity);
    size = node.spacing;
    scale = vec3f(1.0);
    mass = 1.0;
}
