//! Game Colliders
//!
//! Makes solid the spheres, boxes, capsules and planes that the game gives. In the editor that is the ground.
//!
//! @shows restitution friction
//! @fresh restitution Float(0.4)
//! @role collider
//! @obstacles 32
//! @search collision host world level player scene

struct GameColliders {
    /// How far from the surface particles stop. At 0 they collide as points.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 1
    /// @limits 0
    radius: f32,
}

// Returns the pose of host collider `index` in layer space, at `step_fraction` of the step.
fn game_colliders_get_pose(index: u32, step_fraction: f32) -> Pose {
    let host_collider = game.solids[index];
    return pose_into(layer_space, Pose(host_collider.place.xyz - host_collider.velocity.xyz * ((1.0 - step_fraction) / f32(host_rate)), 1.0, host_collider.turn));
}

fn game_colliders_measure_clearance(node: GameColliders, index: u32, point: vec3f) -> Surface {
    let space = game_colliders_get_pose(index, moment);
    let local_point = point_into(space, point);
    let dimensions = game.solids[index].measures.xyz;
    var surface = Surface(ENDLESS, UP, ENDLESS);
    switch u32(game.solids[index].place.w) {
        case FORM_BALL: { surface = around_core(local_point, vec3f(), dimensions.x); }
        case FORM_BOX: { surface = box_about_origin(local_point, dimensions); }
        case FORM_HALF_SPACE: { surface.distance = local_point.y; }
        case FORM_CAPSULE: { surface = around_core(local_point, UP * clamp(local_point.y, -dimensions.y, dimensions.y), dimensions.z); }
        default: {}
    }
    return Surface(surface.distance * space.scale - node.radius * pose.scale, rotate(space.rotation, surface.normal), ENDLESS);
}

fn game_colliders_get_velocity(index: u32) -> vec3f {
    return vector_into(layer_space, game.solids[index].velocity.xyz) / time_scale;
}

fn game_colliders(node: GameColliders, start: vec3f, path: vec3f, start_moment: f32) -> Contact {
    var nearest_contact = no_contact();
    for (var index = 0u; index < game.count; index++) {
        let displacement = game_colliders_get_velocity(index) * ((moment - start_moment) / step_rate);
        var fraction = 0.0;
        for (var iteration = 0; iteration < 12 && fraction <= min(nearest_contact.fraction, 1.0); iteration++) {
            let clearance = game_colliders_measure_clearance(node, index, start + displacement + (path - displacement) * fraction);
            let advance = way_to_convex(clearance, path - displacement);
            if advance == 0.0 {
                nearest_contact = Contact(fraction, clearance, game_colliders_get_velocity(index), material);
                break;
            }
            fraction += advance;
        }
    }
    return nearest_contact;
}

fn game_colliders_walls(node: GameColliders, max_distance: f32) {
    for (var index = 0u; index < game.count && !material.kill; index++) {
        let clearance = game_colliders_measure_clearance(node, index, position);
        if clearance.distance < max_distance {
            offer_wall(Wall(clearance.distance, clearance.normal, game_colliders_get_velocity(index), select(material.friction, ENDLESS, material.stick), NO_BODY));
        }
    }
}

fn game_colliders_obstacle(node: GameColliders, index: u32) -> Obstacle {
    let form = Form(u32(game.solids[index].place.w), game.solids[index].measures.xyz, 0u);
    return Obstacle(form, game_colliders_get_pose(index, 1.0), game_colliders_get_pose(index, 0.0), node.radius * pose.scale, false);
}
