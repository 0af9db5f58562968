//! Count Neighbours
//!
//! Sets each particle's `neighbours` attribute to the number of others near it. A fluid has it already.
//!
//! @role update
//! @search crowd density near proximity lonely

struct CountNeighbours {
    /// The particles to act on.
    particles: Live,
    /// How far a particle senses others.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 3
    /// @limits 0
    /// @bounds sensing
    radius: f32,
}

fn count_neighbours(node: CountNeighbours) {
    neighbours = 0.0;
    search_within(node.radius * pose.scale);
    while next_neighbour() {
        neighbours += neighbour.weight;
    }
}
