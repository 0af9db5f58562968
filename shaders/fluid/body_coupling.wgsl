// Sums the fluid's impulses on each rigid body, and moves the body in response after each sub-step. The sums
// are in fixed point, so thread order does not change them.

const IMPULSE_SCALE = 16384.0;
const CONTACT_MASS_SCALE = 256.0;

fn get_response_offset(body: u32) -> u32 {
    return fluid_group.fluid_responses + FLUID_RESPONSE_LENGTH * body;
}

fn get_impulse_offset(body: u32) -> u32 {
    return fluid_group.body_impulses + BODY_IMPULSE_LENGTH * body;
}

fn add_impulse(offset: u32, impulse: vec3f) {
    let fixed_point = bitcast<vec3u>(vec3i(round(clamp(impulse, vec3f(-1e3), vec3f(1e3)) * IMPULSE_SCALE)));
    atomicAdd(&scratch[offset], fixed_point.x);
    atomicAdd(&scratch[offset + 1u], fixed_point.y);
    atomicAdd(&scratch[offset + 2u], fixed_point.z);
}

fn add_body_impulse(link: WallLink, impulse: vec3f, contact_mass: f32, spacing: f32) {
    let offset = get_impulse_offset(link.body);
    add_impulse(offset + BODY_IMPULSE_LINEAR, impulse);
    add_impulse(offset + BODY_IMPULSE_ANGULAR, cross(link.lever_arm, impulse));
    atomicAdd(&scratch[offset + BODY_IMPULSE_CONTACT_MASS], u32(contact_mass * CONTACT_MASS_SCALE) + 1u);
    atomicStore(&scratch[offset + BODY_IMPULSE_SPACING], bitcast<u32>(spacing));
}

// Returns the sum at `offset`, and clears it.
fn take_impulse(offset: u32) -> vec3f {
    let fixed_point = vec3u(atomicExchange(&scratch[offset], 0u), atomicExchange(&scratch[offset + 1u], 0u), atomicExchange(&scratch[offset + 2u], 0u));
    return vec3f(bitcast<vec3i>(fixed_point)) / IMPULSE_SCALE;
}

// A body's inertia is at least the mass of the fluid that touches it, or the coupling would be unstable. That
// slows a very light body, but does not change where it floats.
@compute @workgroup_size(WORKGROUP_SIZE)
fn apply_body_impulses(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let body = get_thread_index(thread, groups);
    if body >= fluid_group.body_count {
        return;
    }
    let state = load_body_state(fluid_group.body_states + BODY_STATE_LENGTH * body);
    let offset = get_impulse_offset(body);
    let contact_mass = f32(atomicExchange(&scratch[offset + BODY_IMPULSE_CONTACT_MASS], 0u)) / CONTACT_MASS_SCALE;
    let dt = fluid_group.substep_duration;
    var acceleration = vec3f();
    var angular_acceleration = vec3f();
    if contact_mass > 0.0 {
        let spacing = bitcast<f32>(atomicLoad(&scratch[offset + BODY_IMPULSE_SPACING]));
        let body_mass = state.mass / (1000.0 * spacing * spacing * spacing);
        let inertia = max(body_mass, contact_mass);
        acceleration = take_impulse(offset + BODY_IMPULSE_LINEAR) * (spacing / (inertia * dt * dt)) - state.acceleration * (1.0 - body_mass / inertia);
        let angular_inertia = max(
            body_mass * state.squared_gyration_radius / (spacing * spacing),
            2.0 * contact_mass * (state.squared_gyration_radius / (spacing * spacing) + 1.0),
        );
        angular_acceleration = take_impulse(offset + BODY_IMPULSE_ANGULAR) / (angular_inertia * dt * dt);
    }
    var response = load_fluid_response(get_response_offset(body));
    response.acceleration += acceleration * fluid_group.substep_fraction;
    response.angular_acceleration += angular_acceleration * fluid_group.substep_fraction;
    response.velocity += (acceleration - state.fluid_acceleration) * dt;
    response.displacement += response.velocity * dt;
    response.angular_velocity += (angular_acceleration - state.fluid_angular_acceleration) * dt;
    response.rotation += response.angular_velocity * dt;
    store_fluid_response(get_response_offset(body), response);
}
