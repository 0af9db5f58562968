//! Logic
//!
//! Joins two conditions, or turns one round.
//!
//! @role value
//! @search and or not xor boolean

struct Logic {
    /// How to join them. `not` uses A alone.
    /// @choices and or either_not_both not
    function: u32,
    /// The first condition.
    /// @default Bool(false)
    a: bool,
    /// The second condition.
    /// @default Bool(false)
    b: bool,
}

fn logic_value(node: Logic) -> bool {
    return array(node.a && node.b, node.a || node.b, node.a != node.b, !node.a)[node.function];
}
