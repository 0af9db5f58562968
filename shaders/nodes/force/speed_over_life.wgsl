//! Speed over Life
//!
//! Multiplies how fast each particle travels by a curve, from birth on the left to death on the
//! right. Its velocity attribute stays as it is.
//!
//! @role force
//! @search ease slow down velocity curve
//! @flows

struct SpeedOverLife {
    /// The pace through a life.
    /// @default Curve([(0, 1), (1, 1)])
    curve: Curve,
}

fn speed_over_life(node: SpeedOverLife) -> Force {
    return Force(vec3f(), 0.0, vec3f(), 1.0 - sample_curve(node.curve, life_fraction()));
}
