//! Select
//!
//! One value or another, by a condition.
//!
//! @role value
//! @search if switch choose branch
//! @reach between then otherwise

struct Select {
    /// The condition.
    /// @default Bool(false)
    when: bool,
    /// The value while it is true.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    then: vec4f,
    /// The value while it is false.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    otherwise: vec4f,
}

fn select_value(node: Select) -> vec4f {
    return select(node.otherwise, node.then, node.when);
}
