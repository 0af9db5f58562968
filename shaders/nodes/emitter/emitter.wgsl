//! Emitter
//!
//! Starts a layer of particles, and sets how each one is born.
//!
//! @shows lifetime size color
//! @role emitter
//! @search layer source birth initialize particles

struct Emitter {
    /// When particles are born: rates, bursts and events.
    spawn: Spawns,
    /// Where particles are born. With no shape, at a point.
    shape: Shape,
    /// How long a particle lives. At 0 it dies at birth.
    /// @default Float(1)
    /// @unit s
    /// @slider 0 10
    /// @endless
    /// @sets lifetime
    lifetime: f32,
    /// The full width of a particle.
    /// @default Float(0.1)
    /// @unit m
    /// @slider 0 2
    /// @limits 0
    /// @sets size
    size: f32,
    /// The colour and opacity of a particle. Colours brighter than 1 glow.
    /// @default Color(1, 1, 1, 1)
    /// @sets color
    color: vec4f,
    /// The velocity at birth.
    /// @default Vec3(0, 0, 0)
    /// @unit m/s
    /// @slider -20 20
    velocity: vec3f,
    /// A speed at birth away from the middle of the shape, added to the velocity.
    /// @default Float(0)
    /// @unit m/s
    /// @slider 0 20
    radial_speed: f32,
    /// The share that a particle takes of its parent's velocity, or of the effect's and the
    /// shape's.
    /// @default Float(0)
    /// @slider 0 1
    inherit_velocity: f32,
    /// An offset added to the place of birth.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    position: vec3f,
    /// Whether particles fill the shape or cover its surface, at random or evenly spaced.
    /// @choices volume surface even_volume even_surface
    fill: u32,
    /// How a particle is turned at birth: about X, then Y, then Z.
    /// @default Vec3(0, 0, 0)
    /// @unit °
    /// @slider -180 180
    /// @sets rotation
    /// @section Rotation and scale
    rotation: vec3f,
    /// How fast it turns about each axis.
    /// @default Vec3(0, 0, 0)
    /// @unit °/s
    /// @slider -720 720
    /// @sets spin
    spin: vec3f,
    /// Stretches the size along each axis.
    /// @default Vec3(1, 1, 1)
    /// @slider 0 4
    /// @limits 0
    /// @sets scale
    scale: vec3f,
    /// The mass of a particle. Heavier ones yield less to every force but gravity and drag.
    /// @default Float(1)
    /// @unit kg
    /// @slider 0 10
    /// @limits 0
    /// @sets mass
    /// @section Mass, space and events
    mass: f32,
    /// Whether particles stay behind in the world when the effect moves, or move with it.
    /// @choices world local
    space: u32,
    /// The most particles alive at once. Then rates pause, and bursts and events are dropped and
    /// counted. A place is free again from the step after a death. At 0 there is room for all.
    /// @default Int(0)
    /// @slider 0 100000
    /// @limits 0 1e9
    /// @bounds max_alive
    max_alive: u32,
    /// Turns the shape and the velocities so that their up is the event's normal or the way that
    /// the parent or the effect is going, or as the parent itself is turned.
    /// @choices none normal velocity rotation
    align_to: u32,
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
    /// Nothing is born while the effect's Level of Detail is under this.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    /// @fixed
    least_detail: f32,
    /// The parent's rotation, if it is aligned to that.
    /// @inherited
    parent_rotation: vec4f,
}

const EMITTER_SURFACE = 1u;
const EMITTER_EVEN = 2u;
const EMITTER_AS_PARENT = 3u;

// Returns a low-discrepancy sample from an additive recurrence with irrational increments. For particles that
// are spawned together, the x component is stratified instead.
fn emitter_sample_low_discrepancy() -> vec3f {
    let index = select(origin.nth, id, origin.together == 0u);
    let sequence_point = vec3f((index * vec3u(3242174889u, 2654435769u, 1779033703u) + 0x80000000u) >> vec3u(8u)) / 16777216.0;
    return vec3f(select((f32(index) + 0.5) / f32(max(origin.together, 1u)), sequence_point.x, origin.together == 0u), sequence_point.yz);
}

fn emitter(node: Emitter) {
    pose.rotation = aimed(pose.rotation, origin_aim(node.align_to));
    if node.align_to == EMITTER_AS_PARENT {
        pose.rotation = turn_after(pose.rotation, origin_turn(node.align_to, node.parent_rotation));
    }
    previous_pose = pose;
    let random_sample = select(random3(0x68e31da4u), emitter_sample_low_discrepancy(), (node.fill & EMITTER_EVEN) != 0u);
    let point = wired_sample(node.shape, random_sample, (node.fill & EMITTER_SURFACE) != 0u);
    let placement = placement_of(node.shape);
    let offset = rotate(placement.rotation, point.position);
    // At the center the radial direction is undefined, so use a uniformly distributed one.
    let outward = direction_or(offset, on_sphere(2.0 * random_sample.x - 1.0, random_sample.y));
    let displacement = point_from(space_of(node.shape), point.position) - point_from(earlier_space_of(node.shape, moment - 1.0), point.position);

    origin.position += vector_from(pose, placement.origin + node.position);
    position = origin.position + vector_from(pose, offset);
    velocity = vector_from(pose, node.velocity + outward * node.radial_speed)
        + (origin.velocity + displacement * step_rate) * node.inherit_velocity;
    shape_normal = rotate(pose.rotation, select(rotate(placement.rotation, point.normal), select(outward, UP, node.align_to != 0u), node.shape.index == NO_SHAPE));
    shape_uv = point.uv;
    shape_color = point.color;
    strand = parent_mark;
}
