//! Make Colour
//!
//! A colour from a hue, a saturation and a brightness.
//!
//! @role value
//! @search color hsv hsb rainbow combine

struct MakeColor {
    /// Around the colour wheel, from red at 0 to red at 1.
    /// @default Float(0)
    /// @slider 0 1
    hue: f32,
    /// From grey to pure.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0 1
    saturation: f32,
    /// Above 1, it glows.
    /// @default Float(1)
    /// @slider 0 10
    /// @limits 0
    brightness: f32,
    /// The opacity.
    /// @default Float(1)
    /// @slider 0 1
    alpha: f32,
}

fn make_color_value(node: MakeColor) -> vec4f {
    let saturated_color = saturate(abs(fract(node.hue + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return vec4f(mix(vec3f(1.0), saturated_color, node.saturation) * node.brightness, node.alpha);
}
