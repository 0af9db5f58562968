//! Magnus
//!
//! Curves the path of a spinning particle, as of a sliced ball.
//!
//! @role force
//! @search spin lift curveball swerve

struct Magnus {
    /// The force for each radian a second of spin and metre a second of speed.
    /// @default Float(0.1)
    /// @unit kg
    /// @slider -1 1
    strength: f32,
}

fn magnus(node: Magnus) -> Force {
    return steer(node.strength * radians(spin) * per_mass());
}
