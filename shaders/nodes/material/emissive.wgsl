//! Emissive
//!
//! Makes the particle give light of its own, which no shadow dims. Above white it blooms.
//!
//! @role material
//! @search glow bloom hdr bright strength emission

struct Emissive {
    /// The material nodes before it.
    material: Materials,
    /// Multiplies the light.
    /// @default Float(1)
    /// @slider 0 20
    /// @limits 0
    strength: f32,
    /// Multiplies the texture's colour, to give that light.
    /// @default Color(1, 1, 1, 1)
    color: vec4f,
    /// Above 1, only the brightest parts of the texture glow.
    /// @default Float(1)
    /// @slider 0.5 8
    /// @limits 0.01
    focus: f32,
}

fn emissive(node: Emissive) {
    pixel.glow += pow(max(pixel.texel.rgb, vec3f(1e-9)), vec3f(node.focus)) * node.color.rgb * node.color.a * node.strength;
}
