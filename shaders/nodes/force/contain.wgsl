//! Contain
//!
//! Softly turns back particles that leave a shape.
//!
//! @role force
//! @search containment bounds keep inside fence

struct Contain {
    /// Where to keep them.
    shape: Shape,
    /// The push for each metre outside.
    /// @default Float(10)
    /// @unit N/m
    /// @slider 0 100
    /// @limits 0
    stiffness: f32,
    /// How quickly motion dies down.
    /// @default Float(1)
    /// @unit kg/s
    /// @slider 0 20
    /// @limits 0
    damping: f32,
}

fn contain(node: Contain) -> Force {
    let surface = surface_of(node.shape, position);
    if node.shape.index == NO_SHAPE || surface.distance <= 0.0 {
        return Force();
    }
    return accelerate(-surface.normal * surface.distance * node.stiffness * per_mass(), node.damping * per_mass());
}
