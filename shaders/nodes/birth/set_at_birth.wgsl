//! Set at Birth
//!
//! Sets an attribute once, as a particle is born.
//!
//! @role birth
//! @search attribute custom initialize store write

struct SetAtBirth {
    /// The particles being born.
    particles: Newborn,
    /// A built-in attribute, or a name of your own.
    /// @attribute set
    name: vec4f,
    /// What to set it to.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    value: vec4f,
}

fn set_at_birth(node: SetAtBirth) -> vec4f {
    return node.value;
}
