// Converts between clip space, the target's pixels and the viewport's pixels.

// A clip-space position outside the view volume, for the vertices of a primitive that is not drawn.
const CULLED_POSITION = vec4f(2.0, 2.0, 2.0, 1.0);

// `fragment_position` is the position of a fragment on the host's target.
fn get_viewport_pixel(fragment_position: vec4f) -> vec2f {
    return fragment_position.xy - vec2f(view.viewport_origin);
}

fn convert_clip_to_pixel(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

fn convert_pixel_to_ndc(point: vec2f) -> vec2f {
    return (point / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0);
}

// Returns the index of the quad that a vertex of an indexed quad draw belongs to.
fn get_quad_index(vertex_index: u32, instance_index: u32) -> u32 {
    return instance_index * QUADS_PER_INSTANCE + vertex_index / 4u;
}

// Returns whether a quad's vertex is on its right edge, and whether it is on its bottom edge.
fn get_quad_corner(vertex_index: u32) -> vec2<bool> {
    return vec2<bool>((vertex_index & 1u) != 0u, (vertex_index & 2u) != 0u);
}
