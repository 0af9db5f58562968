//! Heat Haze
//!
//! Bends the scene behind the particle instead of drawing it, most where it is most opaque. Give
//! its renderer an order after what it should bend.
//!
//! @role material
//! @search refraction distortion shimmer shock wave glass
//! @bends

struct HeatHaze {
    /// The material nodes before it.
    material: Materials,
    /// How far the scene is pushed, at the particle's distance.
    /// @default Float(0.05)
    /// @unit m
    /// @slider 0 0.5
    amount: f32,
    /// Its red and green push the scene. Mid-grey does nothing.
    /// @data
    /// @default Choice("noise")
    texture: Texture,
    /// A further push away from the middle, as from a lens.
    /// @default Float(0)
    /// @unit m
    /// @slider -0.5 0.5
    outward: f32,
    /// How many times it repeats across the particle.
    /// @default Vec2(1, 1)
    /// @slider 0 8
    tiling: vec2f,
    /// How fast it slides, in repeats a second: right and down.
    /// @default Vec2(0, 0)
    /// @unit /s
    /// @slider -4 4
    speed: vec2f,
    /// How much each particle starts at a place of its own.
    /// @default Float(1)
    /// @slider 0 1
    scatter: f32,
    /// @salt
    salt: u32,
    /// @prepared
    slide: vec4f,
}

fn heat_haze_particle(node: HeatHaze) -> vec4f {
    return texture_slide(node.speed, node.scatter, node.salt);
}

fn heat_haze(node: HeatHaze) {
    let distortion = 2.0 * read_texture(node.texture, pixel.own_uv * node.tiling + node.slide.xy, node.tiling).rg - 1.0;
    let screen_normal = vec2f(dot(pixel.normal, view.right.xyz), -dot(pixel.normal, view.up.xyz));
    pixel.bend += (distortion * node.amount - screen_normal * node.outward) * pixels_to_a_metre(pixel.position);
    pixel.bends = true;
}
