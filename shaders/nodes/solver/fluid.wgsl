//! Fluid
//!
//! Makes its particles a liquid or a gas. Fluid layers with the same spacing push one another, and
//! rigid bodies float or sink in them.
//!
//! @shows spacing viscosity
//! @role solver
//! @search water liquid gas sph pour splash honey lava slime simulate physics

struct Fluid {
    /// The particles to move, from an emitter, a Fluid Block or a Nozzle.
    particles: Newborn,
    /// What pushes them.
    forces: Forces,
    /// What holds them.
    colliders: Colliders,
    /// The distance between particles at rest. Half the spacing takes eight times the particles.
    /// @default Float(0.05)
    /// @unit m
    /// @slider 0.01 0.5
    /// @limits 0.001 100
    /// @fixed
    spacing: f32,
    /// A liquid keeps its volume, and a gas spreads out.
    /// @choices liquid gas
    state: u32,
    /// How thick it is: 0.001 for water, 0.1 for oil, 10 for honey, 500 for lava.
    /// @default Float(0.001)
    /// @unit Pa·s
    /// @slider 0 100
    /// @limits 0
    viscosity: f32,
    /// How much it clings together in drops and strands.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 4
    surface_tension: f32,
    /// What a cubic metre of it weighs. Lighter things float.
    /// @default Float(1000)
    /// @unit kg/m³
    /// @slider 1 3000
    /// @limits 1 30000
    rest_density: f32,
    /// How fast its motion dies away.
    /// @default Float(0)
    /// @unit /s
    /// @slider 0 5
    /// @limits 0
    damping: f32,
    /// Lifts it, or under 0 weighs it down: the more, the thicker it is.
    /// @default Float(0)
    /// @unit m/s²
    /// @slider -10 10
    buoyancy: f32,
    /// How hard it resists being squeezed. Four times as stiff takes twice as long.
    /// @default Float(1)
    /// @slider 0.1 8
    /// @limits 0.001 100
    /// @fixed
    /// @section Quality
    stiffness: f32,
    /// How far a particle feels others, in spacings. More is smoother and slower.
    /// @default Float(2)
    /// @slider 1.7 3
    /// @limits 1.7 3
    /// @fixed
    kernel_radius: f32,
    /// Whether particles feel each other in every step, in every other one, or never.
    /// @choices full alternate_steps none
    interaction: u32,
}

fn fluid(node: Fluid) -> Matter {
    let skips_interaction = node.interaction == 2u || (node.interaction == 1u && clock % 2u == 1u);
    return Matter(
        node.rest_density, node.stiffness, node.viscosity / node.rest_density, 160.0 * node.surface_tension,
        node.damping, node.buoyancy, node.state == 1u, skips_interaction,
    );
}
