//! On Named Event
//!
//! Fires when the game, the editor or a sequence sends an event of this name. Children inherit its
//! payload as they would a parent's position, velocity, normal, colour and size.
//!
//! @role event
//! @search event trigger sub-emitter child signal message input receive game host
//! @happens when_sent

struct OnEvent {
    /// The name to listen for.
    name: EventName,
}

fn on_event(node: OnEvent) -> u32 {
    return 1u;
}
