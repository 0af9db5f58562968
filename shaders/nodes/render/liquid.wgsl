//! Liquid
//!
//! Draws particles as one smooth surface that bends, tints and mirrors the scene. All the Liquid
//! nodes in view run together.
//!
//! @shows color depth
//! @role renderer
//! @bare
//! @search draw render output water fluid surface refraction glass slime blood

struct Liquid {
    /// The particles to draw.
    particles: Live,
    /// The colour of white, seen through so much of it. It multiplies the particle's colour.
    /// @default Color(0.25, 0.62, 0.72, 1)
    color: vec4f,
    /// How much of it gives that colour. Less is darker.
    /// @default Float(0.5)
    /// @unit m
    /// @slider 0.01 3
    /// @limits 0.001
    depth: f32,
    /// How cloudy it is. At 1 it shows only its own colour, as milk or paint does.
    /// @default Float(0.1)
    /// @slider 0 1
    /// @limits 0 1
    murk: f32,
    /// How readily it turns white where it is churned up.
    /// @default Float(0.5)
    /// @slider 0 2
    /// @limits 0
    foam: f32,
    /// How much it bends the scene behind.
    /// @default Float(0.5)
    /// @slider 0 1
    /// @limits 0 1
    refraction: f32,
    /// How much it mirrors the sky and the lights.
    /// @default Float(0.5)
    /// @slider 0 1
    /// @limits 0 1
    reflection: f32,
    /// Widens each particle. More fills holes, and less keeps thin sheets and drops.
    /// @default Float(1)
    /// @slider 0.3 2
    /// @limits 0
    swell: f32,
    /// Renderers with a lower order are seen through it, and the rest are drawn after it.
    /// @default Float(0)
    /// @slider -10 10
    /// @fixed
    order: f32,
}

fn liquid(node: Liquid) -> Droplet {
    // An isolated droplet is drawn smaller, and stretched along its velocity.
    let radius_factor = select(1.0, mix(0.36, 1.0, smoothstep(0.0, 14.0, neighbours)), density > 0.0);
    let tint = node.color * color;
    let radius = 0.85 * size * node.swell * radius_factor * sqrt(saturate(tint.a));
    let stretch_vector = velocity * (0.012 * (1.0 - smoothstep(6.0, 24.0, neighbours)) * f32(density > 0.0));
    // A random foam threshold per particle breaks up the foam pattern.
    let foam = smoothstep(0.3, 1.1, churn * node.foam * (0.3 + 1.7 * random(0x3d4d51cbu))) * radius_factor;
    return Droplet(position, radius, stretch_vector, size * size * size, tint.rgb, node.depth * pose.scale, node.murk, foam, node.refraction, node.reflection);
}
