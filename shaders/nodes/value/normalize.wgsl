//! Normalize
//!
//! A vector of length 1 that points the same way, or zero for zero.
//!
//! @role value
//! @search direction unit

struct Normalize {
    /// The vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    vector: vec3f,
}

fn normalize_value(node: Normalize) -> vec3f {
    return direction_or(node.vector, vec3f());
}
