//! Erode
//!
//! Eats the particle away, darkest parts of a texture first, with a glowing edge. Give the amount a
//! curve over life.
//!
//! @role material
//! @search dissolve burn erosion alpha threshold disintegrate

struct Erode {
    /// The material nodes before it.
    material: Materials,
    /// How much is gone.
    /// @default Float(0.5)
    /// @slider 0 1
    amount: f32,
    /// The order in which it goes.
    /// @data
    /// @default Choice("noise")
    texture: Texture,
    /// How gradual the edge is.
    /// @default Float(0.05)
    /// @slider 0 1
    /// @limits 0.0001
    softness: f32,
    /// How much the particle's own faint parts go first.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    by_opacity: f32,
    /// How far in the glow reaches.
    /// @default Float(0.05)
    /// @slider 0 0.5
    /// @limits 0.0001
    edge_width: f32,
    /// The light that the edge gives.
    /// @default Color(0, 0, 0, 1)
    edge_color: vec4f,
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
    /// How much each particle starts at a place of its own.
    /// @default Float(1)
    /// @slider 0 1
    scatter: f32,
    /// @salt
    salt: u32,
    /// @prepared
    slide: vec4f,
}

fn erode_particle(node: Erode) -> vec4f {
    return texture_slide(node.speed, node.scatter, node.salt);
}

fn erode(node: Erode) {
    let uv = select(pixel.own_uv, pixel.uv, node.follow_uv) * node.tiling + node.slide.xy;
    let noise_level = read_texture(node.texture, uv, node.tiling).r * mix(1.0, pixel.texel.a, node.by_opacity);
    // At `amount` 0 every pixel is opaque with no edge glow; at 1 every pixel is transparent.
    let margin = node.softness + node.edge_width;
    let threshold_distance = noise_level - mix(-margin, 1.0, node.amount);
    pixel.opacity *= saturate(threshold_distance / node.softness);
    let edge = saturate((margin - threshold_distance) / node.edge_width);
    pixel.glow += node.edge_color.rgb * node.edge_color.a * edge * edge;
}
