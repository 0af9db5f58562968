//! Divide
//!
//! A over B, or 0 where B is 0. It works on numbers, vectors and colours.
//!
//! @role value
//! @search over ratio quotient maths arithmetic

struct Divide {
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

fn divide_value(node: Divide) -> vec4f {
    let is_zero_divisor = node.b == vec4f();
    return select(node.a / select(node.b, vec4f(1.0), is_zero_divisor), vec4f(), is_zero_divisor);
}
