// The weights of neighbours and of walls. A proximity is 1 at the particle and 0 at the kernel's radius.

fn get_proximity(offset: vec3f) -> f32 {
    return max(1.0 - length(offset) / fluid_group.kernel_radius, 0.0);
}

// The cubic spline. With a radius of two spacings it is almost independent of how the particles are packed.
// Wendland's kernel jams them under pressure, so that a dense body stops sinking.
fn get_kernel_weight(t: f32) -> f32 {
    let inner = max(t - 0.5, 0.0);
    return 2.0 * t * t * t - 8.0 * inner * inner * inner;
}

// The kernel's gradient is `-get_kernel_slope(t) * offset * get_gradient_scale()`.
fn get_kernel_slope(t: f32) -> f32 {
    return select(t * t / max(1.0 - t, 0.5), 3.0 * t - 1.0, t > 0.5);
}

fn get_gradient_scale() -> f32 {
    return 6.0 * fluid_group.kernel_scale / (fluid_group.kernel_radius * fluid_group.kernel_radius);
}

// Returns 1 at a `gap` of half a spacing, where the first layer of a lattice is.
fn get_wall_proximity(gap: f32) -> f32 {
    return clamp((fluid_group.kernel_radius - 0.5 - gap) / (fluid_group.kernel_radius - 1.0), 0.0, 1.5);
}

// The density that a wall contributes, and its derivative towards the wall.
struct WallDensity {
    value: f32,
    slope: f32,
}

// The wall's pressure force must use this same slope, or it would add energy. The slope is twice that of fluid,
// because a wall has no pressure of its own.
fn get_wall_density(gap: f32) -> WallDensity {
    let t = get_wall_proximity(gap);
    let clamped = min(t, 1.0);
    let sixth_power = clamped * clamped * clamped * clamped * clamped * clamped;
    let weight = fluid_group.wall_density * sixth_power;
    return WallDensity(weight * (clamped + 7.0 * (t - clamped)), weight * (7.0 / (fluid_group.kernel_radius - 1.0)));
}
