// The solver of a fluid layer. Before each round, `prepare_fluid_round` sweeps the last round's result against
// the colliders, and writes each particle with its forces and its walls. The step applies the last round's result.

// The `FluidState.round_count` of a particle that has `KilledColumns`.
const KILLED = 0xffffffffu;
// A particle hits a wall when it comes within this many spacings, faster than this many m/s.
const IMPACT_DISTANCE = 0.75;
const MIN_IMPACT_SPEED = 0.3;
// The fraction of the way to its neighbours' velocity that a particle goes in a round, at least.
const MIN_VISCOSITY = 0.06;
// Per second.
const CHURN_DECAY_RATE = 1.3;
// In m/s.
const GAS_SPEED_OF_SOUND = 1.5;

// The solver's origin in the world, and its unit of length in metres.
struct SolverSpace {
    origin: vec3f,
    spacing: f32,
}

var<private> is_ballistic: bool;

fn get_fluid_offset(column: u32) -> u32 {
    return get_input_offset(layer.fluid.grid, column, layer.fluid.first_input + current_slot);
}

fn get_solver_space() -> SolverSpace {
    let scope_pose = load_scope_state_pose(get_row_offset() + layer.fluid.scope_offset);
    return SolverSpace(scope_pose.origin, max(layer.fluid.spacing * scope_pose.scale, 1e-6));
}

fn get_substep_duration() -> f32 {
    return 1.0 / (step_rate * f32(layer.fluid.round_count * layer.fluid.substep_count));
}

// Moves the particle to the result of the solver's last round. `round_count` rounds have run in this step.
fn apply_round_result(round_count: u32) {
    let grid = layer.fluid.grid;
    let space = get_solver_space();
    let index = load_fluid_state_sorted_index(get_fluid_offset(FLUID_COLUMNS_STATE));
    let state = load_solver_state(get_sorted_offset(grid, SOLVER_COLUMNS_STATE, index));
    let end = space.origin + load_grid_position_position(get_sorted_offset(grid, GRID_COLUMNS_POSITION, index)) * space.spacing;
    position = load_fluid_start_position(get_fluid_offset(FLUID_COLUMNS_START));
    velocity = load_grid_motion_velocity(get_sorted_offset(grid, GRID_COLUMNS_MOTION, index)) * (space.spacing / get_substep_duration());
    density = state.relative_density * load_fluid_material_rest_density(get_fluid_offset(FLUID_COLUMNS_MATERIAL)) * 1000.0;
    slack = state.slack;
    neighbours = f32(state.counts & NEIGHBOUR_COUNT_MASK);
    step_time = 1.0 / (step_rate * f32(layer.fluid.round_count));
    set_moment(f32(round_count) / f32(layer.fluid.round_count));
    age += moment / step_rate;
    _ = follow_stride(Stride(end - position, velocity, vec3f()), step_time, ENDLESS);
}

