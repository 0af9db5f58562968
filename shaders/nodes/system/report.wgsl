//! Report to Game
//!
//! Tells the game of each event wired to it, with its time, position, normal and speed: for sounds
//! and decals.
//!
//! @role outlet
//! @search event out output send host sound audio decal callback

struct Report {
    /// The events to tell of.
    spawn: Spawns,
    /// The name that the game gets with each.
    name: EventName,
}

fn report(node: Report) {}
