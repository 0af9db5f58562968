// Birth schedules for spawn nodes.

// Returns the births of a constant rate that begins at `start` and lasts `duration` seconds, or for ever if that is
// 0.
fn stream(per_second: f32, start: f32, duration: f32, credit: ptr<function, vec4u>) -> Births {
    // A continuous stream keeps its credit when the effect loops. Any other restarts.
    let is_continuous = start + duration == 0.0;
    if loop_restarts() && !is_continuous {
        *credit = vec4u();
    }
    let start_fraction = select(saturate(1.0 - steps_since(start)), 0.0, is_continuous && clock > 1u);
    let end_fraction = select(1.0, saturate(1.0 - steps_since(start + duration)), duration > 0.0);
    return earn_births(credit, per_second * clock_scale, host_rate, start_fraction, end_fraction);
}

// Returns `count` births at the time `start`. They repeat in each loop of the effect, unless `life` is endless.
fn at_the_start(count: u32, start: f32, life: f32, has_fired: ptr<function, vec4u>) -> Births {
    if loop_restarts() && life < ENDLESS {
        *has_fired = vec4u();
    }
    if (*has_fired).x != 0u || steps_since(start) < 0.0 {
        return Births();
    }
    *has_fired = vec4u(1u);
    return Births(count, steps_since(start), 0.0);
}

// Returns the number of spacings that fit along each side, which is at least 1.
fn lattice_counts(sides: vec3f, spacing: f32) -> vec3u {
    return vec3u(clamp(floor(sides / spacing + 0.5001), vec3f(1.0), vec3f(1e5)));
}

// Returns the centre of the cell with `index`, relative to the centre of the lattice.
fn lattice_point(index: u32, counts: vec3u, spacing: f32) -> vec3f {
    let cell = vec3u(index, index / counts.x / counts.z, index / counts.x) % counts;
    return (vec3f(cell) + 0.5 - 0.5 * vec3f(counts)) * spacing;
}
