//! Vector Field
//!
//! Moves particles by a grid of vectors from a file. Outside the grid it does nothing.
//!
//! @role force
//! @search fga flow map baked simulation
//! @flows

struct VectorField {
    /// An .fga file. Its axes and lengths are used as they are written.
    field: Field,
    /// Multiplies the vectors.
    /// @default Float(1)
    /// @slider -10 10
    strength: f32,
    /// Whether the vectors push particles, or carry them beside their own velocity.
    /// @choices force flow
    acts_as: u32,
    /// Where the file's origin is.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// How the field is turned: about X, then Y, then Z.
    /// @default Vec3(0, 0, 0)
    /// @unit °
    /// @slider -180 180
    /// @angles
    rotation: vec4f,
    /// How much the grid is enlarged. For a file in centimetres, 0.01.
    /// @default Float(1)
    /// @slider 0 10
    /// @limits 0
    scale: f32,
}

fn vector_field(node: VectorField) -> Force {
    let cell = grid_cell(node.field.first, point_into(Pose(node.center, node.scale, node.rotation), local_position()));
    // The vectors are cell-centered.
    if any(abs(cell.beyond) > 0.5 * cell.spacing) {
        return Force();
    }
    var sum = vec3f();
    for (var index = 0u; index < 8u; index++) {
        sum += grid_value(cell, grid_corner(index)).xyz * grid_weight(cell, grid_corner(index));
    }
    let vector = rotate(node.rotation, sum) * node.strength;
    if node.acts_as == 0u {
        return push(vector);
    }
    return carry(vector_from(pose, vector));
}
