// Shades the triangles of cards, models and strips. The file of each primitive defines `begin_surface_pixel`,
// which sets `pixel.normal` and returns false for a hidden back face.

struct SurfaceVertex {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) tint: vec4f,
    // The packed `FlipbookFrames`, and whether the texture repeats.
    @location(4) @interpolate(flat, either) frames_and_repeats: vec4f,
    // Each kind of primitive defines its meaning.
    @location(5) @interpolate(flat, either) primitive_data: vec4u,
    @location(6) material_0: vec4f,
    @location(7) material_1: vec4f,
    @location(8) material_2: vec4f,
    @location(9) material_3: vec4f,
    @location(10) material_4: vec4f,
    @location(11) material_5: vec4f,
}

fn make_surface_vertex(point: vec3f, normal: vec3f, uv: vec2f, tint: vec4f, repeats: bool) -> SurfaceVertex {
    return SurfaceVertex(
        view.world_to_clip * vec4f(point, 1.0), point, normal, uv, tint,
        vec4f(pack_flipbook_frames(get_flipbook_frames()), f32(repeats)), vec4u(),
        material_varyings[0], material_varyings[1], material_varyings[2], material_varyings[3], material_varyings[4], material_varyings[5],
    );
}

fn make_culled_vertex() -> SurfaceVertex {
    var output: SurfaceVertex;
    output.clip = CULLED_POSITION;
    return output;
}

@fragment
fn fragment_main(input: SurfaceVertex) -> @location(0) vec4f {
    pixel.uv = input.uv;
    pixel.footprint = sqrt(dpdx(input.uv) * dpdx(input.uv) + dpdy(input.uv) * dpdy(input.uv));
    pixel.repeats = input.frames_and_repeats.w != 0.0;
    pixel.tint = input.tint;
    pixel.screen = get_viewport_pixel(input.clip);
    pixel.position = input.position;
    material_varyings = array(input.material_0, input.material_1, input.material_2, input.material_3, input.material_4, input.material_5);
    let is_visible = begin_surface_pixel(input);
    let shaded = shade_pixel(unpack_flipbook_frames(input.frames_and_repeats.xyz));
    if renderer_ports.blend == BLEND_CUTOUT && shaded.a == 0.0 {
        discard;
    }
    return shaded * f32(is_visible || renderer_ports.blend >= BLEND_OPAQUE);
}
