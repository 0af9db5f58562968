//! Time
//!
//! The seconds since the effect, or its present loop, began. For what must stay smooth for days,
//! use Wave.
//!
//! @role value
//! @search clock elapsed seconds

struct Time {
    /// Multiplies it.
    /// @default Float(1)
    /// @slider -10 10
    speed: f32,
}

fn time_value(node: Time) -> f32 {
    return loop_time() * node.speed;
}
