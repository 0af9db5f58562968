//! Compare
//!
//! Whether one number is less than, equal to or greater than another.
//!
//! @role value
//! @search if condition test threshold

struct Compare {
    /// The first number.
    /// @default Float(0)
    /// @slider -10 10
    a: f32,
    /// What A must be to B.
    /// @choices less at_most equal not_equal at_least greater
    is: u32,
    /// The second number.
    /// @default Float(0)
    /// @slider -10 10
    b: f32,
}

fn compare_value(node: Compare) -> bool {
    return array((node.a < node.b), node.a <= node.b, node.a == node.b, node.a != node.b, node.a >= node.b, (node.a > node.b))[node.is];
}
