//! Get Attribute
//!
//! An attribute of the particle.
//!
//! @role value
//! @search read position velocity speed age life color size custom id

struct GetAttribute {
    /// A built-in attribute, or a name of your own.
    /// @attribute get
    name: vec4f,
}

fn get_attribute_value(node: GetAttribute) -> vec4f {
    return node.name;
}
