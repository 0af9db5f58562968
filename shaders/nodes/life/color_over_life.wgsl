//! Colour over Life
//!
//! Multiplies each particle's colour by a gradient, from birth on the left to death on the right.
//!
//! @role over_life
//! @search colour color color gradient fade alpha opacity tint ramp

struct ColorOverLife {
    /// The particles to colour.
    particles: Live,
    /// The colour and opacity through a life.
    /// @default Gradient([(0, (1, 1, 1, 1)), (1, (1, 1, 1, 1))])
    gradient: Gradient,
}

fn color_over_life(node: ColorOverLife) {
    color *= sample_gradient(node.gradient, life_fraction());
}
