//! Sub-system
//!
//! An effect used as a node. Its parameters and exposed wires are further ports. With nothing to
//! spawn it there is one copy, which moves with this effect.
//!
//! @shows effect
//! @role subsystem
//! @search nested group child prefab preset effect attach instance

struct Subsystem {
    /// A preset file, or an effect that is embedded here.
    effect: InnerEffect,
    /// Each birth starts a whole copy, with a clock of its own.
    spawn: Spawns,
    /// Each of these particles carries a copy, which stops spawning when the particle dies.
    rides_on: Live,
    /// Where it is.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    position: vec3f,
    /// How it is turned: about X, then Y, then Z.
    /// @default Vec3(0, 0, 0)
    /// @unit °
    /// @slider -180 180
    /// @angles
    rotation: vec4f,
    /// Scales lengths, speeds and accelerations alike.
    /// @default Float(1)
    /// @slider 0 4
    /// @limits 0
    scale: f32,
    /// How long a copy waits before its clock starts.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    delay: f32,
    /// How fast its time runs.
    /// @default Float(1)
    /// @slider 0.1 4
    /// @limits 0.01 100
    /// @fixed
    time_scale: f32,
    /// Multiplies the colour of all its particles.
    /// @default Color(1, 1, 1, 1)
    overall_tint: vec4f,
    /// Another number gives other particles.
    /// @default Int(0)
    /// @slider 0 100
    /// @limits 0 1e9
    /// @section Seed, copies and events
    seed_offset: u32,
    /// Its nodes draw the random numbers that they would draw if they stood here.
    /// @default Bool(false)
    same_seed: bool,
    /// Turns each copy so that its up is the event's normal or the way that the parent is going,
    /// or as the parent itself is turned.
    /// @choices none normal velocity rotation
    align_to: u32,
    /// Whether spawned copies stay behind in the world when the effect moves, or move with it.
    /// @choices world local
    copy_space: u32,
    /// The most copies at once. Further ones are dropped and counted. At 0 there is room for all.
    /// @default Int(0)
    /// @slider 0 1000
    /// @limits 0 1e6
    /// @bounds max_alive
    max_copies: u32,
    /// A named event that starts it, or starts it again. If it is spawned, only later births get copies.
    /// @switch starts
    starts_on: EventName,
    /// A named event that stops its births, and those of its copies.
    /// @switch stops
    stops_on: EventName,
    /// Whether it stays off until it is started, if an event or a sequence starts it.
    /// @default Bool(true)
    /// @switch waits
    waits: bool,
    /// The parent's rotation, if it is aligned to that.
    /// @inherited
    parent_rotation: vec4f,
}

fn subsystem(node: Subsystem) -> Placing {
    let local_pose = Pose(node.position, node.scale, node.rotation);
    let direction = origin_aim(node.align_to);
    let orientation = origin_turn(node.align_to, node.parent_rotation);
    return Placing(local_pose, node.overall_tint, clock_steps(node.delay), node.seed_offset, node.same_seed, direction, orientation, node.copy_space == 1u);
}
