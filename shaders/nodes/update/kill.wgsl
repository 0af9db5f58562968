//! Kill
//!
//! Ends the life of a particle when a condition is true.
//!
//! @role update
//! @search remove destroy die if condition

struct Kill {
    /// The particles to act on.
    particles: Live,
    /// The condition.
    /// @default Bool(false)
    when: bool,
}

fn kill(node: Kill) {
    if node.when {
        alive = false;
    }
}
