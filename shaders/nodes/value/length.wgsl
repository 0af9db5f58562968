//! Length
//!
//! How long a vector is.
//!
//! @role value
//! @search magnitude distance norm

struct Length {
    /// The vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    vector: vec3f,
}

fn length_value(node: Length) -> f32 {
    return length(node.vector);
}
