// Counts every covered pixel, whatever its opacity.

@fragment
fn count_overdraw() -> @location(0) vec4f {
    return vec4f(1.0, 1.0, 1.0, 0.0);
}
