//! Wind
//!
//! Moving air that sweeps particles along, with gusts that vary in space and time.
//!
//! @role force
//! @search breeze gust blow air draught

struct Wind {
    /// The mean velocity of the air.
    /// @default Vec3(2, 0, 0)
    /// @unit m/s
    /// @slider -20 20
    velocity: vec3f,
    /// How strongly the air takes hold of a particle.
    /// @default Float(1)
    /// @unit kg/s
    /// @slider 0 10
    /// @limits 0
    grip: f32,
    /// How much the velocity varies.
    /// @default Float(1)
    /// @unit m/s
    /// @slider 0 10
    /// @limits 0
    gusts: f32,
    /// The width of the largest features.
    /// @default Float(4)
    /// @unit m
    /// @slider 0.05 10
    /// @limits 0.001
    size: f32,
    /// How fast the pattern changes.
    /// @default Float(0.5)
    /// @unit /s
    /// @slider 0 5
    speed: f32,
    /// How many ever finer layers of detail there are. Each costs as much as the first.
    /// @default Int(1)
    /// @slider 1 6
    /// @limits 1 8
    octaves: u32,
}

fn wind(node: Wind) -> Force {
    return sweep_along(node.velocity + node.gusts * noise_vector(fractal_noise(local_position() / node.size, node.octaves, node.speed)), node.grip);
}
