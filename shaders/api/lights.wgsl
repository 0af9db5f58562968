// Point light attenuation.

// Returns the light from `source` at `point`, before the cosine factor.
fn light_reaching(source: PointLight, point: vec3f) -> vec3f {
    let squared_distance = dot(source.position - point, source.position - point);
    let window = saturate(1.0 - squared_distance / max(source.range * source.range, 1e-12));
    return source.color * (window * window / max(squared_distance + source.radius * source.radius, 1e-4));
}
