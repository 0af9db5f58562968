//! Curl Noise
//!
//! Swirls particles in eddies that never gather them, as in smoke and fire.
//!
//! @role force
//! @search turbulence swirl eddy fluid smoke divergence
//! @flows

struct CurlNoise {
    /// The usual speed of the eddies or, as a force, their push.
    /// @default Float(1)
    /// @slider 0 10
    strength: f32,
    /// Whether it carries particles beside their own velocity, or pushes them.
    /// @choices flow force
    acts_as: u32,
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

fn curl_noise(node: CurlNoise) -> Force {
    let curl = node.strength * noise_curl(fractal_noise(local_position() / node.size, node.octaves, node.speed));
    if node.acts_as == 0u {
        return carry(vector_from(pose, curl));
    }
    return push(curl);
}
