//! Speed Limit
//!
//! Keeps particles from going faster than a speed.
//!
//! @role update
//! @search clamp maximum terminal velocity cap

struct SpeedLimit {
    /// The particles to act on.
    particles: Live,
    /// The greatest speed.
    /// @default Float(5)
    /// @unit m/s
    /// @slider 0 50
    /// @limits 0
    speed: f32,
}

fn speed_limit(node: SpeedLimit) {
    let limit = node.speed * pose.scale;
    velocity *= min(limit / max(length(velocity), 1e-9), 1.0);
    // Also clamp the displacement of the current step.
    let excess = drift * max(1.0 - limit / max(length(drift), 1e-9), 0.0);
    position -= excess * step_time;
    drift -= excess;
}
