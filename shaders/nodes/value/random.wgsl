//! Random
//!
//! A value drawn evenly from a range, once for each particle, each component on its own. Everything
//! that it is wired to gets the same one.
//!
//! @role value
//! @search uniform dice vary chance
//! @reach between low high

struct Random {
    /// One end.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    low: vec4f,
    /// The other end.
    /// @default Float(1)
    /// @slider -10 10
    /// @any
    high: vec4f,
    /// @salt
    salt: u32,
}

fn random_value(node: Random) -> vec4f {
    return mix(node.low, node.high, random4(node.salt));
}
