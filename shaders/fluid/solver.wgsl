// Weakly compressible SPH, with lengths in spacings and times in sub-steps. A round lists the neighbours
// (`find_neighbours`), computes the non-pressure accelerations (`compute_density`), and then takes sub-steps of
// pressure alone (`compute_pressure`, `integrate_fluid` and `apply_body_impulses`).

// Pressure also resists the rate of compression, which damps sound waves but not vortices.
const SOUND_DAMPING = 0.7;
// A larger rise in density between rounds has an external cause, such as births, and becomes slack.
const MAX_DENSITY_JUMP = 0.02;
// Per second.
const SLACK_DECAY_RATE = 3.0;
// The minimum distance from a particle to a wall.
const WALL_CLEARANCE = 0.4;
// The speed at which a particle is moved out of a solid.
const DEPENETRATION_SPEED = 0.1;
// A quantized mass is the rest density in t/m³ times this.
const MASS_SCALE = 125.0;
const MASS_MASK = 0xfffu;

fn sum_wall_densities(input: u32, wall_count: u32, point: vec3f) -> f32 {
    var sum = 0.0;
    for (var wall = 0u; wall < wall_count; wall++) {
        let plane = load_wall_plane(get_solver_input_offset(get_wall_column(wall, WALL_COLUMNS_PLANE), input));
        sum += get_wall_density(dot(plane.normal, point) - plane.offset).value;
    }
    return sum;
}

