//! Mesh
//!
//! Draws each particle as a lit model, turned by its rotation and stretched by its scale.
//!
//! @shows mesh
//! @role renderer
//! @search draw render output model 3d cube sphere ring cone cylinder rock debris obj gltf
//! @default blend Choice("opaque")
//! @default texture Choice("none")

struct MeshRenderer {
    /// The particles to draw.
    particles: Live,
    /// A built-in shape, or an OBJ or glTF file, which brings its own colours and textures.
    mesh: Model,
    /// Turns its Y along its velocity, or along the normal that it was born with.
    /// @choices none velocity normal
    /// @picks
    align_to: u32,
    /// How much it takes the light of the sun, the sky and Light nodes. At 0 it shows its own
    /// colour.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0 1
    lit: f32,
    /// How much it shines.
    /// @default Float(0.2)
    /// @slider 0 1
    /// @limits 0 1
    gloss: f32,
    /// Centres a file on the particle, with its longest side as long as the size. Otherwise the
    /// size multiplies its own units.
    /// @default Bool(true)
    fit: bool,
    /// The point that is at the particle, in sizes from the middle.
    /// @default Vec3(0, 0, 0)
    /// @slider -0.5 0.5
    pivot: vec3f,
    /// Whether the far side shows through, where the blend lets it.
    /// @default Bool(true)
    back_faces: bool,
}

fn mesh_align_to(node: MeshRenderer, direction: vec3f) -> Solid {
    let header = faisca_load_model_header(node.mesh.first);
    let bounds = select(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(header.center, header.longest_side), node.fit);
    let orientation = turn_after(aimed(effect_in_world().rotation, direction), quaternion(rotation));
    let mesh_scale = size * scale / bounds.w;
    let center = position - rotate(orientation, (bounds.xyz + node.pivot * bounds.w) * mesh_scale);
    return Solid(node.mesh, center, orientation, mesh_scale, node.lit, node.gloss, node.back_faces);
}

fn mesh_none(node: MeshRenderer) -> Solid {
    return mesh_align_to(node, vec3f());
}

fn mesh_velocity(node: MeshRenderer) -> Solid {
    return mesh_align_to(node, velocity);
}

fn mesh_normal(node: MeshRenderer) -> Solid {
    return mesh_align_to(node, shape_normal);
}
