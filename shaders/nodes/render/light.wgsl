//! Light
//!
//! Makes particles light the preview's ground, meshes and lit smoke, and offers the lights to the
//! game. Each has its particle's colour times its opacity.
//!
//! @shows intensity color range
//! @role light
//! @search point lamp glow illuminate flash

struct Light {
    /// The particles that shine.
    particles: Live,
    /// What a white surface shows a metre from a white particle.
    /// @default Float(1)
    /// @slider 0 50
    /// @limits 0
    intensity: f32,
    /// Multiplies the particle's colour.
    /// @default Color(1, 1, 1, 1)
    color: vec4f,
    /// The distance at which it has faded to nothing.
    /// @default Float(8)
    /// @unit m
    /// @slider 0 50
    /// @limits 0
    range: f32,
    /// Only the brightest shine: this many for each instance. All effects share 64.
    /// @default Int(4)
    /// @slider 1 16
    /// @limits 1 64
    /// @fixed
    most: u32,
}

fn light(node: Light) -> Lamp {
    let instance_scale = effect_in_world().scale;
    let brightness = max(color.rgb, vec3f()) * saturate(color.a) * node.intensity * node.color.rgb * node.color.a * instance_scale * instance_scale;
    return Lamp(position, node.range * instance_scale, brightness, 0.5 * size);
}