// Writes the particle's `FluidColumns` for the next round. `round_count` rounds have run in this step.
fn write_round_input(matter: Matter, round_count: u32) {
    let fluid = layer.fluid;
    let space = get_solver_space();
    let dt = get_substep_duration();
    let round_duration = dt * f32(fluid.substep_count);
    let speed_scale = dt / space.spacing;
    blind_time = round_duration;
    var force = total_force();
    force.acceleration.y += matter.buoyancy * pose.scale * saturate(density / matter.rest_density);
    let decay = decay_terms((force.damping + matter.damping) * dt);
    let solver_position = (position + (force.flow - velocity * force.restraint) * round_duration - space.origin) / space.spacing;

    let wall_radius = (fluid.kernel_radius - 0.25) * space.spacing + min(length(velocity) * round_duration, space.spacing);
    collect_walls(wall_radius);
    collect_body_walls(wall_radius);
    release_trapped_particle(space.spacing, matter.rest_density);
    velocity += random_direction(hash(clock * 64u + round_count)) * (get_unjamming_speed(space.spacing, matter.rest_density) * f32(fluid.pushes_bodies));
    let smoothing_area = 0.037 * fluid.spacing * fluid.spacing * fluid.kernel_radius * fluid.kernel_radius;
    let viscosity = min(MIN_VISCOSITY + matter.viscosity * round_duration / smoothing_area, 1.0);
    for (var index = 0u; index < wall_count; index++) {
        let wall = walls[index];
        let is_pushed = wall.body != NO_BODY && fluid.pushes_bodies != 0u;
        let drag = min(0.5 * viscosity / f32(fluid.substep_count) + 20.0 * min(wall.friction, 1e6) * dt, 0.5);
        let plane = WallPlane(wall.normal, dot(wall.normal, position - space.origin) / space.spacing - wall.distance / space.spacing);
        store_wall_plane(get_fluid_offset(get_wall_column(index, WALL_COLUMNS_PLANE)), plane);
        store_wall_motion(get_fluid_offset(get_wall_column(index, WALL_COLUMNS_MOTION)), WallMotion(wall.velocity * speed_scale, drag));
        let lever_arm = select(vec3f(), get_lever_arm(select(0u, wall.body, is_pushed)) / space.spacing, is_pushed);
        store_wall_link(get_fluid_offset(get_wall_column(index, WALL_COLUMNS_LINK)), WallLink(lever_arm, select(NO_BODY, wall.body, is_pushed)));
    }

    let gas_speed = GAS_SPEED_OF_SOUND * pose.scale * speed_scale;
    let stiffness = select(SPEED_OF_SOUND * SPEED_OF_SOUND / fluid.max_stiffness, gas_speed * gas_speed, matter.is_gas) * matter.stiffness;
    let signed_stiffness = min(stiffness, SPEED_OF_SOUND * SPEED_OF_SOUND) * select(1.0, -1.0, matter.is_gas);
    let tension = min(matter.tension * pose.scale * dt * speed_scale, 0.8 / f32(fluid.substep_count * fluid.substep_count));
    store_grid_position(get_fluid_offset(GRID_COLUMNS_POSITION), GridPosition(solver_position, current_row + 1u));
    store_grid_motion(get_fluid_offset(GRID_COLUMNS_MOTION), GridMotion(velocity * speed_scale, key));
    store_fluid_traits(get_fluid_offset(GRID_COLUMNS_TRAITS), FluidTraits(wall_count, space.spacing, fluid.first_input + current_slot, 1.0 / fluid.kernel_radius));
    store_fluid_force(get_fluid_offset(FLUID_COLUMNS_FORCE), FluidForce(force.acceleration * (decay.y * dt * speed_scale), decay.x));
    store_fluid_material(get_fluid_offset(FLUID_COLUMNS_MATERIAL), FluidMaterial(matter.rest_density / 1000.0, viscosity, tension, signed_stiffness));
    store_fluid_state(get_fluid_offset(FLUID_COLUMNS_STATE), FluidState(density / matter.rest_density, slack, 0u, round_count + 1u));
    store_fluid_start(get_fluid_offset(FLUID_COLUMNS_START), FluidStart(position, 0.0));
}

fn store_fatal_impact() {
    store_fluid_state_round_count(get_fluid_offset(KILLED_COLUMNS_STATE), KILLED);
    store_impact_point(get_fluid_offset(KILLED_COLUMNS_POINT), ImpactPoint(impact.position, impact.moment));
    store_impact_contact(get_fluid_offset(KILLED_COLUMNS_CONTACT), ImpactContact(impact.normal, impact.speed));
    store_impact_motion(get_fluid_offset(KILLED_COLUMNS_MOTION), ImpactMotion(impact.velocity));
}

