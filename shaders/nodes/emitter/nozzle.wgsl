//! Nozzle
//!
//! Pours an even stream of fluid through a rectangle or an ellipse.
//!
//! @shows size flow
//! @fresh center Vec3(0, 1, 0)
//! @fresh axis Vec3(1, 0.5, 0)
//! @role emitter
//! @births stream
//! @outline nozzle
//! @search water jet hose tap faucet pipe pour spout inflow layer source

struct Nozzle {
    /// Where its opening is.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// The way that it points.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    axis: vec3f,
    /// The form of its opening.
    /// @choices ellipse rectangle
    opening: u32,
    /// The full width and height of its opening.
    /// @default Vec2(0.2, 0.2)
    /// @unit m
    /// @slider 0 2
    /// @limits 0
    /// @fixed
    size: vec2f,
    /// What stays the same as the opening changes: the flow, so that a narrow one is faster, or
    /// the pressure, so that a narrow one gives less.
    /// @choices flow pressure
    drive: u32,
    /// How much it gives, at constant flow.
    /// @default Float(100)
    /// @unit l/s
    /// @slider 0 1000
    /// @limits 0 1e9
    flow: f32,
    /// How hard it pushes, at constant pressure: 10 sends water a metre high.
    /// @default Float(10)
    /// @unit kPa
    /// @slider 0 100
    /// @limits 0 1e6
    pressure: f32,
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
    /// How long a particle lives.
    /// @default Choice("endless")
    /// @unit s
    /// @slider 0 30
    /// @endless
    /// @sets lifetime
    lifetime: f32,
    /// The most particles alive at once. Then it pauses until some have drained away.
    /// @default Int(50000)
    /// @slider 1000 500000
    /// @limits 1 1e9
    /// @bounds max_alive
    max_alive: u32,
    /// When it begins.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    /// @section Time and events
    start: f32,
    /// How long it pours. At 0 it never ends.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds lasts
    duration: f32,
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

// Returns the number of particles in one cross-section of the opening.
fn nozzle_count_cross_section(node: Nozzle) -> u32 {
    let counts = lattice_counts(node.size.xxy, node.spacing);
    let ellipse_count = max(floor(0.25 * PI * node.size.x * node.size.y / (node.spacing * node.spacing) + 0.5), 1.0);
    return select(u32(min(ellipse_count, 1e9)), counts.x * counts.z, node.opening == 1u);
}

// Returns the exit speed: from the mass flow, or from the pressure by Torricelli's law for water.
fn nozzle_compute_speed(node: Nozzle) -> f32 {
    let area = f32(nozzle_count_cross_section(node)) * node.spacing * node.spacing;
    return select(node.flow / (1000.0 * area), sqrt(2.0 * node.pressure), node.drive == 1u);
}

fn nozzle_births(node: Nozzle, accumulator: ptr<function, vec4u>) -> Births {
    return stream(f32(nozzle_count_cross_section(node)) * nozzle_compute_speed(node) / node.spacing, node.start, node.duration, accumulator);
}

fn nozzle(node: Nozzle) {
    let index = id % nozzle_count_cross_section(node);
    let counts = lattice_counts(node.size.xxy, node.spacing);
    // A golden-angle spiral covers a disc uniformly for any particle count.
    var lateral_offset = circle(f32(index) * 0.381966) * sqrt((f32(index) + 0.5) / f32(nozzle_count_cross_section(node))) * 0.5 * node.size;
    if node.opening == 1u {
        lateral_offset = lattice_point(index, vec3u(counts.x, 1u, counts.z), node.spacing).xz;
    }
    let forward = direction_or(node.axis, UP);
    let right = direction_or(cross(UP, forward), vec3f(1.0, 0.0, 0.0));
    // Offset each streamline along the axis; otherwise a falling stream separates into slices.
    let forward_offset = f32(hash(index) >> 8u) / 16777216.0 * node.spacing;
    position = point_from(pose, node.center + right * lateral_offset.x + cross(forward, right) * lateral_offset.y + forward * forward_offset);
    velocity = vector_from(pose, forward * nozzle_compute_speed(node)) + origin.velocity;
    size = node.spacing;
    scale = vec3f(1.0);
    mass = 1.0;
}
