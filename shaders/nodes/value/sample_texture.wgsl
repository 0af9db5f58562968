//! Sample Texture
//!
//! The colour of a picture at a point. It repeats beyond 0 and 1.
//!
//! @role value
//! @search image lookup png color

struct SampleTexture {
    /// A PNG or JPEG file. One larger than 2048 pixels is shrunk to that.
    texture: Picture,
    /// Where to read it, from (0, 0) at the top left.
    /// @default Vec2(0.5, 0.5)
    /// @slider 0 1
    uv: vec2f,
}

fn sample_texture_value(node: SampleTexture) -> vec4f {
    return picture_color(node.texture, node.uv);
}
