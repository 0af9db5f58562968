//! Gravity
//!
//! Accelerates every particle alike, whatever its mass. It does not turn with the effect.
//!
//! @role force
//! @search fall weight acceleration buoyancy rise

struct Gravity {
    /// The acceleration, in world space.
    /// @default Vec3(0, -9.81, 0)
    /// @unit m/s²
    /// @slider -20 20
    acceleration: vec3f,
}

fn gravity(node: Gravity) -> Force {
    // Multiplied by the instance scale, so that a scaled effect keeps its shape and timing.
    return accelerate(select(node.acceleration, unrotate(layer_space.rotation, node.acceleration), LOCAL_SPACE) * pose.scale, 0.0);
}
