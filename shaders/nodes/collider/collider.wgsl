//! Collider
//!
//! Makes a shape solid, still or moving. Particles bounce off it, slide along it, stick or die, at
//! any speed.
//!
//! @shows restitution friction
//! @fresh restitution Float(0.4)
//! @fresh friction Float(0.2)
//! @role collider
//! @search collision bounce floor wall obstacle container

struct Collider {
    /// What to collide with.
    shape: Shape,
    /// How far from the surface particles stop. At 0 they collide as points.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    radius: f32,
    /// Keeps particles inside the shape instead of outside.
    /// @default Bool(false)
    inside: bool,
}

// Returns the signed distance from `point` to the surface, minus the particle radius. It is positive on the
// side where particles are allowed.
fn collider_measure_clearance(node: Collider, space: Pose, point: vec3f) -> Surface {
    let surface = surface_at(node.shape, space, point);
    let orientation = select(1.0, -1.0, node.inside);
    return Surface(orientation * surface.distance - node.radius * pose.scale, orientation * surface.normal, surface.trust);
}

// Finds the first contact along `path` by Newton's method. Each iteration is clamped to `Surface.trust`, so
// it cannot overshoot the surface. Inside a convex shape, the search starts at the end of `path`.
fn collider_sweep(node: Collider, space: Pose, start: vec3f, path: vec3f) -> Contact {
    let path_length = max(length(path), 1e-12);
    var contact = Contact(MISS, Surface(), vec3f(), material);
    var fraction = 0.0;
    for (var iteration = 0; iteration < 48; iteration++) {
        let previous_surface = contact.surface;
        contact.surface = collider_measure_clearance(node, space, start + path * fraction);
        let clearance = contact.surface.distance;
        let approach = -dot(path, contact.surface.normal);
        let is_approaching = approach > 1e-4 * path_length;
        let search_from_end = node.inside && contact.surface.trust >= ENDLESS;
        var next_fraction = fraction + (clearance - SKIN) / select(1e-20, approach, is_approaching);

        if search_from_end && iteration > 0 {
            if iteration == 1 && clearance >= 0.0 {
                return contact;
            }
            // A particle that slides along a concave wall completes its path and is projected back onto the
            // wall.
            if (iteration == 1 && previous_surface.distance <= 2.0 * SKIN) || clearance >= 0.0 || !is_approaching {
                break;
            }
        } else {
            // In its first step, a particle spawned on a sticky surface can leave it.
            let is_stuck = material.stick && age > step_time * 1.001 && iteration == 0 && clearance <= 10.0 * SKIN;
            if clearance < -SKIN || (clearance <= 2.0 * SKIN && is_approaching) || is_stuck {
                break;
            }
            next_fraction = min(select(MISS, next_fraction, is_approaching), fraction + min(contact.surface.trust, 2.0 * path_length) / path_length);
            if select(next_fraction > 1.0, clearance > path_length + 2.0 * SKIN, search_from_end) {
                return contact;
            }
            next_fraction = select(next_fraction, 1.0, search_from_end);
        }
        if iteration == 47 {
            // Iteration limit reached: stop the particle at this fraction until the next step.
            contact.surface.distance = min(clearance, SKIN);
            break;
        }
        fraction = max(next_fraction, 0.0);
    }
    contact.fraction = fraction;
    return contact;
}

// Returns the displacement of the shape at `start`, from `start_moment` to the current moment.
fn collider_compute_displacement(node: Collider, space: Pose, start: vec3f, start_moment: f32) -> vec3f {
    let previous_space = earlier_space_of(node.shape, start_moment);
    var displacement = vec3f();
    if !same_pose(space, previous_space) {
        displacement = point_from(space, point_into(previous_space, start)) - start;
    }
    if node.shape.changes {
        let saved_moment = moment;
        set_moment(start_moment);
        let previous_surface = surface_at(node.shape, previous_space, start);
        set_moment(saved_moment);
        let current_surface = surface_at(node.shape, space, start + displacement);
        displacement += current_surface.normal * (previous_surface.distance - current_surface.distance);
    }
    return displacement;
}

// Sweeps in the shape's frame of reference, so that a moving shape does not tunnel through particles.
fn collider(node: Collider, start: vec3f, path: vec3f, start_moment: f32) -> Contact {
    if node.shape.index == NO_SHAPE {
        return no_contact();
    }
    let space = space_of(node.shape);
    let displacement = collider_compute_displacement(node, space, start, start_moment);
    heading = direction_or(unrotate(space.rotation, path - displacement), vec3f());
    var contact = collider_sweep(node, space, start + displacement, path - displacement);
    heading = vec3f();
    contact.velocity = displacement * step_rate / max(moment - start_moment, 1e-6);
    return contact;
}

// A distance query returns only the nearest wall. In a concave region, moving the probe away from that wall
// finds the next one.
fn collider_walls(node: Collider, max_distance: f32) {
    if node.shape.index == NO_SHAPE || material.kill {
        return;
    }
    let space = space_of(node.shape);
    var probe = position;
    var previous_clearance = Surface();
    for (var iteration = 0; iteration < 4; iteration++) {
        let clearance = collider_measure_clearance(node, space, probe);
        if clearance.distance >= 0.99 * max_distance {
            return;
        }
        let wall_velocity = collider_compute_displacement(node, space, position, moment - 0.25) * (4.0 * step_rate);
        let friction = select(material.friction, ENDLESS, material.stick);
        offer_wall(Wall(clearance.distance - dot(probe - position, clearance.normal), clearance.normal, wall_velocity, friction, NO_BODY));
        if !node.inside && clearance.trust >= ENDLESS {
            return;
        }
        // Between two opposing walls, move the probe to the midpoint.
        probe += clearance.normal * (max_distance - clearance.distance) * select(1.0, 0.5, dot(clearance.normal, previous_clearance.normal) < -0.7);
        previous_clearance = clearance;
    }
}

fn collider_obstacle(node: Collider, index: u32) -> Obstacle {
    let poses = array(earlier_space_of(node.shape, moment - 1.0), space_of(node.shape));
    return Obstacle(wired_form(node.shape), poses[1], poses[0], node.radius * pose.scale, node.inside);
}
