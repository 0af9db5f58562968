//! Distort UV
//!
//! Pushes the renderer's texture about by the red and green of another.
//!
//! @role uv
//! @search warp wobble noise ripple lick

struct DistortUv {
    /// The material nodes before it.
    material: Materials,
    /// Mid-grey pushes nothing.
    /// @data
    /// @default Choice("noise")
    texture: Texture,
    /// How far it is pushed, in widths and heights.
    /// @default Vec2(0.1, 0.1)
    /// @slider 0 1
    amount: vec2f,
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

fn distort_uv_particle(node: DistortUv) -> vec4f {
    return texture_slide(node.speed, node.scatter, node.salt);
}

fn distort_uv(node: DistortUv) {
    pixel.uv += (2.0 * read_texture(node.texture, pixel.uv * node.tiling + node.slide.xy, node.tiling).rg - 1.0) * node.amount;
}
