// Integrates a particle under its forces and against its colliders. Every solver uses these functions.

// Returns e^-x, (1 - e^-x) / x and the next two functions of that series, which integrate damping exactly. For a
// small `x` it uses a Taylor series, because the divisions would lose precision.
fn decay_terms(x: f32) -> vec4f {
    if x < 0.5 {
        let third = (1.0 - x / 4.0 * (1.0 - x / 5.0 * (1.0 - x / 6.0 * (1.0 - x / 7.0 * (1.0 - x / 8.0 * (1.0 - x / 9.0)))))) / 6.0;
        let second = 0.5 - x * third;
        let first = 1.0 - x * second;
        return vec4f(1.0 - x * first, first, second, third);
    }
    let first = (1.0 - exp(-x)) / x;
    let second = (1.0 - first) / x;
    return vec4f(exp(-x), first, second, (0.5 - second) / x);
}

// Returns `start_velocity` after `force` has acted for `dt` seconds.
fn kicked(start_velocity: vec3f, force: Force, dt: f32) -> vec3f {
    let decay = decay_terms(force.damping * dt);
    return start_velocity * decay.x + force.acceleration * (dt * decay.y);
}

// One step of semi-implicit Euler integration.
fn kick_and_drift(dt: f32) -> Stride {
    blind_time = dt;
    let force = total_force();
    velocity = kicked(velocity, force, dt);
    let flow = force.flow - velocity * force.restraint;
    return Stride((velocity + flow) * dt, velocity, flow);
}

fn bounce_off(contact: Contact, is_impact: bool) {
    let normal = contact.surface.normal;
    let relative = velocity - contact.velocity;
    let closing_speed = max(-dot(relative, normal), 0.0);
    let rebound = select(0.0, closing_speed * contact.material.restitution, is_impact);
    let tangential = relative + normal * closing_speed;
    let friction_impulse = contact.material.friction * (closing_speed + rebound);
    var outgoing = tangential * max(1.0 - friction_impulse / max(length(tangential), 1e-9), 0.0) + normal * rebound;
    if is_impact {
        life_lost += contact.material.life_lost * select(lifetime, 0.0, lifetime >= ENDLESS);
        if contact.material.roughness > 0.0 {
            let random_outgoing = direction_or(normal + random_direction(hash(clock)), normal);
            let scattered = mix(direction_or(outgoing, normal), random_outgoing, contact.material.roughness);
            outgoing = direction_or(scattered, normal) * length(outgoing);
        }
    }
    velocity = contact.velocity + select(outgoing, vec3f(), contact.material.stick);
}

// Sweeps `stride` against the colliders, and returns the fraction of it that the particle survived. `resting_speed`
// is the speed that forces alone add during it. A slower contact does not bounce, so particles come to rest.
fn follow_stride(stride: Stride, dt: f32, resting_speed: f32) -> f32 {
    var path = stride.path;
    var flow = stride.flow;
    // The part of the forces' velocity change that has not been applied yet.
    var pending_velocity = velocity - stride.setting_out;
    var remaining = 1.0;
    velocity = stride.setting_out;
    for (var bounce = 0; bounce < 4; bounce++) {
        let contact = first_contact(position, path, moment - remaining * dt * step_rate);
        if contact.fraction > 1.0 {
            position += path;
            velocity += pending_velocity;
            break;
        }
        let normal = contact.surface.normal;
        position += path * contact.fraction + normal * max(SKIN - contact.surface.distance, 0.0);
        velocity += pending_velocity * contact.fraction;
        pending_velocity *= 1.0 - contact.fraction;
        remaining *= 1.0 - contact.fraction;
        let closing_speed = dot(contact.velocity - velocity, normal);
        let contact_moment = moment - remaining * dt * step_rate;
        if contact.material.kill {
            impact = Event(position, velocity, contact_moment, normal, max(closing_speed, 1e-9), vec3f(), 0.0);
            alive = false;
            return 1.0 - remaining;
        }
        let is_impact = closing_speed > 2.0 * resting_speed;
        if !is_impact {
            velocity += pending_velocity;
            pending_velocity = vec3f();
        }
        bounce_off(contact, is_impact);
        if is_impact && closing_speed > max(impact.speed, 1e-3) {
            impact = Event(position, velocity, contact_moment, normal, closing_speed, vec3f(), 0.0);
        }
        if contact.material.stick {
            position += velocity * (dt * remaining);
            break;
        }
        flow -= normal * min(dot(flow, normal), 0.0);
        path = (velocity + 0.5 * pending_velocity + flow) * (dt * remaining);
    }
    return 1.0;
}

// Advances a particle that interacts with no others by `dt` seconds. Returns the fraction of `dt` that it survived.
fn fly(dt: f32) -> f32 {
    let start = Waypoint(position, velocity, moment);
    let stride = kick_and_drift(dt);
    step_time = dt;
    set_moment(moment + dt * step_rate);
    age += dt;
    let survived = follow_stride(stride, dt, distance(velocity, start.velocity));
    drift = (position - start.position) / dt;
    return survived;
}
