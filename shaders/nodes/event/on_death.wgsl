//! On Death
//!
//! Fires where and when each particle dies.
//!
//! @role event
//! @search event trigger sub-emitter child die explode
//! @happens at_death

struct OnDeath {
    /// The particles to watch.
    particles: Live,
}

fn on_death(node: OnDeath) -> u32 {
    if impact.speed > 0.0 {
        event.normal = impact.normal;
    }
    return u32(!alive);
}
