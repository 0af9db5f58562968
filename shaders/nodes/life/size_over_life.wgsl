//! Size over Life
//!
//! Multiplies each particle's size by a curve, from birth on the left to death on the right.
//!
//! @role over_life
//! @search size scale grow shrink curve

struct SizeOverLife {
    /// The particles to resize.
    particles: Live,
    /// The size through a life, where 1 is the size at birth.
    /// @default Curve([(0, 1), (1, 1)])
    curve: Curve,
}

fn size_over_life(node: SizeOverLife) {
    size *= sample_curve(node.curve, life_fraction());
}
