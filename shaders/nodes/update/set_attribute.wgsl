//! Set Attribute
//!
//! Sets an attribute after every step. The change lasts.
//!
//! @role update
//! @search custom store write update

struct SetAttribute {
    /// The particles to act on.
    particles: Live,
    /// A built-in attribute, or a name of your own.
    /// @attribute set
    name: vec4f,
    /// What to set it to.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    value: vec4f,
    /// Sets it only while this is true.
    /// @default Bool(true)
    when: bool,
}

fn set_attribute(node: SetAttribute) -> vec4f {
    return select(node.name, node.value, node.when);
}
