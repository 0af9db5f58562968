//! Spin over Life
//!
//! Multiplies each particle's spin by a curve, from birth on the left to death on the right.
//!
//! @role over_life
//! @search angular velocity tumble turn

struct SpinOverLife {
    /// The particles to act on.
    particles: Live,
    /// The spin through a life, where 1 is the spin at birth.
    /// @default Curve([(0, 1), (1, 1)])
    curve: Curve,
}

fn spin_over_life(node: SpinOverLife) {
    let normalized_age = life_fraction();
    let mean = select(sample_curve(node.curve, 0.0), sample_curve_area(node.curve, normalized_age) / max(normalized_age, 1e-9), normalized_age > 0.0);
    rotation += spin * age * (mean - 1.0);
    spin *= mean;
}
