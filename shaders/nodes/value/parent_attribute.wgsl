//! Parent Attribute
//!
//! An attribute of the particle whose event gave the birth, or that carries the sub-system. It can
//! feed emitters, birth nodes and sub-systems.
//!
//! @role value
//! @search inherit source event payload read colour size

struct ParentAttribute {
    /// A built-in attribute, or a name of your own.
    /// @attribute get
    /// @default Choice("color")
    name: vec4f,
    /// @inherited
    parent: vec4f,
}

fn parent_attribute_value(node: ParentAttribute) -> vec4f {
    return node.parent;
}
