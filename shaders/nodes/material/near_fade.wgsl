//! Near Fade
//!
//! Fades the particle as it comes close to the camera, before it fills the view.
//!
//! @role material
//! @search camera distance clip proximity

struct NearFade {
    /// The material nodes before it.
    material: Materials,
    /// The distance at which nothing is left.
    /// @default Float(0.3)
    /// @unit m
    /// @slider 0 5
    gone_at: f32,
    /// The distance from which it is whole.
    /// @default Float(1.5)
    /// @unit m
    /// @slider 0 10
    whole_at: f32,
}

fn near_fade(node: NearFade) {
    pixel.opacity *= saturate((distance_in_view(pixel.position) - node.gone_at) / max(node.whole_at - node.gone_at, 1e-6));
}
