//! Every Interval
//!
//! Fires every so many seconds of a particle's life, along its path.
//!
//! @role event
//! @search event trigger sub-emitter child timer repeat periodic trail seconds
//! @happens steadily

struct OnInterval {
    /// The particles to watch.
    particles: Live,
    /// The time from one to the next.
    /// @default Float(0.1)
    /// @unit s
    /// @slider 0.005 1
    /// @limits 0.001
    /// @bounds interval
    interval: f32,
}

fn on_interval(node: OnInterval, accumulator: ptr<function, f32>) -> u32 {
    return repeat_event(accumulator, step_time / node.interval);
}
