//! Gradient Map
//!
//! Colours the texture by how bright and opaque it is, as fire goes from red to white.
//!
//! @role material
//! @search colorize ramp lut palette heat remap

struct GradientMap {
    /// The material nodes before it.
    material: Materials,
    /// From dark on the left to bright on the right. Its alpha multiplies the texture's.
    /// @default Gradient([(0, (0, 0, 0, 1)), (1, (1, 1, 1, 1))])
    gradient: Gradient,
    /// Multiplies the brightness first. With a curve over life, fire cools into smoke.
    /// @default Float(1)
    /// @slider 0 2
    /// @limits 0
    heat: f32,
}

fn gradient_map(node: GradientMap) {
    let luminance = dot(pixel.texel.rgb, vec3f(0.2126, 0.7152, 0.0722)) * pixel.texel.a * pixel.opacity;
    let mapped = sample_gradient(node.gradient, luminance * node.heat);
    pixel.texel = vec4f(mapped.rgb, mapped.a * pixel.texel.a);
}