fn load_fatal_impact() -> Event {
    let point = load_impact_point(get_fluid_offset(KILLED_COLUMNS_POINT));
    let contact = load_impact_contact(get_fluid_offset(KILLED_COLUMNS_CONTACT));
    let motion = load_impact_motion(get_fluid_offset(KILLED_COLUMNS_MOTION));
    return Event(point.position, motion.velocity, point.moment, contact.normal, contact.speed, vec3f(), 0.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn prepare_fluid_round(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    current_slot = get_thread_index(thread, groups);
    if current_slot >= layer.capacity {
        return;
    }
    store_grid_position(get_fluid_offset(GRID_COLUMNS_POSITION), GridPosition());
    let round_count = load_fluid_state_round_count(get_fluid_offset(FLUID_COLUMNS_STATE));
    if !load_stepping_particle(current_slot) || round_count == KILLED {
        return;
    }
    // A particle that dies of age within the step moves ballistically.
    if get_lifetime_in_steps() - age_in_steps < 1.0 {
        return;
    }
    if round_count != 0u {
        apply_round_result(round_count);
    }
    let matter = describe_fluid();
    if !alive {
        store_fatal_impact();
    } else if !matter.is_alone {
        write_round_input(matter, round_count);
    }
}

// Walls stop a fluid before it touches a collider, so impacts are detected against them.
fn detect_wall_impact(dt: f32) {
    let space = get_solver_space();
    for (var index = 0u; index < load_fluid_traits_wall_count(get_fluid_offset(GRID_COLUMNS_TRAITS)); index++) {
        let plane = load_wall_plane(get_fluid_offset(get_wall_column(index, WALL_COLUMNS_PLANE)));
        let wall_velocity =
            load_wall_motion_velocity(get_fluid_offset(get_wall_column(index, WALL_COLUMNS_MOTION))) * (space.spacing / get_substep_duration());
        let gap = dot(plane.normal, position - space.origin) - plane.offset * space.spacing;
        let previous_gap = gap - dot(plane.normal, drift - wall_velocity) * dt;
        let closing_speed = dot(wall_velocity - setting_out.velocity, plane.normal);
        if gap < IMPACT_DISTANCE * space.spacing && previous_gap >= IMPACT_DISTANCE * space.spacing
            && closing_speed > max(impact.speed, MIN_IMPACT_SPEED * pose.scale) {
            impact = Event(position - plane.normal * gap, velocity, 0.5, plane.normal, closing_speed, vec3f(), 0.0);
        }
    }
}

fn advance_particle(dt: f32) -> f32 {
    var round_count = 0u;
    if layer.fluid.round_count != 0u && !is_newborn {
        round_count = load_fluid_state_round_count(get_fluid_offset(FLUID_COLUMNS_STATE));
    }
    if round_count == 0u {
        let matter = describe_fluid();
        velocity = velocity * exp(-matter.damping * dt) + UP * (matter.buoyancy * pose.scale * dt);
        is_ballistic = true;
        return fly(dt);
    }
    if round_count == KILLED {
        impact = load_fatal_impact();
        position = impact.position;
        velocity = impact.velocity;
        alive = false;
    } else {
        apply_round_result(round_count);
        let solver_churn = load_fluid_start_churn(get_fluid_offset(FLUID_COLUMNS_START));
        churn = max(churn * exp(-CHURN_DECAY_RATE * dt), solver_churn * get_solver_space().spacing / (get_substep_duration() * pose.scale));
    }
    drift = (position - setting_out.position) / dt;
    if !alive {
        return saturate(impact.moment);
    }
    detect_wall_impact(dt);
    return 1.0;
}

// A newborn has the values of the fluid's interior until the solver has measured it.
fn initialize_fluid_attributes() {
    density = describe_fluid().rest_density;
    neighbours = 26.0;
}

fn end_solver_step() {
    if layer.fluid.round_count != 0u {
        store_fluid_state(get_fluid_offset(FLUID_COLUMNS_STATE), FluidState());
    }
}
