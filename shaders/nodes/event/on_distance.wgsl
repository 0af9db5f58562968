//! Every Distance
//!
//! Fires every so many metres of a particle's path.
//!
//! @role event
//! @search event trigger sub-emitter child travelled repeat trail metres spacing
//! @happens steadily

struct OnDistance {
    /// The particles to watch.
    particles: Live,
    /// The way from one to the next.
    /// @default Float(0.25)
    /// @unit m
    /// @slider 0.01 2
    /// @limits 0.0001
    spacing: f32,
    /// However fast a particle moves, it fires no more often than this. Memory is kept for this
    /// many.
    /// @default Float(240)
    /// @unit /s
    /// @slider 0 1000
    /// @limits 0 1e6
    /// @bounds births_per_second
    most_per_second: f32,
}

fn on_distance(node: OnDistance, accumulator: ptr<function, f32>) -> u32 {
    let distance_moved = distance(setting_out.position, position) / max(pose.scale, 1e-9);
    return repeat_event(accumulator, min(distance_moved / node.spacing, node.most_per_second * step_time));
}
