//! Kill in Shape
//!
//! Ends the lives of particles that are inside a shape, or outside it, after each step. For a zone
//! that is thin, use a Collider that kills.
//!
//! @role update
//! @search zone bounds remove destroy drain

struct KillInShape {
    /// The particles to act on.
    particles: Live,
    /// The zone.
    shape: Shape,
    /// Kills outside the shape instead.
    /// @default Bool(false)
    outside: bool,
}

fn kill_in_shape(node: KillInShape) {
    if node.shape.index != NO_SHAPE && (surface_of(node.shape, position).distance > 0.0) == node.outside {
        alive = false;
    }
}
