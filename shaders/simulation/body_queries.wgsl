// Finds the rigid bodies near a particle: those of its own row, and of the rows that spawned that row. Each
// row has a bounding volume hierarchy of `BodyTreeNode`s.

struct BodyQuery {
    min: vec3f,
    max: vec3f,
    table: TableLayout,
    row: u32,
    node: u32,
    end: u32,
}

var<private> body_query: BodyQuery;

fn get_body_offset(body: u32) -> u32 {
    return effect.body_states + BODY_STATE_LENGTH * body;
}

// Returns the pose of `body` at `fraction` of the step.
fn get_body_pose(body: u32, fraction: f32) -> Pose {
    let offset = get_body_offset(body);
    let end = Pose(load_body_state_position(offset), 1.0, load_body_state_rotation(offset));
    let start = Pose(load_body_state_previous_position(offset), 1.0, load_body_state_previous_rotation(offset));
    return blend_poses(end, start, 1.0 - fraction);
}

// `point` and the result are in the body's space. Outside an edge of a hull the distance is an underestimate.
fn get_body_surface(body: u32, point: vec3f) -> Surface {
    let offset = get_body_offset(body);
    let dimensions = load_body_state_dimensions(offset);
    switch load_body_state_shape_kind(offset) {
        case FORM_BALL: { return around_core(point, vec3f(), dimensions.x); }
        case FORM_BOX: { return box_about_origin(point, dimensions); }
        default: {}
    }
    let hull = load_body_state_hull(offset);
    var nearest = Surface(-ENDLESS, UP, ENDLESS);
    for (var index = 0u; index < load_hull_header_plane_count(hull); index++) {
        let plane = load_hull_plane(hull + HULL_HEADER_LENGTH + HULL_PLANE_LENGTH * index);
        let gradient = plane.normal / dimensions;
        let plane_distance = (dot(gradient, point) - plane.distance) / length(gradient);
        if plane_distance > nearest.distance {
            nearest = Surface(plane_distance, normalize(gradient), ENDLESS);
        }
    }
    return nearest;
}

fn enter_body_tree() {
    let index = get_table_row_offset(body_query.table, body_query.row) / MIN_ROW_LENGTH;
    body_query.node = select(0u, interaction_data[effect.body_tree_roots + index / 4u][index % 4u], effect.body_tree_roots != 0u);
    body_query.end = select(0u, load_body_tree_node_end(body_query.node), body_query.node != 0u);
}

fn begin_body_query(min_corner: vec3f, max_corner: vec3f) {
    body_query = BodyQuery(min_corner, max_corner, current_table, current_row, 0u, 0u);
    enter_body_tree();
}

// Returns the next body whose bounds overlap the query's, or `NO_BODY`.
fn find_next_body() -> u32 {
    while body_query.node != body_query.end || body_query.table.first != 0u {
        if body_query.node == body_query.end {
            body_query.row = load_subsystem_row_header_parent_row(get_table_row_offset(body_query.table, body_query.row));
            body_query.table = load_table(body_query.table.parent);
            enter_body_tree();
            continue;
        }
        let node = load_body_tree_node(body_query.node);
        let overlaps = all(node.min <= body_query.max) & all(node.max >= body_query.min);
        body_query.node = select(node.end, body_query.node + BODY_TREE_NODE_LENGTH, overlaps);
        if overlaps && node.body != NO_BODY {
            return node.body;
        }
    }
    return NO_BODY;
}

// Sweeps a sphere along `path`, from the moment `since` to the current one. All vectors are in world space.
fn sweep_against_body(body: u32, start: vec3f, path: vec3f, since: f32, radius: f32) -> Contact {
    let space = get_body_pose(body, moment);
    let local_start = point_into(get_body_pose(body, since), start);
    let local_path = point_into(space, start + path) - local_start;
    var fraction = 0.0;
    for (var iteration = 0; iteration < 12 && fraction <= 1.0; iteration++) {
        var surface = get_body_surface(body, local_start + local_path * fraction);
        surface.distance -= radius;
        let increment = way_to_convex(surface, local_path);
        if increment == 0.0 {
            let surface_velocity = (point_from(space, local_start) - start) / max(moment - since, 1e-6);
            return Contact(fraction, Surface(surface.distance, rotate(space.rotation, surface.normal), ENDLESS), surface_velocity, material);
        }
        fraction += increment;
    }
    return no_contact();
}

fn contact_with_bodies(start: vec3f, path: vec3f, since: f32, radius: f32, tag: u32) -> Contact {
    let world_start = point_from(layer_space, start);
    let world_end = point_from(layer_space, start + path);
    let world_radius = radius * layer_space.scale;
    begin_body_query(min(world_start, world_end) - world_radius - SKIN, max(world_start, world_end) + world_radius + SKIN);
    var first = no_contact();
    for (var body = find_next_body(); body != NO_BODY; body = find_next_body()) {
        if tag == ANY_BODY || tag == load_body_state_tag(get_body_offset(body)) {
            first = earlier_contact(first, sweep_against_body(body, world_start, vector_from(layer_space, path), since, world_radius));
        }
    }
    first.surface.distance /= max(layer_space.scale, 1e-9);
    first.surface.normal = unrotate(layer_space.rotation, first.surface.normal);
    first.velocity = vector_into(layer_space, first.velocity) * step_rate;
    return first;
}
