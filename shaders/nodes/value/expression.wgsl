//! Expression
//!
//! A number, vector, colour or condition written in WGSL.
//!
//! @role value
//! @search wgsl code formula custom script

struct Expression {
    /// It can use `a`, `b`, `c`, `time` and any built-in attribute, such as `position`.
    /// @default Text("a")
    /// @code
    expression: vec4f,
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
    /// A value that the expression can use as `c`.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    c: vec4f,
}

fn expression_value(node: Expression) -> vec4f {
    return node.expression;
}
