// The one camera that the simulation can depend on. `observer` is an `Observer`, and `observer_depth` is its depth
// texture.

// Returns the world-space point that the observer sees at `pixel`. `w` is 0 at the far plane, and otherwise 1.
fn observed_point(pixel: vec2i) -> vec4f {
    let dimensions = vec2i(textureDimensions(observer_depth));
    let clamped = clamp(pixel, vec2i(), dimensions - 1);
    let depth = textureLoad(observer_depth, clamped, 0).x;
    if depth <= 0.0 || depth >= 1.0 {
        return vec4f();
    }
    let point = observer.clip_to_world * vec4f(((vec2f(clamped) + 0.5) / vec2f(dimensions) - 0.5) * vec2f(2.0, -2.0), depth, 1.0);
    return vec4f(point.xyz / point.w, 1.0);
}
