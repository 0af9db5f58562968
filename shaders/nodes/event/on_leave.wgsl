//! On Leave
//!
//! Fires where a particle gets out of a shape, with the normal there.
//!
//! @role event
//! @search event trigger sub-emitter child zone volume exit outside cross

struct OnLeave {
    /// The particles to watch.
    particles: Live,
    /// The zone.
    shape: Shape,
}

fn on_leave(node: OnLeave, memory: ptr<function, f32>) -> u32 {
    let was_inside = shape_held_it(node.shape, memory);
    if *memory != 0.0 {
        return 0u;
    }
    let reverse_fraction = shape_crossing(node.shape, position, setting_out.position, 1.0);
    shape_event(node.shape, saturate(1.0 - reverse_fraction));
    return u32(was_inside || reverse_fraction <= 1.0);
}
