// Queries a wired shape. A shape is defined about its own origin, and these functions apply its placement.

// Returns the pose of `shape` in the instance's space.
fn placement_of(shape: Shape) -> Pose {
    let ports = wired_placement(shape);
    return Pose(ports.center, 1.0, ports.rotation);
}

// Returns the pose of `shape` in the layer's space, at the current moment.
fn space_of(shape: Shape) -> Pose {
    return within_pose(blend_poses(pose, previous_pose, way_to_go()), placement_of(shape));
}

fn earlier_space_of(shape: Shape, earlier_moment: f32) -> Pose {
    let current_moment = moment;
    set_moment(earlier_moment);
    let space = space_of(shape);
    set_moment(current_moment);
    return space;
}

// Returns the surface of `shape`, with the pose `space`, nearest to `point`. All are in the layer's space.
fn surface_at(shape: Shape, space: Pose, point: vec3f) -> Surface {
    let surface = wired_surface(shape, point_into(space, point));
    let trust = select(surface.trust * space.scale, ENDLESS, surface.trust >= ENDLESS);
    return Surface(surface.distance * space.scale, rotate(space.rotation, surface.normal), trust);
}

fn surface_of(shape: Shape, point: vec3f) -> Surface {
    return surface_at(shape, space_of(shape), point);
}

// Attenuates `force` by the particle's distance from its region.
fn confine(force: Force, ports: ForcePorts) -> Force {
    let signed_distance = surface_of(ports.region, position).distance * select(1.0, -1.0, ports.outside);
    let weight = 1.0 - smoothstep(0.0, max(ports.falloff * pose.scale, 1e-9), signed_distance);
    return Force(force.acceleration * weight, force.damping * weight, force.flow * weight, force.restraint * weight);
}

// Returns the fraction of the way from `start` to `end` at which it enters `shape`, or with a `side` of -1 leaves
// it. Returns `MISS` if it does not.
fn shape_crossing(shape: Shape, start: vec3f, end: vec3f, side: f32) -> f32 {
    let path_length = max(distance(start, end), 1e-9);
    var fraction = 0.0;
    for (var iteration = 0; iteration < 24 && fraction < 1.0; iteration++) {
        let signed_distance = side * surface_of(shape, mix(start, end, fraction)).distance;
        if signed_distance <= 0.0 {
            return fraction;
        }
        fraction += (signed_distance + SKIN) / path_length;
    }
    return select(MISS, 1.0, side * surface_of(shape, end).distance <= 0.0);
}

// Returns true if the particle was inside `shape` at the start of its step. `memory` keeps that between steps.
fn shape_held_it(shape: Shape, memory: ptr<function, f32>) -> bool {
    var inside = *memory != 0.0;
    if is_newborn {
        inside = surface_of(shape, setting_out.position).distance <= 0.0;
    }
    *memory = f32(surface_of(shape, position).distance <= 0.0);
    return inside;
}

fn shape_event(shape: Shape, fraction: f32) {
    place_event(fraction);
    event.normal = surface_of(shape, event.position).normal;
}
