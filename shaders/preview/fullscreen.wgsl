// A vertex shader for one triangle that covers the target, and helpers for the fullscreen passes.

struct FullscreenVarying {
    @builtin(position) frag_coord: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_vertex(@builtin(vertex_index) vertex_index: u32) -> FullscreenVarying {
    let uv = vec2f(f32(vertex_index & 1u), f32(vertex_index >> 1u)) * 2.0;
    return FullscreenVarying(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv);
}

// Additive blending can overflow a half-float target to infinity.
fn clamp_to_half_range(color: vec4f) -> vec4f {
    return clamp(color, vec4f(0.0), vec4f(65504.0));
}

fn max_channel(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}
