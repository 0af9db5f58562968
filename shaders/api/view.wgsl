// Constants and functions of the `View`.

// The fixed-point scale in which splats sum light.
const LIGHT_SCALE = 16384.0;
// The largest value of a half float.
const BRIGHTEST = 65504.0;
// The side of a splat tile, in pixels.
const TILE = 16u;

// Returns the view-space distance of the scene at `screen`, which is in pixels from the top left of the viewport,
// or 1e30 if the host gives no depth. `depth` covers the whole target.
fn distance_in_depth(camera: View, depth: texture_2d<f32>, screen: vec2f) -> f32 {
    let texel = vec2u((screen + vec2f(camera.viewport_origin)) / vec2f(camera.target_size) * vec2f(textureDimensions(depth)));
    let terms = camera.depth_to_distance.xz * textureLoad(depth, texel, 0).x + camera.depth_to_distance.yw;
    // Opaque renderers write the depth, so a texture of one texel is bound for them instead.
    let has_depth = camera.has_scene_depth != 0u && textureDimensions(depth).x > 1u;
    return select(1e30, terms.x / terms.y, has_depth && abs(terms.y) > 1e-9);
}
