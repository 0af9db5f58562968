//! Sample Curve
//!
//! The height of a curve at any number.
//!
//! @role value
//! @search lookup graph ramp
//! @reach between curve curve

struct SampleCurve {
    /// Where to read it.
    /// @default Float(0)
    /// @slider 0 1
    at: f32,
    /// The curve.
    /// @default Curve([(0, 0), (1, 1)])
    curve: Curve,
}

fn sample_curve_value(node: SampleCurve) -> f32 {
    return sample_curve(node.curve, node.at);
}
