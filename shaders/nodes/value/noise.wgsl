//! Noise
//!
//! Three smooth random numbers from -1 to 1, which vary with a place and with time.
//!
//! @role value
//! @search perlin flicker wobble fbm

struct Noise {
    /// Where to sample it. Wire a position here.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    at: vec3f,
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
    /// @salt
    salt: u32,
}

fn noise_value(node: Noise) -> vec3f {
    return noise_vector(fractal_noise(node.at / node.size + f32(node.salt % 251u), node.octaves, node.speed));
}
