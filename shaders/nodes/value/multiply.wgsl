//! Multiply
//!
//! A times B. It works on numbers, vectors and colours.
//!
//! @role value
//! @search times product scale maths arithmetic
//! @reach product a b

struct Multiply {
    /// The first value.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    a: vec4f,
    /// The second value.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    b: vec4f,
}

fn multiply_value(node: Multiply) -> vec4f {
    return node.a * node.b;
}
