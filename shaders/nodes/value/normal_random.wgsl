//! Normal Random
//!
//! A value drawn from a bell curve, once for each particle, each component on its own.
//!
//! @role value
//! @search gaussian distribution mean variance deviation
//! @reach deviation mean variance

struct NormalRandom {
    /// The middle of the curve.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    mean: vec4f,
    /// The square of the standard deviation.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    variance: vec4f,
    /// @salt
    salt: u32,
}

fn normal_random_value(node: NormalRandom) -> vec4f {
    // The Box-Muller transform. With 24-bit uniform samples, the result is within six standard deviations.
    let random_sample = random4(node.salt);
    let radii = sqrt(-2.0 * log(1.0 - random_sample.xy));
    return node.mean + sqrt(max(node.variance, vec4f())) * vec4f(circle(random_sample.z) * radii.x, circle(random_sample.w) * radii.y);
}
