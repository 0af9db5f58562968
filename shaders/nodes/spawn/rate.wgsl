//! Rate
//!
//! Spawns particles at a steady rate, evenly spaced in time.
//!
//! @role spawn
//! @search continuous stream flow emit constant per second

struct Rate {
    /// How many particles are born each second.
    /// @default Float(10)
    /// @unit /s
    /// @slider 0 100000
    /// @limits 0 1e9
    /// @bounds births_per_second
    per_second: f32,
    /// When spawning begins.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    start: f32,
    /// How long spawning lasts. At 0 it never ends.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds lasts
    duration: f32,
}

fn rate(node: Rate, accumulator: ptr<function, vec4u>) -> Births {
    return stream(node.per_second, node.start, node.duration, accumulator);
}
