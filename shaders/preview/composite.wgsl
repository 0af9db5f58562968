// Adds bloom, applies tone mapping and encodes the result as sRGB.

@group(0) @binding(0) var<uniform> params: CompositeParams;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var linear_sampler: sampler;

const BLOOM_STRENGTH = 0.22;

// The identity for colours within [0, 1]. Brighter colours keep their hue just above 1, and desaturate
// towards white as the brightness increases.
fn apply_tone_mapping(color: vec3f) -> vec3f {
    let brightness = max_channel(color);
    if brightness <= 1.0 {
        return color;
    }
    let saturation = max(1.0 - color / brightness, vec3f(1e-6));
    return 1.0 - pow(saturation, vec3f(pow(brightness, 0.8))) * exp(0.025 * (1.0 - brightness));
}

fn encode_srgb(color: vec3f) -> vec3f {
    let gamma_encoded = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
    return select(gamma_encoded, color * 12.92, color <= vec3f(0.0031308));
}

// Returns the linear scene colour plus bloom, with premultiplied alpha.
fn load_hdr_color(input: FullscreenVarying) -> vec4f {
    var hdr_color = clamp_to_half_range(textureLoad(scene, vec2u(input.frag_coord.xy), 0));
    if params.has_bloom != 0u {
        hdr_color += vec4f(BLOOM_STRENGTH * textureSampleLevel(bloom, linear_sampler, input.uv, 0.0).rgb, 0.0);
    }
    return vec4f(hdr_color.rgb, saturate(hdr_color.a));
}

@fragment
fn composite_linear(input: FullscreenVarying) -> @location(0) vec4u {
    return bitcast<vec4u>(load_hdr_color(input));
}

@fragment
fn composite_srgb(input: FullscreenVarying) -> @location(0) vec4f {
    let hdr_color = load_hdr_color(input);
    if params.shows_overdraw != 0u {
        let level = min(0.5 * log2(max(hdr_color.r, 1.0)), 3.999);
        return vec4f(mix(params.overdraw_colors[u32(level)], params.overdraw_colors[u32(level) + 1u], fract(level)).rgb * min(hdr_color.r, 1.0), 1.0);
    }
    let color = saturate(select(hdr_color.rgb, apply_tone_mapping(hdr_color.rgb), params.has_bloom != 0u));
    if params.is_transparent != 0u {
        // Straight alpha cannot represent additive light, so raise alpha to the brightest channel.
        let alpha = max(hdr_color.a, max_channel(color));
        return vec4f(encode_srgb(color / max(alpha, 1e-6)), alpha);
    }
    // A 2 × 2 ordered dither hides banding in the dark sky gradient.
    let frag_coord = vec2u(input.frag_coord.xy) & vec2u(1u);
    let dither = (f32(2u * (frag_coord.x ^ frag_coord.y) + frag_coord.y) - 1.5) / 4.0 / 255.0;
    return vec4f(encode_srgb(color) + dither * f32(params.has_dither), 1.0);
}
