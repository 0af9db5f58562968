//! Simulate
//!
//! Brings newborn particles to life: ages them, and moves them under forces and colliders.
//!
//! @role solver
//! @search update move physics integrate solver verlet runge kutta

struct Simulate {
    /// The particles to move, from an emitter.
    particles: Newborn,
    /// What pushes them.
    forces: Forces,
    /// What they hit.
    colliders: Colliders,
    /// How a step is worked out. The later ones are more exact, and ask the forces more often.
    /// @choices symplectic_euler euler verlet velocity_verlet rk4
    integrator: u32,
    /// How many parts each step is cut into. Stiff springs and tight orbits need more.
    /// @default Int(1)
    /// @slider 1 16
    /// @limits 1 64
    substeps: u32,
}

// Evaluates the total force at `trial_position` and `trial_velocity`, `time_offset` seconds ahead. The
// particle's state is restored afterwards.
fn simulate_evaluate_force(trial_position: vec3f, trial_velocity: vec3f, time_offset: f32) -> Force {
    let saved_state = mat2x3f(position, velocity);
    let saved_time = vec2f(moment, age);
    position = trial_position;
    velocity = trial_velocity;
    set_moment(saved_time.x + time_offset * step_rate);
    age += time_offset;
    var force = total_force();
    force.flow -= trial_velocity * force.restraint;
    position = saved_state[0];
    velocity = saved_state[1];
    set_moment(saved_time.x);
    age = saved_time.y;
    return force;
}

fn simulate_symplectic_euler(dt: f32) -> Stride {
    return kick_and_drift(dt);
}

fn simulate_euler(dt: f32) -> Stride {
    blind_time = dt;
    let force = simulate_evaluate_force(position, velocity, 0.0);
    let start_velocity = velocity;
    velocity = kicked(start_velocity, force, dt);
    return Stride((start_velocity + force.flow) * dt, start_velocity, force.flow);
}

// Position Verlet: drift, kick, drift.
fn simulate_verlet(dt: f32) -> Stride {
    let start_force = simulate_evaluate_force(position, velocity, 0.0);
    let start_velocity = velocity;
    let midpoint_force = simulate_evaluate_force(position + (start_velocity + start_force.flow) * (0.5 * dt), kicked(start_velocity, start_force, 0.5 * dt), 0.5 * dt);
    velocity = kicked(start_velocity, midpoint_force, dt);
    return Stride((0.5 * (start_velocity + velocity) + midpoint_force.flow) * dt, start_velocity, midpoint_force.flow);
}

// Velocity Verlet: kick, drift, kick.
fn simulate_velocity_verlet(dt: f32) -> Stride {
    let start_force = simulate_evaluate_force(position, velocity, 0.0);
    let start_velocity = velocity;
    let midpoint_velocity = kicked(start_velocity, start_force, 0.5 * dt);
    let end_force = simulate_evaluate_force(position + (midpoint_velocity + start_force.flow) * dt, kicked(start_velocity, start_force, dt), dt);
    velocity = kicked(midpoint_velocity, end_force, 0.5 * dt);
    let flow = 0.5 * (start_force.flow + end_force.flow);
    return Stride((midpoint_velocity + flow) * dt, start_velocity, flow);
}

// Returns the acceleration that remains after `damping` is integrated exactly. The remaining damping is
// clamped to `1 / dt`, which keeps the explicit step stable.
fn simulate_compute_residual(force: Force, trial_velocity: vec3f, damping: f32, dt: f32) -> vec3f {
    return force.acceleration - min(force.damping - damping, 1.0 / dt) * trial_velocity;
}

// Exponential time differencing RK4 (Cox and Matthews). It reduces to classic RK4 without damping.
fn simulate_rk4(dt: f32) -> Stride {
    let v1 = velocity;
    let f1 = simulate_evaluate_force(position, v1, 0.0);
    let half_step_terms = decay_terms(f1.damping * 0.5 * dt) * vec4f(1.0, 0.5 * dt, 0.0, 0.0);
    let v2 = v1 * half_step_terms.x + f1.acceleration * half_step_terms.y;
    let f2 = simulate_evaluate_force(position + (v1 + f1.flow) * (0.5 * dt), v2, 0.5 * dt);
    let a2 = simulate_compute_residual(f2, v2, f1.damping, dt);
    let v3 = v1 * half_step_terms.x + a2 * half_step_terms.y;
    let f3 = simulate_evaluate_force(position + (v2 + f2.flow) * (0.5 * dt), v3, 0.5 * dt);
    let a3 = simulate_compute_residual(f3, v3, f1.damping, dt);
    let v4 = v2 * half_step_terms.x + (2.0 * a3 - f1.acceleration) * half_step_terms.y;
    let f4 = simulate_evaluate_force(position + (v3 + f3.flow) * dt, v4, dt);
    let a4 = simulate_compute_residual(f4, v4, f1.damping, dt);

    let full_step_terms = decay_terms(f1.damping * dt);
    let weights = vec3f(full_step_terms.y - 3.0 * full_step_terms.z + 4.0 * full_step_terms.w, 2.0 * full_step_terms.z - 4.0 * full_step_terms.w, 4.0 * full_step_terms.w - full_step_terms.z);
    velocity = v1 * full_step_terms.x + mat3x3f(f1.acceleration, a2 + a3, a4) * weights * dt;
    let flow = (f1.flow + 2.0 * (f2.flow + f3.flow) + f4.flow) / 6.0;
    return Stride(((v1 + 2.0 * (v2 + v3) + v4) / 6.0 + flow) * dt, v1, flow);
}

// Returns the fraction of `dt` for which the particle was alive.
fn simulate(node: Simulate, dt: f32) -> f32 {
    let start = position;
    step_time = dt / f32(node.substeps);
    var substep = 0u;
    loop {
        let start_velocity = velocity;
        let stride = integrate(step_time);
        set_moment(moment + step_time * step_rate);
        age += step_time;
        if node.colliders.index == 0u {
            position += stride.path;
        } else {
            let alive_fraction = follow_stride(stride, step_time, distance(velocity, start_velocity));
            if !alive {
                return (f32(substep) + alive_fraction) / f32(node.substeps);
            }
        }
        substep++;
        if substep >= node.substeps {
            break;
        }
    }
    drift = select(velocity, (position - start) / dt, STORES_DRIFT);
    return 1.0;
}
