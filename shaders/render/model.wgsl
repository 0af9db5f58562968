// Draws one instance of a model for each particle. In `data`, a model is a `ModelHeader` and its `ModelVertex`es.

const IS_STRIP = false;

// The `SurfaceVertex.primitive_data` of a model.
struct ModelShading {
    // The offset in `data` of the model's own image, or 0.
    image: u32,
    lit: f32,
    gloss: f32,
    shows_back_faces: bool,
}

fn pack_model_shading(shading: ModelShading) -> vec4u {
    return vec4u(shading.image, bitcast<u32>(shading.lit), bitcast<u32>(shading.gloss), u32(shading.shows_back_faces));
}

fn unpack_model_shading(vector: vec4u) -> ModelShading {
    return ModelShading(vector.x, bitcast<f32>(vector.y), bitcast<f32>(vector.z), vector.w != 0u);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> SurfaceVertex {
    let slot = get_drawn_slot(instance_index);
    if !load_render_particle(slot, load_live_word(slot)) {
        return make_culled_vertex();
    }
    let solid = get_primitive();
    let source = load_model_vertex(solid.model.first + MODEL_HEADER_LENGTH + MODEL_VERTEX_LENGTH * vertex_index);
    let scaled_normal = source.normal * solid.scale.yzx * solid.scale.zxy;
    var output = make_surface_vertex(
        solid.center + rotate(solid.turn, source.position * solid.scale),
        direction_or(rotate(solid.turn, scaled_normal), UP),
        vec2f(source.u, source.v),
        color * unpack4x8unorm(source.color),
        true,
    );
    let image = select(0u, solid.model.first + source.image, source.image != 0u && renderer_ports.texture.index == NO_TEXTURE);
    output.primitive_data = pack_model_shading(ModelShading(image, solid.lit, solid.gloss, solid.back_faces));
    return output;
}

fn begin_surface_pixel(input: SurfaceVertex) -> bool {
    // The facing comes from the triangle's geometry, not its winding, so it holds for a mirrored camera too.
    let face_normal = cross(dpdx(input.position), dpdy(input.position));
    let is_front = dot(face_normal, input.normal) * dot(face_normal, camera_from(input.position)) >= 0.0;
    pixel.normal = direction_or(input.normal, UP) * select(-1.0, 1.0, is_front);
    let shading = unpack_model_shading(input.primitive_data);
    if shading.image != 0u {
        pixel.tint *= picture_color(Picture(shading.image), input.uv);
    }
    if shading.lit > 0.0 {
        pixel.tint *= vec4f(mix(vec3f(1.0), light_on_pixel(0.0, shading.gloss), shading.lit), 1.0);
    }
    return is_front || shading.shows_back_faces;
}

fn include_primitive(slot: u32) {
    let solid = get_primitive();
    let header = load_model_header(solid.model.first);
    include_sphere(solid.center + rotate(solid.turn, header.center * solid.scale), 0.5 * header.longest_side * length(solid.scale));
}
