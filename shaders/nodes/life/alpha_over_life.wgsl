//! Alpha over Life
//!
//! Multiplies each particle's opacity by a curve, from birth on the left to death on the right.
//!
//! @role over_life
//! @search fade opacity transparency

struct AlphaOverLife {
    /// The particles to act on.
    particles: Live,
    /// The opacity through a life.
    /// @default Curve([(0, 1), (1, 1)])
    curve: Curve,
}

fn alpha_over_life(node: AlphaOverLife) {
    color.a *= sample_curve(node.curve, life_fraction());
}
