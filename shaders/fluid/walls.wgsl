// Collects the walls near a fluid particle, from colliders and from rigid bodies.

var<private> walls: array<Wall, MAX_WALLS>;
var<private> wall_count: u32;

// Keeps the nearest walls. Of two that face the same way, it keeps only the nearer.
fn offer_wall(wall: Wall) {
    var farthest = 0u;
    for (var index = 0u; index < wall_count; index++) {
        if dot(walls[index].normal, wall.normal) > 0.8 {
            if wall.distance < walls[index].distance {
                walls[index] = wall;
            }
            return;
        }
        farthest = select(farthest, index, walls[index].distance > walls[farthest].distance);
    }
    if wall_count < MAX_WALLS {
        walls[wall_count] = wall;
        wall_count++;
    } else if wall.distance < walls[farthest].distance {
        walls[farthest] = wall;
    }
}

// Returns the vector from the centre of mass of `body` to the particle, at the current moment.
fn get_lever_arm(body: u32) -> vec3f {
    let displacement = get_body_pose(body, moment).origin - load_body_state_position(get_body_offset(body));
    return position - load_body_state_center_of_mass(get_body_offset(body)) - displacement;
}

fn collect_body_walls(radius: f32) {
    begin_body_query(position - radius, position + radius);
    for (var body = find_next_body(); body != NO_BODY; body = find_next_body()) {
        let space = get_body_pose(body, moment);
        let response = effect.fluid_responses + FLUID_RESPONSE_LENGTH * body;
        let displacement = load_fluid_response_displacement(response) + cross(load_fluid_response_rotation(response), get_lever_arm(body));
        let point = point_into(space, position - displacement * f32(layer.fluid.pushes_bodies));
        let surface = get_body_surface(body, point);
        if surface.distance < radius {
            let wall_velocity = (point_from(get_body_pose(body, 1.0), point) - point_from(get_body_pose(body, 0.0), point)) * step_rate;
            let friction = load_body_state_friction(get_body_offset(body));
            offer_wall(Wall(surface.distance, rotate(space.rotation, surface.normal), wall_velocity, friction, body));
        }
    }
}

// The last layer of particles under a sinking body would support it. This replaces the body's wall by a static
// one, one spacing above the floor, so that the body passes through that layer.
fn release_trapped_particle(spacing: f32, rest_density: f32) {
    for (var index = 0u; index < wall_count; index++) {
        let ceiling = walls[index];
        if ceiling.body == NO_BODY || ceiling.normal.y > -0.5 || load_body_state_density(get_body_offset(ceiling.body)) <= rest_density {
            continue;
        }
        for (var other = 0u; other < wall_count; other++) {
            if dot(walls[other].normal, ceiling.normal) < -0.8 && walls[other].distance + ceiling.distance < 1.3 * spacing {
                walls[index] = Wall(max(ceiling.distance, spacing - walls[other].distance), ceiling.normal, vec3f(), 0.0, NO_BODY);
            }
        }
    }
}

// Particles under pressure jam slightly, unlike a real liquid. Returns the speed of the random perturbation that
// frees them where they support a body that should sink, or hold down one that should rise.
fn get_unjamming_speed(spacing: f32, rest_density: f32) -> f32 {
    var speed = 0.0;
    for (var index = 0u; index < wall_count; index++) {
        if walls[index].body == NO_BODY {
            continue;
        }
        let offset = get_body_offset(walls[index].body);
        let gravity = load_body_state_acceleration(offset);
        let body_density = load_body_state_density(offset);
        let down = direction_or(gravity, -UP);
        let excess_buoyancy =
            -dot(load_body_state_fluid_acceleration(offset), down) / max(length(gravity), 1e-6) - rest_density / max(body_density, 1e-6);
        var is_held_down = dot(walls[index].normal, down) < -0.5 && density > rest_density;
        for (var other = 0u; other < wall_count; other++) {
            is_held_down |= walls[other].body == NO_BODY && dot(walls[other].normal, down) < -0.5;
        }
        let buoyancy_error = select(-excess_buoyancy * f32(is_held_down), excess_buoyancy, body_density > rest_density);
        speed = max(speed, 0.45 * sqrt(length(gravity) * spacing) * saturate(25.0 * buoyancy_error));
    }
    return speed / time_scale;
}