// `previous` is the particle's state one sub-step earlier.
fn update_pressure(index: u32, point: vec3f, density: f32, previous: SolverState) {
    let slack = clamp(previous.slack - (0.5 + previous.slack) * SLACK_DECAY_RATE * fluid_group.substep_duration, 0.0, max(density - 1.0, 0.0));
    let compression = density - select(1.0 + slack, fluid_group.kernel_scale, previous.stiffness < 0.0);
    let damped = select(0.0, clamp(compression + SOUND_DAMPING * (density - previous.relative_density), 0.0, 0.5 * density), compression > 0.0);
    let pressure = abs(previous.stiffness) * damped / (density * density);
    let pressure_and_mass = (bitcast<u32>(pressure) & ~MASS_MASK) | (previous.counts >> MASS_SHIFT);
    store_fluid_pressure(get_solver_offset(SOLVER_COLUMNS_PRESSURE, index), FluidPressure(point, pressure_and_mass));
    store_solver_state(get_solver_offset(SOLVER_COLUMNS_STATE, index), SolverState(density, slack, previous.stiffness, previous.counts));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn compute_density(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = get_thread_index(thread, groups);
    if index >= count_sorted_particles() {
        return;
    }
    let point = load_solver_position(index);
    let motion = load_grid_motion(get_solver_offset(GRID_COLUMNS_MOTION, index));
    let traits = load_fluid_traits(get_solver_offset(GRID_COLUMNS_TRAITS, index));
    let neighbour_count = load_solver_state_counts(get_solver_offset(SOLVER_COLUMNS_STATE, index));
    var weight_sum = 1.0;
    var compression_rate = 0.0;
    var churn = 0.0;
    var drag = vec3f();
    var cohesion = vec3f();
    var repulsion = vec3f();
    for (var entry = 0u; entry < neighbour_count; entry++) {
        let other = neighbour_lists[get_list_offset(index, entry / 4u)][entry % 4u];
        let offset = load_solver_position(other) - point;
        let other_motion = load_grid_motion(get_solver_offset(GRID_COLUMNS_MOTION, other));
        let t = get_proximity(offset);
        let separation = length(offset);
        var direction = offset / max(separation, 1e-4);
        if separation < 1e-4 {
            direction = (unpack4x8unorm(other_motion.key) - unpack4x8unorm(motion.key)).xyz;
        }
        weight_sum += get_kernel_weight(t);
        let relative_velocity = other_motion.velocity - motion.velocity;
        drag += relative_velocity * get_kernel_weight(t);
        churn += length(relative_velocity) * get_kernel_weight(t);
        compression_rate -= dot(relative_velocity, offset) * get_kernel_slope(t);
        // Cohesion uses the offset later in the round. With the current one, its lag would make a drop oscillate.
        let predicted_offset = offset + relative_velocity * (0.75 * f32(fluid_group.substep_count));
        cohesion += predicted_offset * (0.25 * get_proximity(predicted_offset) * get_proximity(predicted_offset));
        // The kernel's gradient is 0 at its centre, so pressure cannot separate coincident particles.
        repulsion -= direction * max(0.5 - separation, 0.0);
    }
    let material = load_fluid_material(get_solver_input_offset(FLUID_COLUMNS_MATERIAL, traits.input));
    let state = load_fluid_state(get_solver_input_offset(FLUID_COLUMNS_STATE, traits.input));
    store_fluid_state_sorted_index(get_solver_input_offset(FLUID_COLUMNS_STATE, traits.input), index);
    store_fluid_start_churn(get_solver_input_offset(FLUID_COLUMNS_START, traits.input), churn / max(weight_sum - 1.0, 0.3));
    let crowding = max(weight_sum * fluid_group.kernel_scale, 1.0);
    let non_pressure_acceleration = drag * (material.viscosity * fluid_group.kernel_scale / f32(fluid_group.substep_count))
        + cohesion * material.tension + repulsion * (0.005 * abs(material.stiffness));
    let force = load_fluid_force(get_solver_input_offset(FLUID_COLUMNS_FORCE, traits.input));
    store_fluid_force(get_solver_offset(SOLVER_COLUMNS_FORCE, index), FluidForce(force.acceleration + non_pressure_acceleration / crowding, force.velocity_decay));

    let density = weight_sum * fluid_group.kernel_scale + sum_wall_densities(traits.input, traits.wall_count, point);
    // The density one sub-step earlier, assuming the same neighbours.
    var previous_density = density - compression_rate * get_gradient_scale();
    for (var wall = 0u; wall < traits.wall_count; wall++) {
        let plane = load_wall_plane(get_solver_input_offset(get_wall_column(wall, WALL_COLUMNS_PLANE), traits.input));
        let wall_velocity = load_wall_motion_velocity(get_solver_input_offset(get_wall_column(wall, WALL_COLUMNS_MOTION), traits.input));
        let separation_speed = dot(motion.velocity - wall_velocity, plane.normal);
        previous_density += get_wall_density(dot(plane.normal, point) - plane.offset).slope * separation_speed;
    }
    let slack = state.slack + max(previous_density - select(1.0, state.relative_density + MAX_DENSITY_JUMP, state.relative_density > 1.001), 0.0);
    let quantized_mass = u32(clamp(round(material.rest_density * MASS_SCALE), 1.0, f32(MASS_MASK)));
    let counts = neighbour_count | (traits.wall_count << WALL_COUNT_SHIFT) | (quantized_mass << MASS_SHIFT);
    update_pressure(index, point, density, SolverState(previous_density, slack, material.stiffness, counts));
}

fn get_neighbour_weight(other: u32, point: vec3f) -> f32 {
    return get_kernel_weight(get_proximity(load_solver_position(other) - point));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn compute_pressure(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = get_thread_index(thread, groups);
    if index >= count_sorted_particles() {
        return;
    }
    let point = load_solver_position(index);
    let state = load_solver_state(get_solver_offset(SOLVER_COLUMNS_STATE, index));
    var weight_sum = 1.0;
    for (var batch = 0u; 4u * batch < (state.counts & NEIGHBOUR_COUNT_MASK); batch++) {
        let others = neighbour_lists[get_list_offset(index, batch)];
        weight_sum += get_neighbour_weight(others.x, point) + get_neighbour_weight(others.y, point)
            + get_neighbour_weight(others.z, point) + get_neighbour_weight(others.w, point);
    }
    var density = weight_sum * fluid_group.kernel_scale;
    let wall_count = (state.counts >> WALL_COUNT_SHIFT) & WALL_COUNT_MASK;
    if wall_count != 0u {
        density += sum_wall_densities(load_fluid_traits_input(get_solver_offset(GRID_COLUMNS_TRAITS, index)), wall_count, point);
    }
    update_pressure(index, point, density, state);
}

fn unpack_pressure(particle: FluidPressure) -> f32 {
    return bitcast<f32>(particle.pressure_and_mass & ~MASS_MASK);
}

// The lighter of two particles accelerates more, which conserves momentum and lets the heavier one sink.
fn get_pressure_acceleration(other_index: u32, particle: FluidPressure, mass: f32) -> vec3f {
    let other = load_fluid_pressure(get_solver_offset(SOLVER_COLUMNS_PRESSURE, other_index));
    let offset = particle.position - other.position;
    let t = get_proximity(offset);
    let other_mass = f32(other.pressure_and_mass & MASS_MASK);
    return offset * (get_kernel_slope(t) * (unpack_pressure(particle) + unpack_pressure(other)) * other_mass / (mass + other_mass));
}

// Applies one sub-step of `wall` to `velocity`, and moves the wall. Returns the particle's depenetration.
fn collide_with_wall(traits: FluidTraits, wall: u32, particle: FluidPressure, mass: f32, velocity: ptr<function, vec3f>) -> vec3f {
    let plane_offset = get_solver_input_offset(get_wall_column(wall, WALL_COLUMNS_PLANE), traits.input);
    let plane = load_wall_plane(plane_offset);
    var motion = load_wall_motion(plane_offset + WALL_COLUMNS_MOTION * fluid_group.grid.capacity);
    let link = load_wall_link(plane_offset + WALL_COLUMNS_LINK * fluid_group.grid.capacity);
    if link.body != NO_BODY {
        let response = get_response_offset(link.body);
        let body_velocity = load_fluid_response_velocity(response) / traits.spacing + cross(load_fluid_response_angular_velocity(response), link.lever_arm);
        motion.velocity += body_velocity * fluid_group.substep_duration;
    }
    store_wall_plane_offset(plane_offset, plane.offset + dot(motion.velocity, plane.normal));

    let gap = dot(plane.normal, particle.position) - plane.offset;
    let t = get_wall_proximity(gap);
    let relative_velocity = *velocity - motion.velocity;
    let separation_speed = dot(relative_velocity, plane.normal);
    let pressure_acceleration = unpack_pressure(particle) * get_wall_density(gap).slope;
    let velocity_change = plane.normal * max(pressure_acceleration, -max(gap - WALL_CLEARANCE, 0.0) - separation_speed)
        - (relative_velocity - plane.normal * separation_speed) * (motion.drag * min(t * t, 1.0));
    *velocity += velocity_change;
    if link.body != NO_BODY && any(velocity_change != vec3f()) {
        add_body_impulse(link, -velocity_change * mass, mass * max(t * t, 0.25), traits.spacing);
    }
    return plane.normal * clamp(WALL_CLEARANCE - gap, 0.0, DEPENETRATION_SPEED);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn integrate_fluid(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = get_thread_index(thread, groups);
    if index >= count_sorted_particles() {
        return;
    }
    let counts = load_solver_state_counts(get_solver_offset(SOLVER_COLUMNS_STATE, index));
    let particle = load_fluid_pressure(get_solver_offset(SOLVER_COLUMNS_PRESSURE, index));
    let mass = f32(counts >> MASS_SHIFT);
    var sum = vec3f();
    for (var batch = 0u; 4u * batch < (counts & NEIGHBOUR_COUNT_MASK); batch++) {
        let others = neighbour_lists[get_list_offset(index, batch)];
        sum += get_pressure_acceleration(others.x, particle, mass) + get_pressure_acceleration(others.y, particle, mass)
            + get_pressure_acceleration(others.z, particle, mass) + get_pressure_acceleration(others.w, particle, mass);
    }
    let force = load_fluid_force(get_solver_offset(SOLVER_COLUMNS_FORCE, index));
    var velocity = load_grid_motion_velocity(get_solver_offset(GRID_COLUMNS_MOTION, index)) * force.velocity_decay
        + force.acceleration + sum * (2.0 * get_gradient_scale());
    var point = particle.position;
    for (var wall = 0u; wall < ((counts >> WALL_COUNT_SHIFT) & WALL_COUNT_MASK); wall++) {
        point += collide_with_wall(load_fluid_traits(get_solver_offset(GRID_COLUMNS_TRAITS, index)), wall, particle, mass / MASS_SCALE, &velocity);
    }
    store_grid_motion(get_solver_offset(GRID_COLUMNS_MOTION, index), GridMotion(velocity, 0u));
    store_grid_position(get_solver_offset(GRID_COLUMNS_POSITION, index), GridPosition(point + velocity, 0u));
}
