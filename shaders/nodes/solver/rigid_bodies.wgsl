//! Rigid Bodies
//!
//! Makes each particle a solid thing, as wide as its size, that tumbles, stacks and comes to rest.
//! Bodies hit their colliders, all the other bodies of the effect, and its fluids.
//!
//! @shows body
//! @fresh body Choice("box")
//! @role solver
//! @search physics rapier debris crate stack pile tumble solid simulate

struct RigidBodies {
    /// The particles to move, from an emitter.
    particles: Newborn,
    /// What pushes them.
    forces: Forces,
    /// What they hit, beside other bodies.
    colliders: Colliders,
    /// Its form. A box and a mesh are stretched by the particle's scale.
    /// @choices sphere box mesh
    body: u32,
    /// The share of its speed that a body keeps in a bounce. Of two that meet, the higher counts.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    restitution: f32,
    /// How much it grips. Of two that meet, the higher counts.
    /// @default Float(0.5)
    /// @slider 0 1
    /// @limits 0
    friction: f32,
    /// What a cubic metre of it weighs: 500 for wood, 2500 for stone. At 0 it has the particle's mass.
    /// @default Float(0)
    /// @unit kg/m³
    /// @slider 0 3000
    /// @limits 0 1e6
    density: f32,
    /// How fast its spin dies away, without which a ball rolls for ever.
    /// @default Float(0.5)
    /// @unit /s
    /// @slider 0 5
    /// @limits 0
    spin_damping: f32,
    /// For a mesh body: the model whose convex hull it is.
    /// @default Choice("rock")
    /// @section Mesh
    mesh: Model,
    /// Centres a file on the particle, with its longest side as long as the size. Otherwise the
    /// size multiplies its own units.
    /// @default Bool(true)
    /// @fixed
    fit: bool,
    /// Tells its bodies from those of other layers.
    /// @salt
    tag: u32,
}

fn rigid_bodies(node: RigidBodies) -> Body {
    var form = Form(FORM_HULL, size * scale, 0u);
    if node.body == 0u {
        form = Form(FORM_BALL, vec3f(0.5 * size * max(scale.x, max(scale.y, scale.z))), 0u);
    } else if node.body == 1u {
        form = Form(FORM_BOX, 0.5 * size * scale, 0u);
    }
    return Body(form, node.density, node.restitution, node.friction, node.spin_damping, node.tag);
}
