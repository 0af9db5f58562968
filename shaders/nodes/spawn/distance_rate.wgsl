//! Rate over Distance
//!
//! Spawns particles at even spaces along the way that the effect is moved.
//!
//! @role spawn
//! @search per metre travelled moving trail footsteps tracks

struct DistanceRate {
    /// How many particles are born for each metre.
    /// @default Float(10)
    /// @unit /m
    /// @slider 0 1000
    /// @limits 0
    per_metre: f32,
    /// However fast it moves, no more than this are born each second. Memory is kept for this many.
    /// @default Float(5000)
    /// @unit /s
    /// @slider 0 100000
    /// @limits 0 1e9
    /// @bounds births_per_second
    most_per_second: f32,
}

fn distance_rate(node: DistanceRate, accumulator: ptr<function, vec4u>) -> Births {
    let distance_moved = distance(pose.origin, previous_pose.origin) / max(pose.scale, 1e-9);
    let spawns_per_step = distance_moved * node.per_metre / max(moves_between.y - moves_between.x, 1e-6);
    return earn_births(accumulator, min(spawns_per_step, node.most_per_second / step_rate), 1u, moves_between.x, moves_between.y);
}
