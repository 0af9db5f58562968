//! On Enter
//!
//! Fires where a particle gets into a shape, with the normal there. Being born inside does not
//! count.
//!
//! @role event
//! @search event trigger sub-emitter child zone volume inside cross water

struct OnEnter {
    /// The particles to watch.
    particles: Live,
    /// The zone.
    shape: Shape,
}

fn on_enter(node: OnEnter, memory: ptr<function, f32>) -> u32 {
    if shape_held_it(node.shape, memory) {
        return 0u;
    }
    let entry_fraction = shape_crossing(node.shape, setting_out.position, position, 1.0);
    shape_event(node.shape, min(entry_fraction, 1.0));
    return u32(entry_fraction <= 1.0);
}
