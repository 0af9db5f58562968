//! Sample Gradient
//!
//! The colour of a gradient at any number.
//!
//! @role value
//! @search lookup ramp color palette

struct SampleGradient {
    /// Where to read it.
    /// @default Float(0)
    /// @slider 0 1
    at: f32,
    /// The gradient.
    /// @default Gradient([(0, (0, 0, 0, 1)), (1, (1, 1, 1, 1))])
    gradient: Gradient,
}

fn sample_gradient_value(node: SampleGradient) -> vec4f {
    return sample_gradient(node.gradient, node.at);
}
