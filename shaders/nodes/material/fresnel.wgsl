//! Fresnel
//!
//! Treats the rim, where a surface turns away from the camera, apart from the middle: for shields
//! and shock waves, or to soften a mesh's outline.
//!
//! @role material
//! @search rim edge glancing shield bubble ghost

struct Fresnel {
    /// The material nodes before it.
    material: Materials,
    /// Higher keeps the rim thinner.
    /// @default Float(3)
    /// @slider 0.25 8
    /// @limits 0.01
    power: f32,
    /// The light that the rim gives.
    /// @default Color(0, 0, 0, 1)
    rim_color: vec4f,
    /// Multiplies the opacity where it faces the camera.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0
    middle_opacity: f32,
    /// Multiplies the opacity at the rim.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0
    rim_opacity: f32,
}

fn fresnel(node: Fresnel) {
    let rim = pow(max(1.0 - abs(dot(pixel.normal, camera_from(pixel.position))), 1e-6), node.power);
    pixel.opacity *= mix(node.middle_opacity, node.rim_opacity, rim);
    pixel.glow += node.rim_color.rgb * node.rim_color.a * rim;
}
