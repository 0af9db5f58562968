//! Drag
//!
//! Slows particles down, as air or water does.
//!
//! @fresh linear Float(1)
//! @role force
//! @search air resistance damping friction slow

struct Drag {
    /// Slowing in proportion to speed.
    /// @default Float(0)
    /// @unit /s
    /// @slider 0 10
    /// @limits 0
    linear: f32,
    /// Slowing in proportion to the square of speed.
    /// @default Float(0)
    /// @unit /m
    /// @slider 0 2
    /// @limits 0
    quadratic: f32,
}

fn drag(node: Drag) -> Force {
    // Quadratic drag decreases with speed. If it would remove most of the speed within one step, limit the
    // damping rate so that the final speed approximates the analytic solution instead of zero.
    let quadratic_damping = node.quadratic * length(velocity) / max(pose.scale, 1e-9);
    let damping_per_step = quadratic_damping * step_time;
    let limited_damping = (0.5 + log(0.5 + max(damping_per_step, 0.5))) / max(step_time, 1e-9);
    return accelerate(vec3f(), node.linear + select(quadratic_damping, limited_damping, damping_per_step > 0.5));
}
