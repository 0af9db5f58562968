//! Inherit
//!
//! Takes an attribute from the particle whose event gave the birth, as the nodes before that event
//! left it.
//!
//! @role birth
//! @search parent colour color size attribute copy child

struct Inherit {
    /// The particles being born.
    particles: Newborn,
    /// A built-in attribute, or a name of your own.
    /// @attribute set
    /// @default Choice("color")
    name: vec4f,
    /// What the parent's value does to the child's own.
    /// @choices multiply replace add
    mode: u32,
    /// How much of that is done.
    /// @default Float(1)
    /// @slider 0 1
    amount: f32,
    /// @inherited
    parent: vec4f,
}

fn inherit(node: Inherit) -> vec4f {
    let inherited = select(select(node.name * node.parent, node.parent, node.mode == 1u), node.name + node.parent, node.mode == 2u);
    return mix(node.name, inherited, node.amount * f32(origin.is_event));
}
