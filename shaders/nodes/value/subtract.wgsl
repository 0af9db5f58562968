//! Subtract
//!
//! A minus B. It works on numbers, vectors and colours.
//!
//! @role value
//! @search minus difference maths arithmetic
//! @reach difference a b

struct Subtract {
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

fn subtract_value(node: Subtract) -> vec4f {
    return node.a - node.b;
}
