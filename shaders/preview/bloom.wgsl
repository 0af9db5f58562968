// Bloom: extracts the colour above 1, downsamples it through a mip chain, and upsamples it additively.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;

// The weight with which each level is added to the next larger one. It sets the bloom radius.
const UPSAMPLE_WEIGHT = 0.8;

fn sample_source(uv: vec2f, texel_offset: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, uv + texel_offset / vec2f(textureDimensions(source)), 0.0);
}

fn sample_diagonals(uv: vec2f, texel_offset: f32) -> vec4f {
    return (sample_source(uv, vec2f(-texel_offset)) + sample_source(uv, vec2f(texel_offset)) + sample_source(uv, vec2f(-texel_offset, texel_offset)) + sample_source(uv, vec2f(texel_offset, -texel_offset))) / 4.0;
}

@fragment
fn extract_highlights(input: FullscreenVarying) -> @location(0) vec4f {
    let max_texel = textureDimensions(source) - 1u;
    var sum = vec3f();
    for (var corner = 0u; corner < 4u; corner++) {
        let texel = min(2u * vec2u(input.frag_coord.xy) + vec2u(corner & 1u, corner >> 1u), max_texel);
        let color = clamp_to_half_range(textureLoad(source, texel, 0)).rgb;
        let excess = max(max_channel(color) - 1.0, 0.0);
        // The excess saturates at 32, so that a single very bright pixel cannot dominate the image.
        sum += color / max(max_channel(color), 1.0) * excess / (1.0 + excess / 32.0);
    }
    return vec4f(sum / 4.0, 0.0);
}

@fragment
fn downsample(input: FullscreenVarying) -> @location(0) vec4f {
    return mix(sample_source(input.uv, vec2f()), sample_diagonals(input.uv, 1.0), 0.7);
}

@fragment
fn upsample(input: FullscreenVarying) -> @location(0) vec4f {
    return sample_diagonals(input.uv, 0.6) * UPSAMPLE_WEIGHT;
}
