//! Pan UV
//!
//! Repeats and slides the renderer's texture.
//!
//! @role uv
//! @search scroll panner tile offset flow texture move

struct PanUv {
    /// The material nodes before it.
    material: Materials,
    /// How many times it repeats across the particle.
    /// @default Vec2(1, 1)
    /// @slider 0 8
    tiling: vec2f,
    /// How fast it slides, in repeats a second: right and down.
    /// @default Vec2(0, 0)
    /// @unit /s
    /// @slider -4 4
    speed: vec2f,
    /// How far it is moved to begin with.
    /// @default Vec2(0, 0)
    /// @slider -1 1
    offset: vec2f,
    /// How much each particle starts at a place of its own.
    /// @default Float(0)
    /// @slider 0 1
    scatter: f32,
    /// @salt
    salt: u32,
    /// @prepared
    slide: vec4f,
}

fn pan_uv_particle(node: PanUv) -> vec4f {
    return texture_slide(node.speed, node.scatter, node.salt);
}

fn pan_uv(node: PanUv) {
    pixel.uv = pixel.uv * node.tiling + node.slide.xy - node.offset;
    pixel.footprint *= abs(node.tiling);
    pixel.repeats = true;
}
