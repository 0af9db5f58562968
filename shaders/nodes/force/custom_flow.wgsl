//! Custom Flow
//!
//! A velocity written in WGSL, which carries particles beside their own.
//!
//! @role force
//! @search expression formula equation code field advect
//! @flows

struct CustomFlow {
    /// The velocity, from `position`, `velocity`, `age` and `time`.
    /// @default Text("vec3f(0.0)")
    /// @code
    expression: vec3f,
    /// A value that the expression can use as `a`.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    a: vec4f,
    /// A value that the expression can use as `b`.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    b: vec4f,
}

fn custom_flow(node: CustomFlow) -> Force {
    return carry(node.expression);
}
