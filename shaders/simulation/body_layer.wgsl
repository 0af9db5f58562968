// The solver of a layer of rigid bodies. The CPU has already moved them. Each takes its state from there, is
// updated as any particle is, and reports what the CPU needs for the next step.

struct BodyMotion {
    position: vec3f,
    velocity: vec3f,
    spin: vec3f,
}

// The state that the CPU computed, before any node changed it. Zero for a newborn.
var<private> solved_motion: BodyMotion;

fn get_body_report_offset() -> u32 {
    return effect.body_reports + BODY_REPORT_LENGTH * (layer.first_body + current_slot);
}

// Reports a slot that has no motion to report.
fn report_body_state(state: u32) {
    store_body_report_position(get_body_report_offset(), vec3f());
    store_body_report_state(get_body_report_offset(), state);
}

fn report_obstacle(index: u32, row: u32, obstacle: Obstacle) {
    store_obstacle_report(layer.obstacle_reports + OBSTACLE_REPORT_LENGTH * (row * OBSTACLE_COUNT + index), ObstacleReport(
        obstacle.place,
        obstacle.earlier_place,
        BodyShape(obstacle.form.measures, obstacle.form.kind),
        material.restitution,
        material.friction,
        material.life_lost,
        obstacle.skin,
        obstacle.form.mesh,
        u32(obstacle.inside),
        u32(material.kill),
        u32(material.stick),
    ));
}

fn begin_solver_step(was_alive: bool) {
    report_body_state(select(BODY_ABSENT, BODY_PAUSED, was_alive));
    for (var row = current_slot; row < layer.table.row_count; row += layer.capacity) {
        enter_instance(row);
        if instance_state != INACTIVE && instance_state != PAUSED {
            report_obstacles(row);
        }
    }
}

fn advance_particle(dt: f32) -> f32 {
    if is_newborn {
        rotation = angles_of(turn_after(turn_about(spin * dt), quaternion(rotation)));
        return fly(dt);
    }
    let body = layer.first_body + current_slot;
    let body_pose = get_body_pose(body, saturate(dt * step_rate + 1e-4));
    let state = load_body_state(get_body_offset(body));
    drift = (body_pose.origin - position) / dt;
    position = body_pose.origin;
    rotation = angles_of(turn_after(undone(pose.rotation), body_pose.rotation));
    velocity = state.velocity / time_scale;
    spin = degrees(unrotate(pose.rotation, state.angular_velocity)) / time_scale;
    solved_motion = BodyMotion(position, velocity, spin);

    impact = Event(state.impact_position, velocity, min(0.5, dt * step_rate), state.impact_normal, state.impact_speed / time_scale, vec3f(), 0.0);
    life_lost += state.impact_life_lost * select(lifetime, 0.0, lifetime >= ENDLESS);
    alive = state.impact_kills == 0u;
    return 1.0;
}

fn end_solver_step() {
    if !alive {
        report_body_state(BODY_ABSENT);
        return;
    }
    let body = describe_body();
    let dt = 1.0 / step_rate;
    blind_time = dt;
    let force = total_force();
    // This is not derived from a velocity difference, so that constant gravity gives the same value in every step.
    let acceleration = (force.acceleration - force.damping * velocity) * decay_terms(force.damping * dt).y;
    store_body_report(get_body_report_offset(), BodyReport(
        position - solved_motion.position + (force.flow - velocity * force.restraint) * dt,
        select(BODY_ALIVE, BODY_BORN, is_newborn),
        turn_after(pose.rotation, quaternion(rotation)),
        (velocity - solved_motion.velocity) * time_scale,
        key,
        radians(rotate(pose.rotation, spin - solved_motion.spin)) * time_scale,
        current_row,
        BodyShape(max(body.form.measures * pose.scale, vec3f(1e-3)), body.form.kind),
        acceleration * time_scale * time_scale,
        mass * pose.scale * pose.scale * pose.scale,
        PhysicsMaterial(body.restitution, body.friction, body.density, body.spin_damping * time_scale),
        get_host_row(),
        body.tag,
    ));
}
