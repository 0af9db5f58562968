//! Component
//!
//! One number from a vector or a colour.
//!
//! @role value
//! @search split separate xyz rgba swizzle channel

struct Component {
    /// The vector or colour.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    value: vec4f,
    /// Which to take.
    /// @choices x y z alpha
    take: u32,
}

fn component_value(node: Component) -> f32 {
    return node.value[node.take];
}
