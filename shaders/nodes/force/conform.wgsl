//! Conform to Shape
//!
//! Draws particles onto the surface of a shape, and lets them slide over it.
//!
//! @role force
//! @search attract surface morph cling shell

struct Conform {
    /// What to draw them to.
    shape: Shape,
    /// The pull for each metre from the surface.
    /// @default Float(10)
    /// @unit N/m
    /// @slider 0 100
    /// @limits 0
    stiffness: f32,
    /// How quickly motion dies down.
    /// @default Float(1)
    /// @unit kg/s
    /// @slider 0 20
    /// @limits 0
    damping: f32,
}

fn conform(node: Conform) -> Force {
    if node.shape.index == NO_SHAPE {
        return Force();
    }
    let surface = surface_of(node.shape, position);
    // Damping applies to the whole velocity, so cancel its tangential component.
    let tangent_velocity = velocity - surface.normal * dot(velocity, surface.normal);
    let spring_force = tangent_velocity * node.damping - surface.normal * surface.distance * node.stiffness;
    return accelerate(spring_force * per_mass(), node.damping * per_mass());
}
