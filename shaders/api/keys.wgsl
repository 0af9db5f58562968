// Curves and gradients are ranges of `values.keys`.

fn sample_gradient(gradient: Gradient, x: f32) -> vec4f {
    let header = load_curve_header(gradient.first);
    var value = header.first_value;
    // Every particle evaluates every segment, which keeps the loads uniform.
    for (var index = 0u; index < u32(header.segment_count); index++) {
        let segment = load_curve_segment(gradient.first + CURVE_HEADER_LENGTH + index * CURVE_SEGMENT_LENGTH);
        let t = saturate((x - segment.start) * segment.inverse_length);
        value = mix(value, segment.end_value, t) + t * (1.0 - t) * mix(segment.coefficients.x, segment.coefficients.y, t);
    }
    return value;
}

fn sample_curve(curve: Curve, x: f32) -> f32 {
    return sample_gradient(Gradient(curve.first), x).x;
}

// Returns the integral of `curve` from 0 to `x`.
fn sample_curve_area(curve: Curve, x: f32) -> f32 {
    let header = load_curve_header(curve.first);
    var value = header.first_value.x;
    var area = value * x;
    for (var index = 0u; index < u32(header.segment_count); index++) {
        let segment = load_curve_segment(curve.first + CURVE_HEADER_LENGTH + index * CURVE_SEGMENT_LENGTH);
        let end = segment.end_value.x;
        let from_start = max(vec2f(x, 0.0) - segment.start, vec2f());
        let in_segment = min(from_start, vec2f(1.0 / segment.inverse_length));
        let ramp = from_start - in_segment + 0.5 * in_segment * in_segment * segment.inverse_length;
        let t = in_segment * segment.inverse_length;
        let cubic_area = in_segment * t * (segment.coefficients.x * (0.5 - t * (2.0 / 3.0 - 0.25 * t)) + segment.coefficients.y * t * (1.0 / 3.0 - 0.25 * t));
        area += (end - value) * (ramp.x - ramp.y) + cubic_area.x - cubic_area.y;
        value = end;
    }
    return area;
}
