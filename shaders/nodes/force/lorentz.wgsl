//! Lorentz
//!
//! Acts on charged particles as electric and magnetic fields do. They circle the magnetic field.
//!
//! @role force
//! @search magnetic electric charge plasma helix

struct Lorentz {
    /// Of a particle.
    /// @default Float(1)
    /// @unit C
    /// @slider -5 5
    charge: f32,
    /// The magnetic field.
    /// @default Vec3(0, 1, 0)
    /// @unit T
    /// @slider -10 10
    magnetic: vec3f,
    /// The electric field.
    /// @default Vec3(0, 0, 0)
    /// @unit V/m
    /// @slider -20 20
    electric: vec3f,
}

fn lorentz(node: Lorentz) -> Force {
    return add_forces(push(node.charge * node.electric), steer(rotate(pose.rotation, node.magnetic) * -node.charge * per_mass()));
}
