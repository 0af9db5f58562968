// Shades `pixel` with the renderer's texture and materials, giving a colour with premultiplied alpha.

// Choices of `RendererPorts.blend`.
const BLEND_ADDITIVE = 1u;
const BLEND_PREMULTIPLIED = 2u;
const BLEND_OPAQUE = 3u;
const BLEND_CUTOUT = 4u;

var<private> renderer_ports: RendererPorts;
var<private> material_varyings: array<vec4f, MAX_MATERIAL_VARYINGS>;

// Returns the factor that conserves the light of a primitive `width` pixels wide when it is widened to `min_pixels`.
fn get_widening_attenuation(width: f32) -> f32 {
    return select(min(width / max(renderer_ports.min_pixels, 1e-9), 1.0), 1.0, renderer_ports.blend >= BLEND_OPAQUE);
}

fn attenuate_tint(tint: vec4f, factor: f32) -> vec4f {
    return tint * vec4f(vec3f(select(1.0, factor, renderer_ports.blend == BLEND_PREMULTIPLIED)), 1.0) * vec4f(1.0, 1.0, 1.0, factor);
}

fn sample_renderer_texture(frames: FlipbookFrames) -> vec4f {
    if renderer_ports.texture.index == NO_TEXTURE {
        return vec4f(1.0);
    }
    if renderer_ports.texture.index == SOFT_DOT {
        let uv = select(pixel.uv, fract(pixel.uv), pixel.repeats);
        // A strip uses the dot's cross-section, so that only its sides are soft.
        let cross_section = soft_dot(vec2f(0.5, uv.y), vec2f(1.0, pixel.footprint.y)) * (6.4 / PI);
        return vec4f(select(soft_dot(uv, pixel.footprint), cross_section, IS_STRIP));
    }
    var texel = sample_flipbook_frame(frames.current);
    if frames.blend > 0.0 {
        texel = mix(texel, sample_flipbook_frame(frames.next), frames.blend);
    }
    return texel;
}

fn sample_refracted_scene(coverage: f32) -> vec4f {
    let dimensions = vec2f(textureDimensions(scene_color));
    let point = clamp(pixel.screen + pixel.bend * coverage, vec2f(0.5), dimensions - 0.5);
    let scene = textureSampleLevel(scene_color, texture_sampler, point / dimensions, 0.0);
    return scene * saturate(8.0 * coverage) * f32(view.has_scene_color);
}

// With an opaque or cutout blend, an alpha of 0 means that the pixel is discarded.
fn shade_pixel(frames: FlipbookFrames) -> vec4f {
    renderer_ports = get_renderer_ports();
    let blend = renderer_ports.blend;
    pixel.own_uv = pixel.uv;
    pixel.opacity = 1.0;
    apply_uv_nodes();
    var texel = sample_renderer_texture(frames);
    let is_premultiplied = blend == BLEND_PREMULTIPLIED;
    if HAS_MATERIALS || blend >= BLEND_OPAQUE {
        pixel.texel = vec4f(texel.rgb / select(max(texel.a, 1e-4), 1.0, is_premultiplied), texel.a);
        apply_material_nodes();
        texel = vec4f(pixel.texel.rgb * select(pixel.texel.a, 1.0, is_premultiplied), pixel.texel.a);
    }
    let opacity = saturate(pixel.tint.a);
    let coverage = saturate(texel.a * opacity * pixel.opacity);
    var radiance = texel.rgb * pixel.tint.rgb * select(opacity, 1.0, is_premultiplied) * pixel.opacity + pixel.glow * coverage;
    var alpha = select(coverage, 0.0, blend == BLEND_ADDITIVE);
    if blend >= BLEND_OPAQUE {
        radiance = pixel.texel.rgb * pixel.tint.rgb + pixel.glow;
        alpha = f32(blend == BLEND_OPAQUE || coverage >= renderer_ports.cutoff);
    } else if pixel.bends {
        return sample_refracted_scene(coverage);
    }
    return vec4f(clamp(radiance, vec3f(), vec3f(BRIGHTEST)), alpha);
}
