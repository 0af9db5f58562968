//! Maths
//!
//! Other functions of numbers, or of each component of a vector or colour. Angles are in degrees.
//!
//! @role value
//! @search math min max power modulo abs floor round fract sqrt sine cosine exp log sign

struct Math {
    /// What to work out. Only the first four use B.
    /// @choices minimum maximum power modulo absolute floor round fraction square_root sine cosine exponential logarithm sign
    function: u32,
    /// The first value.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    a: vec4f,
    /// The second value.
    /// @default Float(0)
    /// @slider -10 10
    /// @any
    b: vec4f,
}

fn math_value(node: Math) -> vec4f {
    let a = node.a;
    let angle = 2.0 * PI * (a / 360.0 - round(a / 360.0));
    switch node.function {
        case 0u: { return min(a, node.b); }
        case 1u: { return max(a, node.b); }
        case 2u: { return min(pow(max(abs(a), vec4f(1e-30)), node.b), vec4f(ENDLESS)) * select(vec4f(1.0), sign(a), fract(node.b / 2.0) != vec4f()); }
        case 3u: { return a - node.b * floor(a / select(node.b, vec4f(1.0), node.b == vec4f())); }
        case 4u: { return abs(a); }
        case 5u: { return floor(a); }
        case 6u: { return floor(a + 0.5); }
        case 7u: { return fract(a); }
        case 8u: { return sqrt(max(a, vec4f())); }
        case 9u: { return sin(angle); }
        case 10u: { return cos(angle); }
        case 11u: { return exp(min(a, vec4f(69.0))); }
        case 12u: { return log(max(a, vec4f(1e-30))); }
        default: { return sign(a); }
    }
}
