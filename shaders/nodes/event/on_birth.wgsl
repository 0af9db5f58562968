//! On Birth
//!
//! Fires where and when each particle is born.
//!
//! @role event
//! @search event trigger sub-emitter child born start spawn muzzle
//! @happens at_birth

struct OnBirth {
    /// The particles to watch.
    particles: Live,
}

fn on_birth(node: OnBirth) -> u32 {
    place_event(0.0);
    return u32(is_newborn);
}
