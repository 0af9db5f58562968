//! On Age
//!
//! Fires once, as a particle reaches an age.
//!
//! @role event
//! @search event trigger sub-emitter child fuse timer delay time
//! @happens at_an_age

struct OnAge {
    /// The particles to watch.
    particles: Live,
    /// The age.
    /// @default Float(0.5)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    age: f32,
}

fn on_age(node: OnAge) -> u32 {
    let step_fraction = reached_age(node.age);
    place_event(min(step_fraction, 1.0));
    return u32(step_fraction <= 1.0);
}
