//! Mask
//!
//! Fades the particle by a second texture: where that is dark or clear, nothing is drawn.
//!
//! @role material
//! @search second texture multiply alpha detail noise

struct MaskMaterial {
    /// The material nodes before it.
    material: Materials,
    /// Its red, times its alpha.
    /// @data
    /// @default Choice("soft_dot")
    texture: Texture,
    /// How much it masks.
    /// @default Float(1)
    /// @slider 0 1
    amount: f32,
    /// Above 1, greys go towards black and white.
    /// @default Float(1)
    /// @slider 0 8
    /// @limits 0
    contrast: f32,
    /// Nothing is drawn where it is bright, instead.
    /// @default Bool(false)
    invert: bool,
    /// It moves with the UV nodes. Otherwise it keeps to the particle.
    /// @default Bool(false)
    follow_uv: bool,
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

fn mask_particle(node: MaskMaterial) -> vec4f {
    return texture_slide(node.speed, node.scatter, node.salt);
}

fn mask(node: MaskMaterial) {
    let uv = select(pixel.own_uv, pixel.uv, node.follow_uv) * node.tiling + node.slide.xy - node.offset;
    let level = saturate((read_texture(node.texture, uv, node.tiling).r - 0.5) * node.contrast + 0.5);
    pixel.opacity *= mix(1.0, select(level, 1.0 - level, node.invert), node.amount);
}
