//! Cross Product
//!
//! A vector at right angles to two others.
//!
//! @role value
//! @search perpendicular normal

struct Cross {
    /// The first vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    a: vec3f,
    /// The second vector.
    /// @default Vec3(0, 0, 0)
    /// @slider -10 10
    b: vec3f,
}

fn cross_value(node: Cross) -> vec3f {
    return cross(node.a, node.b);
}
