//! Make Vector
//!
//! A vector from three numbers.
//!
//! @role value
//! @search combine xyz compose

struct MakeVector {
    /// Its X.
    /// @default Float(0)
    /// @slider -10 10
    x: f32,
    /// Its Y.
    /// @default Float(0)
    /// @slider -10 10
    y: f32,
    /// Its Z.
    /// @default Float(0)
    /// @slider -10 10
    z: f32,
}

fn make_vector_value(node: MakeVector) -> vec3f {
    return vec3f(node.x, node.y, node.z);
}
