//! Turbulence
//!
//! Pushes particles about with Perlin noise. They gather into clumps and streaks.
//!
//! @role force
//! @search perlin noise jitter wobble chaos

struct Turbulence {
    /// The strongest push.
    /// @default Float(5)
    /// @unit N
    /// @slider -20 20
    strength: f32,
    /// The width of the largest features.
    /// @default Float(1)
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

fn turbulence(node: Turbulence) -> Force {
    return push(node.strength * noise_vector(fractal_noise(local_position() / node.size, node.octaves, node.speed)));
}
