//! Add
//!
//! A plus B. It works on numbers, vectors and colours.
//!
//! @role value
//! @search plus sum offset maths arithmetic
//! @reach sum a b

struct Add {
    /// The first value.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    a: vec4f,
    /// The second value.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    b: vec4f,
}

fn add_value(node: Add) -> vec4f {
    return node.a + node.b;
}
