//! Vortex
//!
//! Whirling air that sweeps particles around an axis, and can draw them in and lift them.
//!
//! @shows speed lift
//! @role force
//! @outline vortex
//! @search tornado whirlpool swirl spin orbit twister

struct Vortex {
    /// How fast the air circles at the edge of the core, anticlockwise as seen from the tip of the
    /// axis.
    /// @default Float(3)
    /// @unit m/s
    /// @slider -20 20
    speed: f32,
    /// The radius within which the air turns as one. Beyond it, it slows with distance.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 10
    /// @limits 0.001
    core: f32,
    /// How fast the air moves towards the axis.
    /// @default Float(0)
    /// @unit m/s
    /// @slider -10 10
    inflow: f32,
    /// How fast it moves along the axis.
    /// @default Float(0)
    /// @unit m/s
    /// @slider -10 10
    lift: f32,
    /// How strongly the air takes hold of a particle.
    /// @default Float(3)
    /// @unit kg/s
    /// @slider 0 20
    /// @limits 0
    grip: f32,
    /// Where it acts from.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// What it turns about.
    /// @default Vec3(0, 1, 0)
    /// @slider -1 1
    axis: vec3f,
}

fn vortex(node: Vortex) -> Force {
    let axis = direction_or(node.axis, UP);
    let offset = (local_position() - node.center) / node.core;
    let radial_offset = offset - axis * dot(offset, axis);
    let falloff = 1.0 / max(dot(radial_offset, radial_offset), 1.0);
    return sweep_along((cross(axis, radial_offset) * node.speed - radial_offset * node.inflow + axis * node.lift) * falloff, node.grip);
}
