//! On Condition
//!
//! Fires each time that a condition turns true for a particle. It is asked at the end of each step.
//!
//! @role event
//! @search event trigger sub-emitter child when if threshold apex compare

struct OnCondition {
    /// The particles to watch.
    particles: Live,
    /// What to wait for.
    /// @default Bool(false)
    condition: bool,
}

fn on_condition(node: OnCondition, was_true: ptr<function, f32>) -> u32 {
    let is_rising_edge = node.condition && *was_true == 0.0;
    *was_true = f32(node.condition);
    return u32(is_rising_edge);
}
