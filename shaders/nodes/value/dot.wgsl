//! Dot Product
//!
//! How far two vectors point the same way, times their lengths.
//!
//! @role value
//! @search scalar project angle

struct Dot {
    /// The first vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    a: vec3f,
    /// The second vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    b: vec3f,
}

fn dot_value(node: Dot) -> f32 {
    return dot(node.a, node.b);
}
