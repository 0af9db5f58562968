// The pixel that a material node shades, and what it can sample. A material can also read `view`, `point_lights`,
// `scene_depth`, `scene_color`, `texture_0` to `texture_5`, and `texture_sampler`.

struct Pixel {
    // The coordinates in the renderer's texture, from (0, 0) at the top left, and their values before any node
    // changed them.
    uv: vec2f,
    own_uv: vec2f,
    // Whether the texture repeats outside 0 to 1. Otherwise it is clamped.
    repeats: bool,
    // The range of `uv` that one pixel covers.
    footprint: vec2f,
    // The texture's colour and the particle's, with straight alpha. The two are multiplied.
    texel: vec4f,
    tint: vec4f,
    // Emitted light, which is added in proportion to the particle's opacity.
    glow: vec3f,
    // Multiplies everything that the particle draws.
    opacity: f32,
    // In world space. A sprite has the normals of a sphere, and a strip those of a tube.
    position: vec3f,
    normal: vec3f,
    // In pixels, from the top left of the viewport.
    screen: vec2f,
    // Whether it shows the scene at an offset of `bend` pixels instead of its own colour.
    bends: bool,
    bend: vec2f,
}

var<private> pixel: Pixel;

fn texels_of(texture: Texture) -> vec2f {
    switch texture.index {
        case 0u: { return vec2f(textureDimensions(texture_0)); }
        case 1u: { return vec2f(textureDimensions(texture_1)); }
        case 2u: { return vec2f(textureDimensions(texture_2)); }
        case 3u: { return vec2f(textureDimensions(texture_3)); }
        case 4u: { return vec2f(textureDimensions(texture_4)); }
        default: { return vec2f(textureDimensions(texture_5)); }
    }
}

fn texel_at_level(texture: Texture, uv: vec2f, level: f32) -> vec4f {
    switch texture.index {
        case 0u: { return textureSampleLevel(texture_0, texture_sampler, uv, level); }
        case 1u: { return textureSampleLevel(texture_1, texture_sampler, uv, level); }
        case 2u: { return textureSampleLevel(texture_2, texture_sampler, uv, level); }
        case 3u: { return textureSampleLevel(texture_3, texture_sampler, uv, level); }
        case 4u: { return textureSampleLevel(texture_4, texture_sampler, uv, level); }
        default: { return textureSampleLevel(texture_5, texture_sampler, uv, level); }
    }
}

// Returns the mip level for `texels` per pixel. It is biased towards sharpness, or a dot a few pixels wide would
// look square, and it keeps some detail along a thin primitive.
fn level_for(texels: vec2f) -> f32 {
    return log2(max(0.6 * max(sqrt(texels.x * texels.y), max(texels.x, texels.y) / 2.0), 1.0));
}

// A procedural dot. It flattens as it shrinks towards one pixel, which conserves its total light.
fn soft_dot(uv: vec2f, footprint: vec2f) -> f32 {
    let sharpness = saturate(0.5 / max(footprint, vec2f(1e-6)) - 0.5);
    let offset = (2.0 * uv - 1.0) * sharpness;
    let height = max(1.0 - dot(offset, offset), 0.0);
    let squared = sharpness * sharpness;
    let means = 1.0 - squared * (2.0 / 3.0 - squared / 5.0);
    return height * height * (PI / 12.0) / (means.x * means.y * (1.0 - 0.0796 * squared.x * squared.y));
}

// Samples `texture` at `uv`, given that it repeats `tiling` times across the particle. The alpha is premultiplied.
fn read_texture(texture: Texture, uv: vec2f, tiling: vec2f) -> vec4f {
    if texture.index == NO_TEXTURE {
        return vec4f(1.0);
    }
    if texture.index == SOFT_DOT {
        return vec4f(soft_dot(fract(uv), pixel.footprint * abs(tiling)));
    }
    return texel_at_level(texture, uv, level_for(pixel.footprint * abs(tiling) * texels_of(texture)));
}

// Returns the offset of a texture that scrolls at `speed` per second, from a random start that `scatter` scales.
fn texture_slide(speed: vec2f, scatter: f32, salt: u32) -> vec4f {
    return vec4f(fract(random2(salt) * scatter - vec2f(cycles(speed.x), cycles(speed.y))), 0.0, 0.0);
}

// Returns the unit vector from `point` towards the camera.
fn camera_from(point: vec3f) -> vec3f {
    return direction_or((view.eye.xyz - point) * view.eye.w, -view.forward.xyz);
}

fn distance_in_view(point: vec3f) -> f32 {
    return dot(point - view.eye.xyz, view.forward.xyz);
}

fn pixels_to_a_metre(point: vec3f) -> f32 {
    return view.pixels_per_metre.y / max((view.world_to_clip * vec4f(point, 1.0)).w, 1e-6);
}

// Returns the view-space distance of the scene at this pixel, or `ENDLESS` if the host gives no depth.
fn scene_distance() -> f32 {
    return distance_in_depth(view, scene_depth, pixel.screen);
}

// Returns the reflected fraction of a light in the direction `to_light`. `wrap` extends it to the far side, as in
// smoke, and `gloss` adds a specular highlight.
fn light_response(to_light: vec3f, wrap: f32, gloss: f32) -> f32 {
    let diffuse = saturate((dot(pixel.normal, to_light) + wrap) / (1.0 + wrap));
    var specular = 0.0;
    if gloss > 0.0 {
        let halfway = direction_or(to_light + camera_from(pixel.position), pixel.normal);
        specular = 6.0 * gloss * gloss * pow(max(dot(pixel.normal, halfway), 1e-4), 8.0 + 90.0 * gloss);
    }
    return diffuse * (1.0 + specular);
}

// Returns the colour of a white surface at this pixel, lit by the sky, the sun and the point lights.
fn light_on_pixel(wrap: f32, gloss: f32) -> vec3f {
    var total = mix(view.ground.rgb, view.sky.rgb, 0.5 + 0.5 * pixel.normal.y);
    total += view.sun.rgb * light_response(view.sun_direction.xyz, wrap, gloss);
    for (var index = 0u; index < point_lights.with_hosts; index++) {
        let source = point_lights.all[index];
        if source.range > 0.0 {
            let to_light = direction_or(source.position - pixel.position, pixel.normal);
            total += light_reaching(source, pixel.position) * light_response(to_light, wrap, gloss);
        }
    }
    return total;
}
