//! Depth Collider
//!
//! Collides with whatever the game has drawn, by its depth buffer. It depends on the view: what is
//! hidden or off screen is not there. In the preview it is the ground.
//!
//! @role collider
//! @search collision scene screen space world z-buffer

struct DepthCollider {
    /// How solid things are taken to be behind their surface.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    thickness: f32,
}

// Returns the shorter of the forward and backward differences, so that a depth discontinuity does not skew
// the normal.
fn depth_collider_estimate_tangent(pixel: vec2i, pixel_step: vec2i, center_point: vec3f) -> vec3f {
    let next_point = observed_point(pixel + pixel_step);
    let previous_point = observed_point(pixel - pixel_step);
    let offsets = mat2x3f(next_point.xyz - center_point, center_point - previous_point.xyz);
    let lengths = vec2f(length(offsets[0]), length(offsets[1]));
    let valid_lengths = select(vec2f(ENDLESS), lengths, vec2f(next_point.w, previous_point.w) * lengths > vec2f());
    return offsets[u32(valid_lengths.y < valid_lengths.x)];
}

fn depth_collider(node: DepthCollider, start: vec3f, path: vec3f, start_moment: f32) -> Contact {
    const SAMPLE_COUNT = 4;
    if observer.sees < 2u {
        return no_contact();
    }
    let world_start = point_from(layer_space, start);
    let world_path = vector_from(layer_space, path);
    for (var sample_index = 1; sample_index <= SAMPLE_COUNT; sample_index++) {
        let fraction = f32(sample_index) / SAMPLE_COUNT;
        let clip = observer.world_to_clip * vec4f(world_start + world_path * fraction, 1.0);
        if clip.w <= 0.0 || any(abs(clip.xy) > vec2f(clip.w)) {
            continue;
        }
        let pixel = vec2i((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(observer_depth)));
        let scene_point = observed_point(pixel);
        let unnormalized_normal = cross(depth_collider_estimate_tangent(pixel, vec2i(0, 1), scene_point.xyz), depth_collider_estimate_tangent(pixel, vec2i(1, 0), scene_point.xyz));
        let normal = direction_or(unnormalized_normal, UP) * select(-1.0, 1.0, dot(unnormalized_normal, observer.eye - scene_point.xyz) >= 0.0);
        let start_distance = dot(world_start - scene_point.xyz, normal);
        let approach = -dot(world_path, normal);
        let penetration = approach * fraction - start_distance;
        let is_near = distance(world_start + world_path * fraction, scene_point.xyz) < 4.0 * (node.thickness + length(world_path));
        if scene_point.w != 0.0 && is_near && penetration > 0.0 && start_distance > -node.thickness && approach > 1e-4 * length(world_path) {
            let surface = Surface(min(start_distance, 0.0) / max(layer_space.scale, 1e-9), unrotate(layer_space.rotation, normal), ENDLESS);
            return Contact(max(start_distance, 0.0) / approach, surface, vec3f(), material);
        }
    }
    return no_contact();
}
